//! The comments with which a list of positions names its rules: `# variant: NAME` and `# rule: KEY=VALUE`.

use plywood_core::text::Lines;
use plywood_core::{InputError, Setup};

use crate::cli::rules::key_and_value;

/// Takes the comments off the top of a list, and gives the rules that they state.
pub fn read(lines: &mut Lines) -> Result<Setup, InputError> {
    let mut setup = Setup::default();
    while begins_with_comment(lines.peek())
        && let Some(line) = lines.next()
    {
        let text = line.text.map_err(|fault| fault.at_line(line.number))?;
        let Some((name, value)) = text.trim().trim_start_matches('#').split_once(':') else {
            continue;
        };
        // A spreadsheet pads the row with empty cells.
        let value = value.trim_end_matches([',', ';', '\t']).trim();
        match &*name.trim().to_ascii_lowercase() {
            "variant" => setup.variant = Some(value.to_owned()),
            "rule" => {
                let refuse = |cause| InputError::new(cause).at("rule").at_line(line.number);
                setup.rules.push(key_and_value(value).map_err(refuse)?);
            }
            _ => {}
        }
    }
    Ok(setup)
}

/// The lines that state `setup`. A rule of several lines is a level, which each position repeats.
pub fn write(setup: &Setup) -> impl Iterator<Item = String> {
    let rules = setup.rules.iter().filter(|(_, value)| !value.contains('\n'));
    let variant = setup.variant.iter().map(|name| format!("# variant: {name}"));
    variant.chain(rules.map(|(key, value)| format!("# rule: {key}={value}")))
}

/// Not with a row whose first cell is `#1`.
fn begins_with_comment(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let comment = text.trim_start_matches('\u{FEFF}').trim_start().strip_prefix('#');
    let words = ["variant:", "rule:"];
    comment.is_some_and(|rest| {
        rest.starts_with(char::is_whitespace) || words.iter().any(|word| rest.starts_with(word))
    })
}
