//! The numbers that steer a search. An engine takes each as an option, so that games can tune them.

use std::ops::RangeInclusive;

use crate::{EngineOptions, InputError};

/// One of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    /// The name of its option.
    pub name: &'static str,
    /// What the engine plays with.
    pub value: i32,
    /// The values at which the search still works, however badly.
    pub range: RangeInclusive<i32>,
}

impl Constant {
    /// The value that `options` give it, or else its own.
    pub fn value_in(&self, options: &EngineOptions) -> Result<i32, InputError> {
        let Self { name, value, range } = self;
        match options.parse(name)?.unwrap_or(*value) {
            given if range.contains(&given) => Ok(given),
            given => {
                let (least, most) = (range.start(), range.end());
                Err(InputError::new(format!("{name} is from {least} to {most}, not {given}")))
            }
        }
    }
}

/// Declares a struct of [constants](Constant), each as `name = value, range;`.
#[macro_export]
macro_rules! constants {
    ($(#[$about:meta])* $visibility:vis struct $type:ident {
        $($(#[$meaning:meta])* $name:ident = $value:literal, $range:expr;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $type {
            $($(#[$meaning])* pub $name: i32,)*
        }

        impl $type {
            /// The values that the engine plays with.
            pub const USUAL: Self = Self { $($name: $value,)* };

            /// Each with its name and its range.
            pub fn list(&self) -> Vec<$crate::Constant> {
                vec![$($crate::Constant { name: stringify!($name), value: self.$name, range: $range },)*]
            }

            /// The same, but for those that `options` give.
            pub fn with(mut self, options: &$crate::EngineOptions) -> Result<Self, $crate::InputError> {
                for (constant, value) in self.list().iter().zip([$(&mut self.$name,)*]) {
                    *value = constant.value_in(options)?;
                }
                Ok(self)
            }
        }
    };
}

impl EngineOptions {
    /// [Checks the names](Self::check_names) of all options but those of `constants`.
    pub fn check_names_beside(
        &self,
        known: &[&str],
        constants: &[Constant],
    ) -> Result<(), InputError> {
        let is_constant = |key: &str| constants.iter().any(|it| it.name.eq_ignore_ascii_case(key));
        let mut others = self.clone();
        others.named.retain(|(key, _)| !is_constant(key));
        others.check_names(known).map_err(|error| {
            InputError::of(
                error.kind(),
                format!("{error}, and the constants that `plywood tune --list` shows"),
            )
        })
    }
}
