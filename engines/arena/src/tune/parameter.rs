//! A number to be tuned, and the lists of them that OpenBench reads.

use std::fmt;
use std::str::FromStr;

use plywood_core::text::{Lines, quoted};
use plywood_core::{Constant, InputError};
use plywood_view::AnyGame;
use serde::{Deserialize, Serialize};

use crate::plan::{Bot, Kind};

const FORM: &str = "write NAME, int, VALUE, LEAST, MOST[, STEP[, RATE]], or float in place of int";

/// What parts the fields of a line, as spreadsheets save it too.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The most that are tuned at once.
const MOST_PARAMETERS: usize = 1000;

/// A numeric option of a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parameter {
    /// The option's name.
    pub name: String,
    /// Whether it takes only whole numbers.
    pub is_whole: bool,
    /// The value to start from.
    pub value: f64,
    /// The least value to try.
    pub least: f64,
    /// The greatest value to try.
    pub most: f64,
    /// How far the last games' values lie to either side: OpenBench's `C_end`.
    pub step: f64,
    /// The share of a step that one of the last games moves it by: OpenBench's `R_end`.
    pub rate: Option<f64>,
}

impl Parameter {
    /// The constants of the bot, each at the value that the bot plays with.
    pub fn offered_by(game: &AnyGame, bot: &Bot) -> Result<Vec<Self>, InputError> {
        let constants = if bot.kind == Kind::Engine { game.constants() } else { &[] };
        let of_constant = |Constant { name, value, range }: &Constant| {
            let given = bot.option(name).map(|text| number(name, text)).transpose()?;
            Ok(Self {
                name: (*name).to_owned(),
                is_whole: true,
                value: given.unwrap_or(f64::from(*value)),
                least: f64::from(*range.start()),
                most: f64::from(*range.end()),
                step: (f64::from(value.abs()) / 4.0).round().max(1.0),
                rate: None,
            })
        };
        constants.iter().map(of_constant).collect()
    }

    /// Reads a line of a list, or the bare name of one that is `offered`.
    pub fn read(text: &str, offered: &[Self]) -> Result<Self, InputError> {
        if text.contains(SEPARATORS) {
            return text.parse();
        }
        let found = offered.iter().find(|known| known.name.eq_ignore_ascii_case(text.trim()));
        found.cloned().ok_or_else(|| {
            InputError::new(format!("the bot offers no constant {}; {FORM}", quoted(text.trim())))
        })
    }

    /// Reads a list with one a line.
    pub fn read_list(lines: Lines, offered: &[Self]) -> Result<Vec<Self>, InputError> {
        let mut list = Vec::new();
        let is_empty_row = |text: &String| text.trim_matches(SEPARATORS).is_empty();
        let rows = lines.entries().filter(|line| !line.text.as_ref().is_ok_and(is_empty_row));
        for line in rows.take(MOST_PARAMETERS + 1) {
            let read = line.text.and_then(|text| Self::read(&text, offered));
            list.push(read.map_err(|error| error.at_line(line.number))?);
        }
        Ok(list)
    }

