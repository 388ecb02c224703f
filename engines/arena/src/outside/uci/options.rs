//! The options that an engine declares.

use plywood_core::InputError;
use plywood_core::text::quoted;

#[derive(Debug)]
enum Values {
    Switch,
    Between(i64, i64),
    OneOf(Vec<String>),
    None,
    Text { default: String },
}

/// An option, from a line such as `option name Hash type spin default 16 min 1 max 1024`.
#[derive(Debug)]
pub struct Declared {
    name: String,
    values: Values,
}

impl Declared {
    pub fn read(line: &str) -> Option<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        let bound = |word| rest.split_once(word)?.1.split(' ').next()?.parse().ok();
        let values = match rest.split(' ').next()? {
            "check" => Values::Switch,
            "spin" => Values::Between(
                bound(" min ").unwrap_or(i64::MIN),
                bound(" max ").unwrap_or(i64::MAX),
            ),
            "combo" => Values::OneOf(rest.split(" var ").skip(1).map(String::from).collect()),
            "button" => Values::None,
            _ => {
                let default = rest.split_once(" default ").map_or("", |(_, default)| default);
                Values::Text { default: default.to_owned() }
            }
        };
        Some(Self { name: name.to_owned(), values })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it takes text, and this is neither its default nor a word such as `<empty>`.
    pub fn is_own_text(&self, value: &str) -> bool {
        let is_nothing = value.is_empty() || value.starts_with('<') && value.ends_with('>');
        matches!(&self.values, Values::Text { default } if value != default && !is_nothing)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Engines pass over a value that they do not take, and the match then tests something else.
    pub fn check(&self, value: &str) -> Result<(), InputError> {
        let is = |choice: &str| choice.eq_ignore_ascii_case(value);
        let wanted = match &self.values {
            Values::Switch if !is("true") && !is("false") => "true or false".to_owned(),
            &Values::Between(least, most)
                if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) =>
            {
                format!("a whole number from {least} to {most}")
            }
            Values::OneOf(choices) if !choices.iter().any(|choice| is(choice)) => {
                format!("one of {}", quoted(&choices.join(", ")))
            }
            _ => return Ok(()),
        };
        let (name, value) = (quoted(&self.name), quoted(value));
        Err(InputError::new(format!("the option {name} takes {wanted}, not {value}")))
    }

    /// The line that sets it, in the engine's own spelling: not all of them ignore case.
    pub fn command(&self, value: &str) -> String {
        match self.values {
            Values::None => format!("setoption name {}\n", self.name),
            Values::Switch => command(&self.name, &value.to_ascii_lowercase()),
            _ => command(&self.name, value),
        }
    }
}

pub fn command(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_held_to_what_was_declared() {
        for (declaration, good, bad) in [
            ("Skill  Level type spin default 20 min -5 max 20", "-5", "21"),
            ("Ponder type check default false", "TRUE", "1"),
            ("Style type combo default Solid var Solid var Very Risky", "very risky", "Very"),
        ] {
            let option = Declared::read(&format!("option name {declaration}")).unwrap();
            assert_eq!(option.check(good), Ok(()));
            assert!(option.check(bad).unwrap_err().to_string().contains(bad));
        }
    }

    #[test]
    fn a_button_takes_no_value() {
        let option = Declared::read("option name Clear Hash type button").unwrap();
        assert!(option.is_named("clear hash"));
        assert_eq!(option.command(""), "setoption name Clear Hash\n");
    }
}
