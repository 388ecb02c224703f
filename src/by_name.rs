//! Questions by their names, with JSON in and out, for callers in other languages.

use plywood_core::text::quoted;
use plywood_core::{Error, InputError, Signals};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::board::Board;
use crate::question::{Question, Watch};
use crate::questions::{
    Analyze, BotMove, Perft, ReadRecord, Review, Scramble, Show, Solve, SolvePuzzle, WriteRecord,
};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

impl Board {
    /// Answers the question `show`, `record`, `analyze`, `move`, `review`, `perft`, `solve`, `scramble`
    /// or `read`. `fields` is an object of JSON; the first two have none.
    pub fn ask_by_name(
        &self,
        name: &str,
        fields: &str,
        signals: &Signals,
    ) -> Result<String, Error> {
        match name {
            "show" => read::<NoFields>(fields).map(|_| self.answer(&Show, signals))?,
            "record" => read::<NoFields>(fields).map(|_| self.answer(&WriteRecord, signals))?,
            "analyze" => self.answer(&read::<Analyze>(fields)?, signals),
            "move" => self.answer(&read::<BotMove>(fields)?, signals),
            "review" => self.answer(&read::<Review>(fields)?, signals),
            "perft" => self.answer(&read::<Perft>(fields)?, signals),
            "solve" if self.game().puzzle().is_some() => {
                self.answer(&read::<SolvePuzzle>(fields)?, signals)
            }
            "solve" => self.answer(&read::<Solve>(fields)?, signals),
            "scramble" => self.answer(&read::<Scramble>(fields)?, signals),
            "read" => self.answer(&read::<ReadRecord>(fields)?, signals),
            _ => Err(InputError::new(format!("there is no question {}", quoted(name))).into()),
        }
    }

    fn answer(&self, question: &impl Question, signals: &Signals) -> Result<String, Error> {
        to_json(&self.ask_with(question, Watch::new(signals))?)
    }
}

/// An answer as one line of JSON.
pub fn to_json(answer: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(answer).map_err(|cause| Error::Failed(cause.to_string()))
}

/// Each field is read alone first, so that a fault can name it.
fn read<Q: DeserializeOwned>(fields: &str) -> Result<Q, InputError> {
    let fields: serde_json::Map<_, _> = serde_json::from_str(fields).map_err(InputError::new)?;
    for (name, value) in &fields {
        let alone = serde_json::json!({ name: value });
        serde_json::from_value::<Q>(alone).map_err(|cause| InputError::new(cause).at(name))?;
    }
    serde_json::from_value(fields.into()).map_err(InputError::new)
}
