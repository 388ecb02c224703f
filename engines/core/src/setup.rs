//! The variants and switches that a game has, and those that a user chose.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::quoted;
use crate::{ErrorKind, InputError};

/// What `plywood games` says of a game.
#[derive(Debug)]
pub struct About {
    /// The name on the command line.
    pub name: &'static str,
    /// The name in a sentence.
    pub title: &'static str,
    /// The named rule sets, the default first.
    pub variants: &'static [&'static str],
    /// The single switches.
    pub rules: &'static [RuleSwitch],
}

/// A rule that `--rule KEY=VALUE` changes.
#[derive(Debug, serde::Serialize)]
pub struct RuleSwitch {
    /// The key.
    pub name: &'static str,
    /// The value when none is given.
    pub default: &'static str,
    /// What it does.
    pub help: &'static str,
}

impl RuleSwitch {
    /// A switch with these parts.
    pub const fn new(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default, help }
    }
}

/// The variant and the switches that a user chose.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The variant, if one was named.
    pub variant: Option<String>,
    /// The switches, as keys and values. The last of a key counts.
    pub rules: Vec<(String, String)>,
}

impl Setup {
    /// Refuses a variant or a switch that the game does not have.
    pub fn check(&self, about: &About) -> Result<(), InputError> {
        let unknown = |kind: &str, name: &str, known: &[&str]| {
            let choices = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            InputError::new(format!(
                "{} has no {kind} {}; it has: {choices}",
                about.name,
                quoted(name)
            ))
        };
        if let Some(variant) = self.variant.as_deref().filter(|name| !about.variants.contains(name))
        {
            return Err(
                unknown("variant", variant, about.variants).with_kind(ErrorKind::UnknownVariant)
            );
        }
        let switches: Vec<_> = about.rules.iter().map(|rule| rule.name).collect();
        match self.rules.iter().find(|(key, _)| !switches.contains(&key.as_str())) {
            Some((key, _)) => {
                Err(unknown("rule", key, &switches).with_kind(ErrorKind::UnknownRule))
            }
            None => Ok(()),
        }
    }

    /// The name of the variant, which is the game's first unless another was given. The whole setup
    /// is [checked](Self::check) first.
    pub fn variant_of(&self, about: &About) -> Result<&str, InputError> {
        self.check(about)?;
        Ok(self.variant.as_deref().or(about.variants.first().copied()).unwrap_or_default())
    }

    /// The text of a switch, if it was given.
    pub fn given(&self, key: &str) -> Option<&str> {
        self.rules.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The value of a switch, if it was given.
    pub fn rule<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, InputError> {
        let Some(value) = self.given(key) else { return Ok(None) };
        let refuse =
            |cause| InputError::new(format!("rule {key} cannot be {}: {cause}", quoted(value)));
        value.parse().map(Some).map_err(refuse)
    }

    /// The value of a switch that is a whole number within bounds.
    pub fn number<T: TryFrom<u64> + PartialOrd + Display>(
        &self,
        key: &str,
        bounds: RangeInclusive<T>,
        usual: T,
    ) -> Result<T, InputError> {
        let Some(value) = self.rule::<u64>(key)? else { return Ok(usual) };
        T::try_from(value).ok().filter(|value| bounds.contains(value)).ok_or_else(|| {
            let (least, most) = bounds.into_inner();
            InputError::new(format!("rule {key} is {least} to {most}, not {value}"))
        })
    }

    /// The value of a switch that is one of these words. The first is the usual one.
    pub fn word<'a>(&self, key: &str, words: &[&'a str]) -> Result<&'a str, InputError> {
        let given = self.given(key).unwrap_or(words[0]);
        words.iter().copied().find(|&word| word == given).ok_or_else(|| {
            InputError::new(format!("rule {key} is {}, not {}", words.join(" or "), quoted(given)))
        })
    }
}
