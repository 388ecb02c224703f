//! The checks of an engine's searches.

use std::time::{Duration, Instant};

use plywood_core::random::generator;
use plywood_core::text::quoted;
use plywood_core::{Clock, Turn};
use plywood_view::AnyState;

use super::engine::Candidate;
use super::{Checked, Lapse, require};
use crate::outside::engine::{Answer, Dialect, Go};
use crate::outside::{Fault, Patience};
use crate::plan::Allowance;
use crate::play::Wire;

/// Enough for random play to castle, promote and end in most games.
const MOST_PLIES: usize = 400;
const GAMES: u64 = 4;
/// The searches in each of them.
const SEARCHES: usize = 25;

const TIME: Duration = Duration::from_millis(200);
const CLOCK: Duration = Duration::from_secs(1);

/// A position, as the engine is told it and as it is.
pub struct Scene {
    pub position: String,
    pub state: AnyState,
}

impl Scene {
    fn mover(&self) -> Option<usize> {
        match self.state.turn() {
            Turn::Player(seat) if self.state.outcome().is_none() => Some(seat.index()),
            _ => None,
        }
    }
}

fn to_depth(depth: u32) -> Go<'static> {
    Go { allowance: Allowance { depth: Some(depth), ..Allowance::default() }, ..Go::default() }
}

fn for_time(time: Duration) -> Go<'static> {
    Go { allowance: Allowance { time: Some(time), ..Allowance::default() }, ..Go::default() }
}

