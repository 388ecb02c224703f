//! The limits that a bot can be told. It is never held to less than it was told.

use std::time::Duration;

use plywood_core::text::quoted;

use super::{Allowance, Bot, Kind, TimeControl};

/// GTP counts whole seconds.
const GTP_TICK: Duration = Duration::from_secs(1);

impl Bot {
    /// Its limits, as far as its protocol can say them.
    pub(crate) fn told(&self) -> Allowance {
        let mut told = self.allowance.clone();
        match self.kind {
            Kind::Gtp => {
                let round_up =
                    |clock: TimeControl| TimeControl { base: clock.base.max(GTP_TICK), ..clock };
                told.nodes = None;
                told.time = told.time.map(|time| time.max(GTP_TICK));
                told.clock = told.clock.map(round_up);
            }
            Kind::Gnubg => {
                told.nodes = None;
                told.time = told.time.filter(|_| !self.has_default_time);
            }
            _ => {}
        }
        told
    }

    /// The limits by which it can lose on time. Many GTP programs take a time as advice, and a
    /// default must not decide their games.
    pub(crate) fn enforced(&self) -> Allowance {
        let is_advice = self.kind == Kind::Gtp && self.has_default_time;
        let told = self.told();
        Allowance { time: told.time.filter(|_| !is_advice), ..told }
    }

    /// A sentence on the limits of the tournament that it does not get, if there are any.
    pub(crate) fn unheeded(&self) -> Option<String> {
        let (told, asked) = (self.told(), &self.allowance);
        let cause = match self.kind {
            Kind::Gtp => "GTP counts whole seconds and no nodes",
            Kind::Gnubg if !self.has_default_time => "gnubg counts no nodes",
            _ => return None,
        };
        let limits =
            if told == Allowance::default() { "its own limits".into() } else { told.to_string() };
        (told != *asked)
            .then(|| format!("{cause}, so {} plays at {limits}, not {asked}", quoted(&self.name)))
    }
}
