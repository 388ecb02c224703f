//! Bots as a report may show them. Paths, arguments and the values of options can be private.

use crate::plan::{Bot, Plan};

/// Options whose values say nothing about the user's machine.
const HARMLESS_OPTIONS: [&str; 3] = ["level", "tables", "variety"];

impl Plan {
    /// The bots, each under a name that is fit to be shared.
    pub(crate) fn public_bots(&self) -> Vec<Bot> {
        let mut bots = self.bots.clone();
        let (private, mut taken): (Vec<_>, Vec<_>) =
            bots.iter_mut().partition(|bot| bot.has_private_name());
        for bot in private {
            let stem = bot.public_stem();
            let names =
                (1..).map(|at| if at == 1 { stem.clone() } else { format!("{stem} #{at}") });
            bot.name = names
                .into_iter()
                .find(|name| taken.iter().all(|bot| bot.name != *name))
                .unwrap_or_default();
            taken.push(bot);
        }
        bots
    }
}

impl Bot {
    /// Its options, without the values that may be private.
    pub(crate) fn public_options(&self) -> Vec<String> {
        let show = |(name, value): &(String, String)| match is_harmless(name) {
            true => format!("{name}={value}"),
            false => name.clone(),
        };
        self.options.iter().map(show).collect()
    }

    /// Whether its name was made from a command, or from options with their values.
    fn has_private_name(&self) -> bool {
        let is_private = |(name, _): &(String, String)| !is_harmless(name);
        !self.named_by_user && (!self.command.is_empty() || self.options.iter().any(is_private))
    }

    /// The name of its program's file or of its kind, and the names of its options.
    fn public_stem(&self) -> String {
        let program = self.program().ok();
        let file =
            program.and_then(|program| Some(program.path.file_name()?.display().to_string()));
        let stem = file.unwrap_or_else(|| self.kind.name().to_owned());
        match self.public_options().join(", ") {
            options if options.is_empty() => stem,
            options => format!("{stem} ({options})"),
        }
    }
}

fn is_harmless(option: &str) -> bool {
    HARMLESS_OPTIONS.iter().any(|harmless| harmless.eq_ignore_ascii_case(option))
}