impl Candidate<'_> {
    /// Each position of a game of random moves.
    pub fn random_game(&self, seed: u64) -> Vec<Scene> {
        let (game, mut rng) = (self.trial.game, generator(seed, 0));
        let (mut state, mut moves, mut scenes) = (game.start(), Vec::new(), Vec::new());
        let mut wire = Wire::new(self.dialect, game, &state);
        loop {
            wire.follow(game, &moves);
            scenes.push(Scene { position: wire.position(), state: state.clone() });
            let goes_on = state.outcome().is_none() && moves.len() < MOST_PLIES;
            let mv = state.random_move(&mut rng).filter(|mv| goes_on && state.play(mv).is_ok());
            let Some(mv) = mv else { return scenes };
            moves.push(mv);
        }
    }

    /// Some of those from all along it, with each player to move.
    fn sample(&self, seed: u64) -> impl Iterator<Item = Scene> + use<> {
        let scenes = self.random_game(seed);
        let step = (scenes.len() / SEARCHES) | 1;
        scenes.into_iter().filter(|scene| scene.mover().is_some()).step_by(step)
    }

    /// The early positions in which a player has a choice.
    fn openings(&self) -> impl Iterator<Item = Scene> + use<> {
        let has_choice = |scene: &Scene| scene.mover().is_some() && scene.state.count_moves() > 1;
        self.random_game(0).into_iter().filter(has_choice).take(4)
    }

    fn request(&mut self, scene: &Scene, mut go: Go<'_>) -> Result<String, Fault> {
        go.mover = scene.mover().unwrap_or(0);
        if go.only.is_empty() && self.engine.wants_legal_moves() {
            go.only = self.dialect.legal_words(self.trial.game, &scene.state);
        }
        self.engine.prepare(&scene.position, &self.dialect.go(&go), self.trial.patience())
    }

    /// Sends `lines`, and requires one legal move.
    fn moves(&mut self, scene: &Scene, lines: &str) -> Result<Answer, Lapse> {
        let answer = self.engine.answer(lines, self.trial.patience())?;
        let played = self.dialect.play(self.trial.game, &mut scene.state.clone(), &answer.best);
        require(played.is_some(), || {
            format!("named the illegal move {} in {}", quoted(&answer.best), scene.state.position())
        })?;
        self.stays_quiet("").map(|()| answer)
    }

    fn search(&mut self, scene: &Scene, go: Go<'_>) -> Result<Answer, Lapse> {
        let request = self.request(scene, go)?;
        self.moves(scene, &request)
    }

    fn search_within(&mut self, scene: &Scene, go: Go<'_>, time: Duration) -> Checked {
        let started = Instant::now();
        self.search(scene, go)?;
        let (taken, had) = (started.elapsed(), time.as_millis());
        require(taken <= time + self.trial.slack(), || {
            format!("took {} ms of the {had} it had", taken.as_millis())
        })
    }

    pub fn searches_to_a_depth(&mut self) -> Checked {
        self.openings().try_for_each(|scene| self.search(&scene, to_depth(2)).map(drop))
    }

    pub fn counts_nodes(&mut self) -> Checked {
        let allowance = Allowance { nodes: Some(1000), ..Allowance::default() };
        let go = Go { allowance, ..Go::default() };
        self.openings().try_for_each(|scene| self.search(&scene, go.clone()).map(drop))
    }

    pub fn keeps_to_a_time(&mut self) -> Checked {
        self.openings().take(1).try_for_each(|it| self.search_within(&it, for_time(TIME), TIME))
    }

    /// The rivals have hours, which shows an engine that reads the wrong clock.
    pub fn keeps_to_a_clock(&mut self) -> Checked {
        self.openings().try_for_each(|scene| {
            let time = |seat| if scene.mover() == Some(seat) { CLOCK } else { 10_000 * CLOCK };
            let clock = |seat| Some(Clock::new(time(seat), CLOCK / 100));
            let clocks: Vec<_> = (0..self.trial.game.seats().len()).map(clock).collect();
            self.search_within(&scene, Go { clocks: &clocks, ..Go::default() }, CLOCK)
        })
    }

    pub fn reads_positions(&mut self) -> Checked {
        let game = self.trial.game;
        self.search_games(|engine, Scene { state, .. }| {
            let state = game.read_position(&state.position(), &mut Vec::new()).unwrap_or(state);
            Scene { position: Wire::new(engine, game, &state).position(), state }
        })
    }

    pub fn follows_games(&mut self) -> Checked {
        self.search_games(|_, scene| scene)
    }

    fn search_games(&mut self, tell: impl Fn(Dialect, Scene) -> Scene) -> Checked {
        for seed in 0..GAMES {
            self.engine.new_game(&[], self.trial.patience())?;
            for scene in self.sample(seed) {
                self.search(&tell(self.dialect, scene), to_depth(1))?;
            }
        }
        Ok(())
    }

    pub fn informs(&mut self) -> Checked {
        let (game, dialect, mut has_score) = (self.trial.game, self.dialect, false);
        self.engine.new_game(&[], self.trial.patience())?;
        for scene in self.sample(0) {
            let Answer { best, ponder, score, shown, garbled, .. } =
                self.search(&scene, for_time(TIME / 10))?;
            require(garbled.is_none(), || {
                format!(
                    "sent {}, which is no number of its kind",
                    quoted(&garbled.unwrap_or_default())
                )
            })?;
            let ponder = ponder.map(|reply| format!("{best} {reply}"));
            for words in shown.into_iter().map(|line| line.words).chain(ponder) {
                let illegal = dialect.read_line(game, &scene.state, &words).1;
                require(illegal.is_none(), || {
                    let word = quoted(illegal.unwrap_or_default());
                    format!("showed the illegal move {word} in the line {}", quoted(&words))
                })?;
            }
            has_score |= score.is_some();
        }
        require(has_score, || "gives no score, which adjudication needs".to_owned())
            .map_err(Lapse::mild)
    }

    /// Starts a search that only we may end. There is no answer yet, unless its protocol allows one.
    fn begin_endless(&mut self, scene: &Scene, go: Go<'_>) -> Result<Option<Answer>, Lapse> {
        let what = if go.ponder { "pondering" } else { "an infinite search" };
        let may_end = self.dialect == Dialect::Hub || self.dialect == Dialect::Ugi && !go.ponder;
        let patience = Patience::new(TIME, self.trial.signals);
        let request = self.request(scene, Go { is_analysis: true, ..go })?;
        match self.engine.answer(&request, patience) {
            Err(Fault::Hung(_)) => Ok(None),
            Err(fault) => Err(fault.into()),
            Ok(answer) => {
                require(may_end, || format!("ended {what} by itself"))?;
                Ok(Some(answer))
            }
        }
    }

    /// Runs an endless search, and ends it with `command`.
    fn end_endless(&mut self, go: &Go<'_>, command: &str) -> Checked {
        self.openings().take(1).try_for_each(|scene| {
            match self.begin_endless(&scene, go.clone())? {
                None => self.moves(&scene, &format!("{command}\n")).map(drop),
                Some(_) => Ok(()),
            }
        })
    }

    /// No match needs these two of an agent, which may be a loop that reads and answers.
    fn mild_for_agents(&self, checked: Checked) -> Checked {
        if self.dialect == Dialect::Ugi { checked.map_err(Lapse::mild) } else { checked }
    }

    pub fn stops(&mut self) -> Checked {
        let checked = self.end_endless(&Go::default(), "stop");
        self.mild_for_agents(checked)
    }

    pub fn listens_while_searching(&mut self) -> Checked {
        let Some(scene) = self.openings().next() else { return Ok(()) };
        // One that does not wait has been told of by the check before.
        let Ok(None) = self.begin_endless(&scene, Go::default()) else { return Ok(()) };
        let checked = self.stays_quiet("").and_then(|()| self.moves(&scene, "stop\n").map(drop));
        self.mild_for_agents(checked)
    }

    pub fn ponders(&mut self) -> Checked {
        let clocks = vec![Some(Clock::new(CLOCK, CLOCK / 100)); self.trial.game.seats().len()];
        let go = Go { clocks: &clocks, ponder: true, ..Go::default() };
        if self.dialect != Dialect::Hub {
            self.stays_quiet(&self.dialect.set_option("Ponder", "true"))?;
        }
        self.end_endless(&go, self.dialect.words().ponder_hit)?;
        self.end_endless(&go, "stop")
    }

    pub fn keeps_to_given_moves(&mut self) -> Checked {
        for scene in self.openings() {
            let mut only = self.dialect.legal_words(self.trial.game, &scene.state);
            only.truncate(1);
            let best = self.search(&scene, Go { only: only.clone(), ..to_depth(2) })?.best;
            require(only.contains(&best), || {
                format!("played {}, which was not among them", quoted(&best))
            })
            .map_err(Lapse::mild)?;
        }
        Ok(())
    }
}
