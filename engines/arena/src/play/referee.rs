//! Runs one game from its opening to its result.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use plywood_core::random::generator;
use plywood_core::record::Termination;
use plywood_core::text::quoted;
use plywood_core::{Error, Outcome, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

use super::adjudicator::{Adjudicator, Ruling};
use super::clock::Timer;
use super::{Player, Situation, Stable};
use crate::halt::Halt;
use crate::openings::Opening;
use crate::outside::Fault;
use crate::plan::Plan;
use crate::played::{Eval, FORMAT_VERSION, Forfeit, Note, Notes, PlayedGame};
use crate::schedule::Fixture;
use crate::seeds::{self, Purpose};

pub struct Referee<'a> {
    pub game: &'a AnyGame,
    pub plan: &'a Plan,
    pub stable: &'a Stable,
    pub halt: &'a Halt<'a>,
}

/// Why play has stopped.
enum End {
    ByRules(Outcome),
    Ruled(Seat, Ruling),
    Forfeit(Seat, Offence),
    CalledOff,
}

enum Offence {
    Fault(Fault),
    /// It had this much time.
    Late(Duration),
    Illegal(String),
}

impl Referee<'_> {
    /// Plays a game, unless it is called off.
    pub fn play(&self, fixture: &Fixture, opening: Opening) -> Result<Option<PlayedGame>, Error> {
        let (start, state) = opening.states(self.game)?;
        let mut players = BTreeMap::new();
        for &bot in &fixture.bots {
            if let std::collections::btree_map::Entry::Vacant(place) = players.entry(bot) {
                place.insert(self.stable.take(self.game, bot)?);
            }
        }
        let timer = |&bot: &usize| Timer::new(&self.plan.bots[bot].allowance, self.plan.margin);
        let sides = (0..fixture.bots.len()).map(|seat| self.game.side(Seat(seat as u8)));
        let mut table = Table {
            referee: self,
            fixture,
            players,
            timers: fixture.bots.iter().map(timer).collect(),
            adjudicator: Adjudicator::new(&self.plan.adjudication, sides),
            state,
            book_plies: opening.moves.len(),
            start: opening.start,
            moves: opening.moves,
            notes: Notes::default(),
        };
        let Err(end) = table.play_out(&start);
        // A search that was cut short, or a program killed along with us, says nothing of its bot.
        if self.halt.is_called() {
            return Ok(None);
        }
        Ok(table.close(end))
    }
}

/// A game under way.
struct Table<'a> {
    referee: &'a Referee<'a>,
    fixture: &'a Fixture,
    /// By bot: one player serves all the seats of its bot.
    players: BTreeMap<usize, Box<dyn Player>>,
    timers: Vec<Timer>,
    adjudicator: Adjudicator<'a>,
    state: AnyState,
    start: String,
    moves: Vec<String>,
    book_plies: usize,
    notes: Notes,
}

