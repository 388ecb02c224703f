//! What the players have agreed on: the rule set, the komi and the handicap.

use std::fmt;
use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

/// A rule set. They differ in the count, in ko, in suicide, and in what a handicap gives White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Area, positional superko, and a point for each stone of a handicap.
    #[default]
    Chinese,
    /// Territory and prisoners, and only the simple ko.
    Japanese,
    /// As Japanese.
    Korean,
    /// Area, situational superko, and a point for each stone of a handicap but the first.
    Aga,
    /// Area, situational superko, and suicide.
    NewZealand,
    /// Area, positional superko, and suicide.
    TrompTaylor,
    /// Area, positional superko, and nothing for a handicap.
    Plain,
}

/// Which boards a stone may not bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// The one before the last move.
    Simple,
    /// Any.
    Positional,
    /// Any with the same side to move.
    Situational,
}

impl Rules {
    const ALL: [Self; 7] = [
        Self::Chinese,
        Self::Japanese,
        Self::Korean,
        Self::Aga,
        Self::NewZealand,
        Self::TrompTaylor,
        Self::Plain,
    ];

    /// The names of all, in the order above.
    pub const NAMES: [&str; 7] =
        ["chinese", "japanese", "korean", "aga", "new-zealand", "tromp-taylor", "plain"];

    pub(crate) fn counts_territory(self) -> bool {
        matches!(self, Self::Japanese | Self::Korean)
    }

    pub(crate) fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::TrompTaylor)
    }

    pub(crate) fn ko(self) -> Ko {
        match self {
            Self::Japanese | Self::Korean => Ko::Simple,
            Self::Aga | Self::NewZealand => Ko::Situational,
            Self::Chinese | Self::TrompTaylor | Self::Plain => Ko::Positional,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}

/// It also takes the names that records and other programs use.
impl FromStr for Rules {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let letters = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_'], "");
        match &*letters(text) {
            "china" | "cn" | "chinesekgs" | "chineseogs" => Ok(Self::Chinese),
            "japan" | "jp" => Ok(Self::Japanese),
            "bga" | "french" => Ok(Self::Aga),
            "nz" => Ok(Self::NewZealand),
            name => Self::ALL
                .into_iter()
                .find(|rules| letters(&rules.to_string()) == name)
                .ok_or_else(|| {
                    InputError::new(format!(
                        "the rules are one of {}, not {}",
                        Self::NAMES.join(", "),
                        quoted(text)
                    ))
                }),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub rules: Rules,
    pub komi: f64,
    /// The stones that Black began with, or 0.
    pub handicap: u16,
}

impl Terms {
    /// The points that White gets for the handicap.
    pub fn compensation(self) -> u16 {
        match self.rules {
            Rules::Chinese => self.handicap,
            Rules::Aga => self.handicap.saturating_sub(1),
            _ => 0,
        }
    }

    /// Those and the komi.
    pub fn for_white(self) -> f64 {
        self.komi + f64::from(self.compensation())
    }
}

/// The terms that a position's text gives, since they are not those of its game. The komi stands for the size too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated {
    pub komi: bool,
    pub rules: bool,
    pub handicap: bool,
}
