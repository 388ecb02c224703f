//! Lists of the form `key=value,key=value`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

/// One `key=value`.
pub struct Field {
    pub key: String,
    pub value: String,
}

/// Splits a list. Two commas stand for one inside a value; nothing else is special.
pub fn split(list: &str) -> Result<Vec<Field>, InputError> {
    if list.contains(char::is_control) {
        return Err(InputError::new(format!("{} holds a control character", quoted(list))));
    }
    let mut fields: Vec<Field> = Vec::new();
    let marked = list.replace(",,", "\0");
    for text in marked.split(',').filter(|text| !text.trim().is_empty()) {
        let text = text.replace('\0', ",");
        let Some((key, value)) = text.split_once('=') else {
            return Err(InputError::new(format!(
                "{} is not KEY=VALUE; a comma inside a value is written twice",
                quoted(&text)
            )));
        };
        let (key, value) = (key.trim().to_owned(), value.trim().to_owned());
        if fields.iter().any(|field| field.key.eq_ignore_ascii_case(&key)) {
            return Err(InputError::new(format!("{} is given twice", quoted(&key))));
        }
        fields.push(Field { key, value });
    }
    Ok(fields)
}

impl Field {
    pub fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            InputError::new(format!(
                "{} takes a whole number from {} to {}, not {}",
                self.key,
                range.start(),
                range.end(),
                quoted(&self.value)
            ))
        })
    }

    pub fn switch(&self) -> Result<bool, InputError> {
        match self.value.to_ascii_lowercase().as_str() {
            "true" | "on" => Ok(true),
            "false" | "off" => Ok(false),
            _ => Err(InputError::new(format!(
                "{} takes true or false, not {}",
                self.key,
                quoted(&self.value)
            ))),
        }
    }

    pub fn unknown(&self, keys: &str) -> InputError {
        InputError::new(format!("there is no key {}; the keys are: {keys}", quoted(&self.key)))
    }
}