impl Table<'_> {
    fn play_out(&mut self, start: &AnyState) -> Result<std::convert::Infallible, End> {
        self.seat_players(start)?;
        // Each roll has a stream of its own, so the games of a round see the same dice throughout.
        let dice = seeds::derive(self.referee.plan.seed, Purpose::Dice, self.fixture.round);
        let mut rolls = 0;
        let mut ruled = None;
        loop {
            if let Some(end) = self.state.outcome().map(End::ByRules).or(ruled.take()) {
                return Err(end);
            }
            if self.referee.halt.is_called() {
                return Err(End::CalledOff);
            }
            match self.state.turn() {
                Turn::Player(seat) => {
                    let eval = self.take_turn(seat).map_err(|wrong| End::Forfeit(seat, wrong))?;
                    let ruling = self.adjudicator.observe(seat.index(), eval);
                    ruled = ruling.map(|ruling| End::Ruled(seat, ruling));
                }
                Turn::Chance => {
                    let roll = self.state.random_move(&mut generator(dice, rolls));
                    let roll = roll.expect("a game that is not over has a move");
                    self.state.play(&roll).expect("a game reads the moves that it writes");
                    self.moves.push(roll);
                    rolls += 1;
                }
            }
        }
    }

    fn seat_players(&mut self, start: &AnyState) -> Result<(), End> {
        let Referee { game, plan, halt, .. } = self.referee;
        let seed = seeds::derive(plan.seed, Purpose::Bot, self.fixture.index);
        for (&bot, player) in &mut self.players {
            let seat = self.fixture.bots.iter().position(|&sitter| sitter == bot).unwrap_or(0);
            let begun = player.begin(seed ^ seat as u64, game.protocol_switches(start), halt);
            begun.map_err(|fault| End::Forfeit(Seat(seat as u8), Offence::Fault(fault)))?;
        }
        Ok(())
    }

    /// Has the seat's bot make a move, and returns its score.
    fn take_turn(&mut self, seat: Seat) -> Result<Option<Eval>, Offence> {
        let timer = &self.timers[seat.index()];
        let (allowed, deadline) = (timer.allowed(), timer.deadline());
        let situation = Situation {
            state: &self.state,
            start: &self.start,
            moves: &self.moves,
            seat,
            clocks: self.timers.iter().map(Timer::clock).collect(),
            deadline,
            halt: self.referee.halt,
        };
        let player = self.players.get_mut(&self.fixture.bots[seat.index()]);
        let asked = Instant::now();
        let answer = player.expect("every seat has a player").choose(&situation);
        let taken = asked.elapsed();
        let choice = match (answer, allowed) {
            (Ok(_), Some(allowed)) if Some(taken) > deadline => Err(Offence::Late(allowed)),
            (Err(Fault::Hung(_)), Some(allowed)) => Err(Offence::Late(allowed)),
            (answer, _) => answer.map_err(Offence::Fault),
        }?;
        self.timers[seat.index()].charge(taken);

        // People may write a move in many ways, but a program must use the one that all others read.
        let written = self.state.play_and_write(&choice.mv).ok();
        let mv = written.filter(|written| written.eq_ignore_ascii_case(&choice.mv));
        self.moves.push(mv.ok_or(Offence::Illegal(choice.mv))?);
        let eval = choice.score.and_then(Eval::of);
        let millis = allowed.map(|_| taken.as_millis() as u64);
        self.notes.add(self.moves.len() - 1, Note { eval, depth: choice.depth, millis });
        Ok(eval)
    }

    /// Scores the game, and returns the players to the stable, but for one that has forfeited.
    fn close(mut self, end: End) -> Option<PlayedGame> {
        let (outcome, termination, forfeit) = match end {
            End::CalledOff => return None,
            End::ByRules(outcome) => (outcome, Termination::Normal, None),
            End::Ruled(seat, Ruling::Resignation) => {
                (self.loss_of(seat, "adjudication: resignation"), Termination::Adjudication, None)
            }
            End::Ruled(_, Ruling::Draw(reason)) => {
                (Outcome::draw(self.timers.len(), reason), Termination::Adjudication, None)
            }
            End::Forfeit(seat, offence) => {
                self.players.remove(&self.fixture.bots[seat.index()]);
                let (outcome, termination) = self.penalty(seat, &offence);
                let forfeit = Forfeit { seat: seat.index(), detail: offence.describe() };
                (outcome, termination, Some(forfeit))
            }
        };
        let Referee { plan, stable, .. } = self.referee;
        self.players.into_iter().for_each(|(bot, player)| stable.put_back(bot, player));
        Some(PlayedGame {
            version: FORMAT_VERSION,
            index: self.fixture.index,
            round: self.fixture.round,
            players: self.fixture.bots.iter().map(|&bot| plan.bots[bot].name.clone()).collect(),
            start: self.start,
            moves: self.moves,
            result: outcome.into(),
            termination,
            forfeit,
            book_plies: self.book_plies,
            notes: self.notes,
        })
    }

    fn penalty(&self, seat: Seat, offence: &Offence) -> (Outcome, Termination) {
        let can_win = |rival| self.referee.game.can_win(&self.state, rival);
        let (reason, termination) = match offence {
            Offence::Late(_) if !self.rivals_of(seat).any(can_win) => {
                let reason = "out of time against a side that cannot win";
                return (Outcome::draw(self.timers.len(), reason), Termination::Time);
            }
            Offence::Late(_) => ("forfeit: out of time", Termination::Time),
            Offence::Illegal(_) => ("forfeit: illegal move", Termination::IllegalMove),
            Offence::Fault(Fault::Hung(_)) => ("forfeit: hang", Termination::Abandoned),
            Offence::Fault(Fault::Flooded) => ("forfeit: flood", Termination::Abandoned),
            Offence::Fault(Fault::Garbled(_)) => ("forfeit: not UTF-8", Termination::Abandoned),
            Offence::Fault(_) => ("forfeit: crash", Termination::Abandoned),
        };
        (self.loss_of(seat, reason), termination)
    }

    /// The seats of the other bots.
    fn rivals_of(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let bots = &self.fixture.bots;
        let others = (0..bots.len()).filter(move |&other| bots[other] != bots[seat.index()]);
        others.map(|other| Seat(other as u8))
    }

    /// The other bots share the win.
    fn loss_of(&self, seat: Seat, reason: &'static str) -> Outcome {
        let mut scores = vec![0.0; self.timers.len()];
        let share = 1.0 / self.rivals_of(seat).count() as f64;
        self.rivals_of(seat).for_each(|rival| scores[rival.index()] = share);
        Outcome::new(scores, reason)
    }
}

impl Offence {
    fn describe(&self) -> String {
        match self {
            Self::Fault(fault) => fault.to_string(),
            Self::Late(allowed) => format!("overstepped the {} ms it had", allowed.as_millis()),
            Self::Illegal(mv) => format!("played the illegal move {}", quoted(mv)),
        }
    }
}
