//! What a game tells a review, so that it can judge as people play and say why.

use std::time::Duration;

use crate::{Notation, Seat};

/// A gain must be in hand within so many plies, or people would not see it as the cause.
const MOST_PLIES: usize = 10;

/// A line has settled where so many plies follow that win nothing.
const CALM_PLIES: usize = 2;

type Offered<P, T> = Box<dyn Fn(&P) -> Option<T> + Send + Sync>;
type Hauler<P> = Box<dyn Fn(&P, &[String], Seat) -> Option<Haul> + Send + Sync>;

/// A game's part in its reviews. `P` is a position.
pub struct Coach<P> {
    /// The lead, in hundredths of a man, at which one club player beats another `e` times to 1.
    pub spread: f64,
    /// The time for a first look at a move, unless a user sets a limit.
    pub time: Duration,
    /// What a seat wins in a line from a position, if it wins anything for good.
    pub haul: Hauler<P>,
    /// The part of the game that a position is in.
    pub phase: Offered<P, &'static str>,
    /// The opening that is named after a position.
    pub opening: Offered<P, Opening>,
}

/// What a line wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haul {
    /// The plies after which it is in hand.
    pub plies: usize,
    /// Its net worth, in hundredths of a man.
    pub worth: i32,
    /// What its winner was ahead before it, likewise.
    pub lead: i32,
    /// It in words: `a rook for a knight`.
    pub spoils: String,
    /// The way in which it is won, if that has a name.
    pub tactic: Option<Tactic>,
}

/// A way to win something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    /// Its name, such as `fork`.
    pub name: &'static str,
    /// What happens: `Nc7+ forks the king on e8 and the rook on a8`.
    pub clause: String,
}

/// A named way to begin a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its name.
    pub name: String,
    /// Its code, such as that of the ECO.
    pub code: Option<String>,
}

/// A line up to the point at which what it wins is in hand.
pub struct Settled<P: Notation> {
    /// The position before each move, and that after the last.
    pub positions: Vec<P>,
    /// The moves.
    pub moves: Vec<P::Move>,
    /// The balance at its start, and what that has gained.
    pub lead: i32,
    /// See [`lead`](Self::lead).
    pub worth: i32,
}

impl<P: Notation> Settled<P> {
    /// None unless `balance` has risen wherever the line calms down from there on. It ends at the
    /// first such point that has most of the gain.
    pub fn of(start: &P, line: &[String], balance: impl Fn(&P) -> i32) -> Option<Self> {
        let (mut positions, mut moves) = (vec![start.clone()], Vec::new());
        for text in line.iter().take(MOST_PLIES + CALM_PLIES) {
            let last = &positions[moves.len()];
            moves.push(last.read_move(text).ok()?);
            positions.push(last.after(moves[moves.len() - 1]));
        }
        let lead = balance(start);
        let gains: Vec<_> = positions.iter().map(|at| balance(at) - lead).collect();
        let is_over = positions[moves.len()].outcome(&[]).is_some();
        let is_calm = |&plies: &usize| {
            let ahead = gains.get(plies..=plies + CALM_PLIES).or(is_over.then(|| &gains[plies..]));
            ahead.is_some_and(|ahead| ahead.iter().all(|&gain| gain == gains[plies]))
        };
        let calm: Vec<_> = (1..gains.len()).filter(is_calm).collect();
        let kept = Some(gains[*calm.last()?]).filter(|&kept| kept > 0)?;
        let holds = |&&plies: &&usize| 5 * gains[plies] >= 3 * kept;
        let plies = *calm.iter().rev().take_while(holds).last()?;
        positions.truncate(plies + 1);
        moves.truncate(plies);
        Some(Self { positions, moves, lead, worth: gains[plies] })
    }

    /// What it wins, with the words for that.
    pub fn haul(&self, spoils: String, tactic: Option<Tactic>) -> Haul {
        Haul { plies: self.moves.len(), worth: self.worth, lead: self.lead, spoils, tactic }
    }

    /// The position at its end.
    pub fn end(&self) -> &P {
        &self.positions[self.moves.len()]
    }
}

impl<P> Default for Coach<P> {
    fn default() -> Self {
        Self {
            spread: 250.0,
            time: Duration::from_millis(100),
            haul: Box::new(|_, _, _| None),
            phase: Box::new(|_| None),
            opening: Box::new(|_| None),
        }
    }
}

impl<P: Notation> Coach<P> {
    /// That of a game of two seats whose men are all worth the same. `nouns` name one and several.
    pub fn counting(nouns: [&'static str; 2], men: fn(&P, Seat) -> u32) -> Self {
        Self {
            haul: Box::new(move |start, line, seat| Haul::of_men(start, line, seat, nouns, men)),
            ..Self::default()
        }
    }
}

impl Haul {
    /// See [`Coach::counting`].
    pub fn of_men<P: Notation>(
        start: &P,
        line: &[String],
        seat: Seat,
        [one, several]: [&str; 2],
        men: fn(&P, Seat) -> u32,
    ) -> Option<Self> {
        let rival = Seat(1 - seat.0);
        let balance = |at: &P| 100 * (men(at, seat) as i32 - men(at, rival) as i32);
        let settled = Settled::of(start, line, balance)?;
        let [won, given] =
            [rival, seat].map(|seat| men(start, seat).checked_sub(men(settled.end(), seat)));
        let spoils = match (won?, given?) {
            (1, _) => format!("a {one}"),
            (won, 0) => format!("{won} {several}"),
            (won, given) => format!("{won} {several} for {given}"),
        };
        Some(settled.haul(spoils, None))
    }
}

impl<P: 'static> Coach<P> {
    pub(crate) fn wrapped<Q: 'static>(self, unwrap: fn(&Q) -> Option<&P>) -> Coach<Q> {
        let Self { spread, time, haul, phase, opening } = self;
        Coach {
            spread,
            time,
            haul: Box::new(move |at, line, seat| haul(unwrap(at)?, line, seat)),
            phase: Box::new(move |at| phase(unwrap(at)?)),
            opening: Box::new(move |at| opening(unwrap(at)?)),
        }
    }
}
