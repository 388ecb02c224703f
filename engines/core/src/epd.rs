//! The operations that follow a position in a suite: `bm Qg6; id "WAC.001";` or `;D1 20 ;D2 400`.

use std::str::FromStr;

use crate::InputError;
use crate::text::quoted;

/// The opcodes of the EPD standard, but for the numbered ones.
const OPCODES: [&str; 27] = [
    "acd",
    "acn",
    "acs",
    "am",
    "bm",
    "ce",
    "dm",
    "draw_accept",
    "draw_claim",
    "draw_offer",
    "draw_reject",
    "eco",
    "fmvn",
    "hmvc",
    "id",
    "nic",
    "noop",
    "pm",
    "pv",
    "rc",
    "resign",
    "sm",
    "tcgs",
    "tcri",
    "tcsi",
    "ptp",
    "refcom",
];

/// An opcode with its operands, which have lost their quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// What it says, such as `bm`.
    pub opcode: String,
    /// What follows.
    pub operands: Vec<String>,
}

impl Operation {
    /// The one operand, as a number.
    pub fn number<T: FromStr>(&self) -> Result<T, InputError> {
        let text = self.operands.join(" ");
        let refuse = |_| {
            InputError::new(format!("{} needs a whole number, not {}", self.opcode, quoted(&text)))
        };
        text.parse().map_err(refuse)
    }
}

/// Whether `word` is a standard opcode, or a perft depth such as `D3`.
pub fn is_known_opcode(word: &str) -> bool {
    let numbered =
        word.strip_prefix(['c', 'v', 'D']).is_some_and(|rest| rest.parse::<u8>().is_ok());
    numbered || OPCODES.contains(&word)
}

/// The name that a line gives its position, if any.
pub fn id(operations: &[Operation]) -> Option<String> {
    operations.iter().find(|operation| operation.opcode == "id").map(|id| id.operands.join(" "))
}

/// A warning for each operation that nothing heeds, since it may be a misspelt one.
pub fn unknown_operations(operations: &[Operation]) -> impl Iterator<Item = String> {
    operations.iter().filter(|operation| !is_known_opcode(&operation.opcode)).map(|operation| {
        let lower = operation.opcode.to_ascii_lowercase();
        let fix = if is_known_opcode(&lower) { format!("; write {lower}") } else { String::new() };
        format!("the operation {} is unknown, and was ignored{fix}", quoted(&operation.opcode))
    })
}

/// Splits a line at its first `;`, or before the first of `bm`, `am`, `dm`, `id` and `acd`.
pub fn split_at_first_operation(line: &str) -> (&str, &str) {
    let openers = [";", " bm ", " am ", " dm ", " id ", " acd "];
    let spaced = line.replace('\t', " ");
    line.split_at(
        openers.iter().filter_map(|opener| spaced.find(opener)).min().unwrap_or(line.len()),
    )
}

/// Reads operations that semicolons separate. The last semicolon may be missing.
pub fn read_operations(text: &str) -> Result<Vec<Operation>, InputError> {
    let mut operations = Vec::new();
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        rest = match first {
            ';' => {
                operations.extend(operation(std::mem::take(&mut words))?);
                after_first
            }
            '"' | '“' => {
                let unclosed =
                    || InputError::new(format!("the quote in {} is not closed", quoted(rest)));
                let (inside, after) = after_first.split_once(['"', '”']).ok_or_else(unclosed)?;
                words.push(inside.to_owned());
                after
            }
            _ => {
                let end = rest.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(rest.len());
                words.push(rest[..end].to_owned());
                &rest[end..]
            }
        }
        .trim_start();
    }
    operations.extend(operation(words)?);
    Ok(operations)
}

fn operation(words: Vec<String>) -> Result<Option<Operation>, InputError> {
    let mut words = words.into_iter();
    let Some(opcode) = words.next() else { return Ok(None) };
    let well_formed = opcode.starts_with(|c: char| c.is_ascii_alphabetic())
        && opcode.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !well_formed {
        return Err(InputError::new(format!("{} is not an EPD operation", quoted(&opcode))));
    }
    Ok(Some(Operation { opcode, operands: words.collect() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_protect_semicolons() {
        let operations = read_operations(r#" bm Qg6 Rf1; id "a; b" ;D1 20"#).unwrap();
        let flat: Vec<_> = operations
            .iter()
            .map(|op| format!("{}={}", op.opcode, op.operands.join("|")))
            .collect();
        assert_eq!(flat, ["bm=Qg6|Rf1", "id=a; b", "D1=20"]);
    }

    #[test]
    fn malformed_operations_are_named() {
        assert!(read_operations(r#"id "open"#).unwrap_err().to_string().contains("not closed"));
        assert!(read_operations("bm e4; 17").unwrap_err().to_string().contains("'17'"));
    }

    #[test]
    fn a_line_splits_before_its_operations() {
        assert_eq!(split_at_first_operation("3/3 w 9 9 ;D1 24"), ("3/3 w 9 9 ", ";D1 24"));
        assert_eq!(split_at_first_operation("3/3 w\tbm d2; id x;"), ("3/3 w", "\tbm d2; id x;"));
    }
}
