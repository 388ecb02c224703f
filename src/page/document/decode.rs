//! The text of a file whose encoding a browser cannot tell.

use plywood_core::InputError;
use plywood_core::text::Lines;
use serde::Serialize;

use super::recognise::without_flags;
use crate::page::query::Query;
use crate::warned::Warned;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decoded {
    text: String,
}

pub fn decode(query: &Query) -> Result<Warned<Decoded>, InputError> {
    let bytes = std::io::Cursor::new(query.asked.bytes.clone());
    let mut lines = Lines::new(bytes).map_err(InputError::new)?;
    let text =
        lines.by_ref().map(|line| Ok(line.text? + "\n")).collect::<Result<_, InputError>>()?;
    let warnings = lines.take_warnings().iter().map(|warning| without_flags(warning)).collect();
    Ok(Warned { value: Decoded { text }, warnings })
}
