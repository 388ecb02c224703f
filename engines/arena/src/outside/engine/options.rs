//! The options that an engine declares.

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::{Dialect, Message};

#[derive(Debug)]
enum Values {
    Switch,
    Between(i64, i64),
    OneOf(Vec<String>),
    None,
    Text,
}

/// An option, from a line such as `option name Hash type spin default 16 min 1 max 1024`.
#[derive(Debug)]
pub struct Declared {
    name: String,
    values: Values,
    default: String,
}

impl Declared {
    /// Reads what follows the word that begins a declaration.
    pub fn read(dialect: Dialect, text: &str) -> Option<Self> {
        if dialect == Dialect::Hub {
            return Self::of_hub(&Message::read(text));
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, rest) = text.strip_prefix("name ")?.split_once(" type ")?;
        let after = |word| rest.split_once(word).map_or("", |(_, after)| after);
        let first = |word| after(word).split(' ').next().unwrap_or_default();
        let (values, default) = match rest.split(' ').next()? {
            "check" => (Values::Switch, first(" default ")),
            "spin" => (Values::between(first(" min "), first(" max ")), first(" default ")),
            "combo" => {
                let choices = rest.split(" var ").skip(1).map(String::from).collect();
                (Values::OneOf(choices), after(" default ").split(" var ").next()?)
            }
            "button" => (Values::None, ""),
            _ => (Values::Text, after(" default ")),
        };
        Some(Self { name: name.to_owned(), values, default: default.to_owned() })
    }

    fn of_hub(message: &Message<'_>) -> Option<Self> {
        let get = |name| message.get(name).unwrap_or_default();
        let values = match get("type") {
            "bool" => Values::Switch,
            "int" => Values::between(get("min"), get("max")),
            "enum" => Values::OneOf(get("values").split_whitespace().map(String::from).collect()),
            _ => Values::Text,
        };
        Some(Self { name: message.get("name")?.to_owned(), values, default: get("value").into() })
    }

    /// The greatest count that it takes.
    pub fn most(&self) -> usize {
        match self.values {
            Values::Between(_, most) => usize::try_from(most.max(1)).unwrap_or(usize::MAX),
            _ => usize::MAX,
        }
    }

    pub fn default_value(&self) -> &str {
        &self.default
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it takes text, and this is neither its default nor a word such as `<empty>`.
    pub fn is_own_text(&self, value: &str) -> bool {
        let is_nothing = value.is_empty() || value.starts_with('<') && value.ends_with('>');
        matches!(self.values, Values::Text) && value != self.default && !is_nothing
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
    pub fn command(&self, dialect: Dialect, value: &str) -> String {
        match self.values {
            Values::None => format!("setoption name {}\n", self.name),
            Values::Switch => dialect.set_option(&self.name, &value.to_ascii_lowercase()),
            _ => dialect.set_option(&self.name, value),
        }
    }
}

impl Values {
    fn between(least: &str, most: &str) -> Self {
        Self::Between(least.parse().unwrap_or(i64::MIN), most.parse().unwrap_or(i64::MAX))
    }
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
            let option = Declared::read(Dialect::Uci, &format!("name {declaration}")).unwrap();
            assert_eq!(option.check(good), Ok(()));
            assert_eq!(option.check(option.default_value()), Ok(()));
            assert!(option.check(bad).unwrap_err().to_string().contains(bad));
        }
    }

    #[test]
    fn a_button_takes_no_value() {
        let option = Declared::read(Dialect::Uci, "name Clear Hash type button").unwrap();
        assert!(option.is_named("clear hash"));
        assert_eq!(option.command(Dialect::Uci, ""), "setoption name Clear Hash\n");
    }
}
