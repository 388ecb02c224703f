//! Runs one game from its opening to its result.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use plywood_core::random::generator;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError, Outcome, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

use super::adjudicator::Adjudicator;
use super::clock::Timer;
use super::verdict::{End, Offence, Verdict};
use super::{Player, Roster, Situation, Thoughts};
use crate::halt::Halt;
use crate::openings::Opening;
use crate::outside::{Fault, Log};
use crate::plan::{Detail, Plan};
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
            flaws: BTreeMap::new(),
        };
        let end =
            table.seat_players(&start).map_or_else(|end| Ok(Some(end)), |()| table.play_out())?;
        self.plan.log.as_ref().map(Log::check).transpose()?;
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
    /// By bot, its first fault that costs no game.
    flaws: BTreeMap<usize, String>,
}

impl LiveGame<'_> {
    /// Plays until the game has ended, or is called off. It fails on a damaged endgame table.
    fn play_out(&mut self) -> Result<Option<End>, InputError> {
        // Each roll has a stream of its own, so the games of an opening see the same dice throughout.
        let dice = seeds::derive(self.referee.plan.seed, Purpose::Dice, self.fixture.opening);
        let (mut rolls, mut ruled) = (0, None);
        while !self.referee.halt.is_called() {
            if let Some(outcome) = self.state.outcome() {
                let settled =
                    self.settlement().filter(|settled| settled.scores() != outcome.scores());
                return Ok(Some(settled.map_or(End::ByRules(outcome), End::Settled)));
            }
            if ruled.is_some() {
                return Ok(ruled);
            }
            match self.state.turn() {
                Turn::Player(seat) => match self.take_turn(seat) {
                    Ok(eval) => {
                        let ruling = self.adjudicator.observe(seat.index(), eval);
                        let tables = self.referee.roster.endgames.as_ref();
                        let known = tables.map_or(Ok(None), |look_up| look_up(&self.state))?;
                        ruled = known.map(End::Known).or(ruling.map(|it| End::Ruled(seat, it)));
                    }
                    Err(end) => return Ok(Some(end)),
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
        Ok(None)
    }

    fn seat_players(&mut self, start: &AnyState) -> Result<(), End> {
        let Referee { game, plan, halt, .. } = self.referee;
        let seed = seeds::derive(plan.seed, Purpose::Bot, self.fixture.index);
        let seat_of = |bot| self.fixture.bots.iter().position(|&sitter| sitter == bot).unwrap_or(0);
        let forfeit = |bot, fault| End::Forfeit(Seat(seat_of(bot) as u8), Offence::Fault(fault));
        let begin = |(&bot, player): (&usize, &mut Box<dyn Player>)| {
            if let Some(process) = player.process() {
                let (number, seat) = (self.fixture.index + 1, game.seats()[seat_of(bot)]);
                process.note(format_args!("plays game {number} as {seat}"));
            }
            player.begin(seed ^ seat_of(bot) as u64, game, start, halt)
        };
        let begun: Vec<_> = self.players.iter_mut().map(begin).collect();
        // All are waited for, so that none goes back to the roster with an answer unread.
        let faults = self.players.iter_mut().zip(begun).filter_map(|((&bot, player), begun)| {
            Some((bot, begun.and_then(|()| player.await_beginning(halt)).err()?))
        });
        let mut faults = faults.collect::<Vec<_>>().into_iter();
        let first = faults.next();
        faults.for_each(|(bot, _)| drop(self.players.remove(&bot)));
        first.map_or(Ok(()), |(bot, fault)| Err(forfeit(bot, fault)))
    }

    /// The result without the pieces that all players take for dead, in a game that allows that.
    ///
    /// Our own bots capture those before they pass, but an outside program may not know to.
    fn settlement(&mut self) -> Option<Outcome> {
        let Referee { game, plan, halt, .. } = *self.referee;
        let Turn::Player(seat) = self.state.turn() else { return None };
        self.players.keys().find(|&&bot| plan.bots[bot].kind.protocol().is_some())?;
        let (state, moves, clocks) = (&self.state, &self.moves, Vec::new());
        game.settle(state, &[])?;
        let situation =
            Situation { game, state, moves, seat, clocks, deadline: None, halt, analysis: None };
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

    /// Has the bot in a seat do something, in full knowledge of the game.
    fn ask<T>(&mut self, seat: Seat, ask: impl FnOnce(&mut dyn Player, &Situation<'_>) -> T) -> T {
        let situation = Situation {
            game: self.referee.game,
            state: &self.state,
            moves: &self.moves,
            seat,
            clocks: self.timers.iter().map(Timer::clock).collect(),
            deadline: self.timers[seat.index()].deadline(),
            halt: self.referee.halt,
            analysis: None,
        };
        let player = self.players.get_mut(&self.fixture.bots[seat.index()]);
        ask(player.expect("every seat has a player").as_mut(), &situation)
    }

    /// Has the seat's bot make a move, and returns its score.
    fn take_turn(&mut self, seat: Seat) -> Result<Option<Eval>, End> {
        let (timer, bot) = (&self.timers[seat.index()], self.fixture.bots[seat.index()]);
        let (allowed, deadline) = (timer.allowed(), timer.deadline());
        let asked = allowed.map(|_| Instant::now());
        let answer = self.ask(seat, |player, situation| player.choose(situation));
        let own_time = answer.as_ref().ok().and_then(|choice| choice.search.as_ref()?.taken);
        let taken = own_time.or_else(|| asked.map(|asked| asked.elapsed())).unwrap_or_default();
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
        let written = (!choice.is_illegal).then(|| self.state.play_and_write(&choice.mv).ok());
        let Some(mv) = written.flatten().filter(|mv| mv.eq_ignore_ascii_case(&choice.mv)) else {
            return Err(End::Forfeit(seat, Offence::Illegal(choice.mv)));
        };
        self.moves.push(mv);
        if self.referee.plan.bots[bot].ponders {
            // A program that has died since its move is found out at its next.
            let _ = self.ask(seat, |player, situation| player.ponder(situation));
        }
        let millis = allowed.map(|_| taken.as_millis() as u64);
        if choice.search.is_none() && millis.is_none() {
            return Ok(None);
        }
        Ok(self.note(seat, *choice.search.unwrap_or_default(), millis))
    }

    /// Keeps what is wanted of the search for the move that was just made, and returns its score.
    fn note(&mut self, seat: Seat, thoughts: Thoughts, millis: Option<u64>) -> Option<Eval> {
        let (plan, bot) = (self.referee.plan, self.fixture.bots[seat.index()]);
        if let Some(flaw) = thoughts.flaw {
            self.flaws.entry(bot).or_insert_with(|| format!("{} {flaw}", plan.bots[bot].name));
        }
        let wants = |detail| plan.details.contains(&detail);
        let clock = wants(Detail::TimeLeft).then(|| self.timers[seat.index()].clock()).flatten();
        let eval = thoughts.score.and_then(Eval::of);
        let percent =
            |score| (100.0 * self.referee.game.expectation(&self.state, score)).round() as u8;
        let note = Note {
            eval,
            depth: thoughts.depth,
            millis,
            nodes: thoughts.nodes.filter(|_| wants(Detail::Nodes)),
            nps: thoughts.speed.filter(|_| wants(Detail::Speed)),
            seldepth: thoughts.selective_depth.filter(|_| wants(Detail::SelectiveDepth)),
            millis_left: clock.map(|clock| clock.remaining.as_millis() as u64),
            pv: Some(thoughts.pv).filter(|pv| !pv.is_empty() && wants(Detail::Line)),
            percent: thoughts.score.filter(|_| plan.is_for_study).map(percent),
        };
        self.notes.add(self.moves.len() - 1, note);
        eval
    }

    /// Scores the game, and returns the players to the roster, but for one that has failed.
    fn close(mut self, end: End) -> PlayedGame {
        let Referee { game, plan, roster, halt } = self.referee;
        let Verdict { outcome, termination, mut forfeit } =
            end.verdict(&self.fixture.bots, |seat| game.can_win(&self.state, seat));
        if let Some(forfeit) = &mut forfeit
            && let Some(player) = self.players.remove(&self.fixture.bots[forfeit.seat])
            && let Some(process) = player.process()
        {
            process.note(format_args!("forfeits: it {}", forfeit.detail));
            forfeit.lines = process.last_lines();
        }
        for (bot, mut player) in self.players {
            if player.rest(halt).is_ok() {
                roster.put_back(bot, player);
            }
        }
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
            warnings: self.flaws.into_values().collect(),
            notes: self.notes,
        }
    }
}
