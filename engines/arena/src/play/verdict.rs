//! From why play has stopped to who has scored what.

use std::time::Duration;

use plywood_core::record::Termination;
use plywood_core::text::quoted;
use plywood_core::{Outcome, Seat};

use super::adjudicator::Ruling;
use crate::outside::Fault;
use crate::played::Forfeit;

pub enum End {
    ByRules(Outcome),
    /// The rules have ended it, and the players agree on dead pieces that change the result.
    Settled(Outcome),
    /// Endgame tables give each seat this share.
    Known([f64; 2]),
    Resigned(Seat),
    /// The referee has ruled, after this seat's move.
    Ruled(Seat, Ruling),
    Forfeit(Seat, Offence),
}

pub enum Offence {
    Fault(Fault),
    /// It had this much time.
    Late(Duration),
    Illegal(String),
}

pub struct Verdict {
    pub outcome: Outcome,
    pub termination: Termination,
    pub forfeit: Option<Forfeit>,
}

impl End {
    pub const RESIGNATION: &str = "resignation";
    pub const KNOWN: &str = "adjudication: tables";
    pub const RULED_RESIGNATION: &str = "adjudication: resignation";

    /// All that players can agree on at the end of a game.
    pub fn settlements(seats: usize) -> Vec<Self> {
        let wins = (0..seats).map(|seat| Outcome::win(Seat(seat as u8), seats, "agreement"));
        wins.chain([Outcome::draw(seats, "agreement")]).map(Self::Settled).collect()
    }

    /// `bots` has the bot in each seat.
    pub fn verdict(self, bots: &[usize], can_win: impl Fn(Seat) -> bool) -> Verdict {
        let (outcome, termination, forfeit) = match self {
            Self::ByRules(outcome) => (outcome, Termination::Normal, None),
            Self::Settled(outcome) => (outcome, Termination::Adjudication, None),
            Self::Known(shares) => {
                (Outcome::new(shares, Self::KNOWN), Termination::Adjudication, None)
            }
            Self::Resigned(seat) => {
                (loss_of(seat, bots, Self::RESIGNATION), Termination::Normal, None)
            }
            Self::Ruled(seat, Ruling::Resignation) => {
                (loss_of(seat, bots, Self::RULED_RESIGNATION), Termination::Adjudication, None)
            }
            Self::Ruled(_, Ruling::Draw(reason)) => {
                (Outcome::draw(bots.len(), reason), Termination::Adjudication, None)
            }
            Self::Forfeit(seat, offence) => {
                let (reason, termination) = offence.category();
                let outcome =
                    if termination == Termination::Time && !rivals_of(seat, bots).any(can_win) {
                        Outcome::draw(bots.len(), "out of time against a side that cannot win")
                    } else {
                        loss_of(seat, bots, reason)
                    };
                (
                    outcome,
                    termination,
                    Some(Forfeit {
                        seat: seat.index(),
                        detail: offence.detail(),
                        lines: Vec::new(),
                    }),
                )
            }
        };
        Verdict { outcome, termination, forfeit }
    }
}

impl Offence {
    fn category(&self) -> (&'static str, Termination) {
        match self {
            Self::Late(_) => ("forfeit: out of time", Termination::Time),
            Self::Illegal(_) => ("forfeit: illegal move", Termination::IllegalMove),
            Self::Fault(Fault::Hung(_)) => ("forfeit: hang", Termination::Abandoned),
            Self::Fault(Fault::Flooded) => ("forfeit: flood", Termination::Abandoned),
            Self::Fault(Fault::Refused(_)) => ("forfeit: refusal", Termination::Abandoned),
            Self::Fault(_) => ("forfeit: crash", Termination::Abandoned),
        }
    }

    fn detail(&self) -> String {
        match self {
            Self::Fault(fault) => fault.to_string(),
            Self::Late(allowed) => format!("overstepped the {} ms it had", allowed.as_millis()),
            Self::Illegal(mv) => format!("played the illegal move {}", quoted(mv)),
        }
    }
}

/// The seats of the other bots.
fn rivals_of(seat: Seat, bots: &[usize]) -> impl Iterator<Item = Seat> {
    let others = (0..bots.len()).filter(move |&other| bots[other] != bots[seat.index()]);
    others.map(|other| Seat(other as u8))
}

/// The other bots share the win.
fn loss_of(seat: Seat, bots: &[usize], reason: &'static str) -> Outcome {
    let mut scores = vec![0.0; bots.len()];
    let share = 1.0 / rivals_of(seat, bots).count() as f64;
    rivals_of(seat, bots).for_each(|rival| scores[rival.index()] = share);
    Outcome::new(scores, reason)
}