    /// Refuses a list that cannot be tuned.
    pub(super) fn check_list(list: &[Self]) -> Result<(), InputError> {
        if list.is_empty() {
            return Err(InputError::new(format!("there is nothing to tune; with --param, {FORM}")));
        } else if list.len() > MOST_PARAMETERS {
            return Err(InputError::new(format!("{MOST_PARAMETERS} values are tuned at most")));
        }
        for (index, parameter) in list.iter().enumerate() {
            if list[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&parameter.name)) {
                return Err(InputError::new(format!("{} is given twice", quoted(&parameter.name))));
            }
            parameter.check()?;
        }
        Ok(())
    }

    /// The same at another value, with no more places than a bot is given.
    pub(super) fn at(&self, value: f64) -> Self {
        let places = if self.is_whole { 0 } else { 3 - self.step.log10().floor().min(0.0) as i32 };
        let unit = 10_f64.powi(places.min(15));
        Self {
            value: ((value * unit).round() / unit).clamp(self.least, self.most) + 0.0,
            ..self.clone()
        }
    }

    fn check(&self) -> Result<(), InputError> {
        let &Self { value, least, most, step, .. } = self;
        let fault = if least >= most {
            format!("its least value, {least}, is not below its greatest, {most}")
        } else if !(least..=most).contains(&value) {
            format!("its value, {value}, is not from {least} to {most}")
        } else if self.is_whole && (least.fract(), most.fract()) != (0.0, 0.0) {
            format!("it is an int, so its range cannot be from {least} to {most}")
        } else if step <= 0.0 || self.rate.is_some_and(|rate| rate <= 0.0) {
            "its step and its rate must be above zero".to_owned()
        } else {
            return Ok(());
        };
        Err(InputError::new(fault).at(quoted(&self.name)))
    }
}

fn number(name: &str, text: &str) -> Result<f64, InputError> {
    let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
    number.ok_or_else(|| InputError::new(format!("{} is no number", quoted(text))).at(quoted(name)))
}

/// Fishtest's lists have no `int`, and are read too.
impl FromStr for Parameter {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let cells = text.trim().trim_end_matches(SEPARATORS).split(SEPARATORS);
        let mut cells =
            cells.map(|cell| cell.trim_matches(|c: char| c == '"' || c.is_whitespace())).peekable();
        let name = cells.next().unwrap_or_default();
        let is_kind = |cell: &&str| ["int", "float"].contains(&&*cell.to_ascii_lowercase());
        let is_whole = cells.next_if(is_kind).is_none_or(|kind| kind.eq_ignore_ascii_case("int"));
        let numbers: Vec<_> = cells.map(|cell| number(name, cell)).collect::<Result<_, _>>()?;
        let (&[value, least, most, ref rest @ ..], 3..=5, false) =
            (&numbers[..], numbers.len(), name.is_empty())
        else {
            return Err(InputError::new(format!("{} cannot be read; {FORM}", quoted(text))));
        };
        let step = rest.first().copied().unwrap_or((most - least) / 12.0);
        let rate = rest.get(1).copied();
        let parameter = Self { name: name.to_owned(), is_whole, value, least, most, step, rate };
        parameter.check().map(|()| parameter)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, least, most, step, .. } = self;
        let kind = if self.is_whole { "int" } else { "float" };
        write!(out, "{name}, {kind}, {value}, {least}, {most}, {step}")?;
        self.rate.map_or(Ok(()), |rate| write!(out, ", {rate}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_openbench_and_fishtest_are_read_and_written() {
        for (typed, written) in [
            (
                "Lmr Base, int, 77.0, 0.0, 200.0, 10.0, 0.002",
                "Lmr Base, int, 77, 0, 200, 10, 0.002",
            ),
            ("x;78;0;156;7.8;0.0020", "x, int, 78, 0, 156, 7.8, 0.002"),
            ("\"x \"\tFloat\t-0.5\t-6\t6\t\t", "x, float, -0.5, -6, 6, 1"),
        ] {
            let parameter: Parameter = typed.parse().unwrap();
            assert_eq!(parameter.to_string(), written);
            assert_eq!(written.parse(), Ok(parameter));
        }
    }

    #[test]
    fn a_bad_line_names_its_fault() {
        for (typed, fault) in [
            ("x, int, 1, 0", "cannot be read"),
            ("x, int, 9, 0, 5", "not from 0 to 5"),
            ("x, int, 1, 1, 1", "not below"),
            ("x, 1, 0.5, 2", "it is an int"),
            ("x, float, 1, 0, inf", "'inf' is no number"),
            ("x, float, 1, 0, 2, 0", "above zero"),
        ] {
            let error = typed.parse::<Parameter>().unwrap_err().to_string();
            assert!(error.contains(fault), "{typed}: {error}");
        }
    }
}
