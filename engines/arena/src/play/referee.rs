//! Runs one game from its opening to its result.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use plywood_core::random::generator;
use plywood_core::text::quoted;
use plywood_core::{Error, Outcome, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

use super::adjudicator::Adjudicator;
use super::clock::Timer;
use super::verdict::{End, Offence, Verdict};
use super::{Player, Roster, Situation};
use crate::halt::Halt;
use crate::openings::Opening;
use crate::outside::Fault;
use crate::plan::Plan;
use crate::played::{Eval, FORMAT_VERSION, Note, Notes, PlayedGame};
use crate::schedule::Fixture;
use crate::seeds::{self, Purpose};

pub struct Referee<'a> {
    pub game: &'a AnyGame,
    pub plan: &'a Plan,
    pub roster: &'a Roster,
    pub halt: &'a Halt<'a>,
}

impl Referee<'_> {
    /// Plays a game, unless it is called off.
    pub fn play(&self, fixture: &Fixture, opening: Opening) -> Result<Option<PlayedGame>, Error> {
        let (start, state) = opening.states(self.game)?;
        let take = |&bot: &usize| Ok((bot, self.roster.take(self.game, bot)?));
        let players = BTreeSet::from_iter(&fixture.bots)
            .into_iter()
            .map(take)
            .collect::<Result<_, Error>>()?;
        let timer = |&bot: &usize| Timer::new(&self.plan.bots[bot].enforced(), self.plan.margin);
        let sides = (0..fixture.bots.len()).map(|seat| self.game.side(Seat(seat as u8)));
        let mut table = LiveGame {
            referee: self,
            fixture,
            players,
            timers: fixture.bots.iter().map(timer).collect(),
            adjudicator: Adjudicator::new(&self.plan.adjudication, sides),
            state,
            book_plies: opening.moves.len(),
            starter: opening.starter,
            start: opening.start,
            moves: opening.moves,
            notes: Notes::default(),
        };
        let end = table.seat_players(&start).err().or_else(|| table.play_out());
        if let Some(End::Forfeit(seat, Offence::Fault(Fault::BadFile(cause)))) = end {
            let name = quoted(&self.plan.bots[fixture.bots[seat.index()]].name);
            return Err(cause.at(format_args!("bot {name}")).into());
        }
        // A search that was cut short, or a program killed along with us, says nothing of its bot.
        Ok(end.filter(|_| !self.halt.is_called()).map(|end| table.close(end)))
    }
}

/// A game under way.
struct LiveGame<'a> {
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
    starter: Option<usize>,
    notes: Notes,
}

impl LiveGame<'_> {
    /// Plays until the game has ended, or is called off.
    fn play_out(&mut self) -> Option<End> {
        // Each roll has a stream of its own, so the games of an opening see the same dice throughout.
        let dice = seeds::derive(self.referee.plan.seed, Purpose::Dice, self.fixture.opening);
        let (mut rolls, mut ruled) = (0, None);
        while !self.referee.halt.is_called() {
            if let Some(outcome) = self.state.outcome() {
                let settled =
                    self.settlement().filter(|settled| settled.scores() != outcome.scores());
                return Some(settled.map_or(End::ByRules(outcome), End::Settled));
            }
            if ruled.is_some() {
                return ruled;
            }
            match self.state.turn() {
                Turn::Player(seat) => match self.take_turn(seat) {
                    Ok(eval) => {
                        let ruling = self.adjudicator.observe(seat.index(), eval);
                        ruled = ruling.map(|ruling| End::Ruled(seat, ruling));
                    }
                    Err(end) => return Some(end),
                },
                Turn::Chance => {
                    let roll = self.state.random_move(&mut generator(dice, rolls));
                    let roll = roll.expect("a game that is not over has a move");
                    self.state.play(&roll).expect("a game reads the moves that it writes");
                    self.moves.push(roll);
                    rolls += 1;
                }
            }
        }
        None
    }

    fn seat_players(&mut self, start: &AnyState) -> Result<(), End> {
        let Referee { game, plan, halt, .. } = self.referee;
        let seed = seeds::derive(plan.seed, Purpose::Bot, self.fixture.index);
        for (&bot, player) in &mut self.players {
            let seat = self.fixture.bots.iter().position(|&sitter| sitter == bot).unwrap_or(0);
            let begun = player.begin(seed ^ seat as u64, game, start, halt);
            begun.map_err(|fault| End::Forfeit(Seat(seat as u8), Offence::Fault(fault)))?;
        }
        Ok(())
    }

    /// The result without the pieces that all players take for dead, in a game that allows that.
    ///
    /// Our own bots capture those before they pass, but an outside program may not know to.
    fn settlement(&mut self) -> Option<Outcome> {
        let Referee { game, plan, halt, .. } = *self.referee;
        let Turn::Player(seat) = self.state.turn() else { return None };
        self.players.keys().find(|&&bot| plan.bots[bot].kind.protocol().is_some())?;
        let (state, start, moves) = (&self.state, &self.start, &self.moves);
        game.settle(state, &[])?;
        let situation =
            Situation { game, state, start, moves, seat, clocks: Vec::new(), deadline: None, halt };
        let mut views = Vec::new();
        // A player that fails here has no view, and is started anew for its next game.
        self.players.retain(|_, player| {
            let view = player.dead_pieces(&situation);
            views.push(view.clone().unwrap_or_default());
            view.is_ok()
        });
        views.dedup();
        if let [Some(dead)] = &views[..] { game.settle(state, dead) } else { None }
    }

    /// Has the seat's bot make a move, and returns its score.
    fn take_turn(&mut self, seat: Seat) -> Result<Option<Eval>, End> {
        let timer = &self.timers[seat.index()];
        let (allowed, deadline) = (timer.allowed(), timer.deadline());
        let situation = Situation {
            game: self.referee.game,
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
        };
        let choice = choice.map_err(|offence| End::Forfeit(seat, offence))?;
        if choice.resigns {
            return Err(End::Resigned(seat));
        }
        self.timers[seat.index()].charge(taken);

        // People may write a move in many ways, but a program must use the one that all others read.
        let written = self.state.play_and_write(&choice.mv).ok();
        let mv = written.filter(|written| written.eq_ignore_ascii_case(&choice.mv));
        self.moves.push(mv.ok_or(End::Forfeit(seat, Offence::Illegal(choice.mv)))?);
        let eval = choice.score.and_then(Eval::of);
        let millis = allowed.map(|_| taken.as_millis() as u64);
        self.notes.add(self.moves.len() - 1, Note { eval, depth: choice.depth, millis });
        Ok(eval)
    }

    /// Scores the game, and returns the players to the roster, but for one that has forfeited.
    fn close(mut self, end: End) -> PlayedGame {
        let Referee { game, plan, roster, .. } = self.referee;
        let Verdict { outcome, termination, forfeit } =
            end.verdict(&self.fixture.bots, |seat| game.can_win(&self.state, seat));
        if let Some(forfeit) = &forfeit {
            self.players.remove(&self.fixture.bots[forfeit.seat]);
        }
        self.players.into_iter().for_each(|(bot, player)| roster.put_back(bot, player));
        PlayedGame {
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
            starter: self.starter,
            notes: self.notes,
        }
    }
}
