//! Any bot as the engine of an analysis or a review.

use std::sync::Arc;
use std::time::{Duration, Instant};

use plywood_core::text::quoted;
use plywood_core::{
    Error, ErrorKind, InputError, Limits, Line, Report, Request, Score, Signals, Turn,
};
use plywood_view::{AnyEngine, AnyGame, AnyState, TextSearch};

use super::built_in::engine_options;
use super::roster::{check_protocol, start_player};
use super::{Choice, Player, Situation, Thoughts};
use crate::halt::Halt;
use crate::outside::{Fault, Log};
use crate::plan::{Allowance, Bot, Kind};

const NO_SCORE: &str = "it gives no score, so its move is shown with a score of 0";

/// A bot that is asked for lines, and not for moves to play.
pub struct Analyst {
    game: Arc<AnyGame>,
    bot: Bot,
    log: Option<Log>,
    needs_scores: bool,
    /// None after a fault, until the next search.
    player: Option<Box<dyn Player>>,
    /// The start and the moves of the game that the player knows.
    known: Option<(String, Vec<String>)>,
    seed: u64,
    /// Whether it was found to pass over the moves that it is held to.
    ignores_only: bool,
}

/// What a bot's description leaves open.
#[derive(Clone, Debug, Default)]
pub struct Commission {
    /// The depth, for programs that are told it only once.
    pub depth: Option<u32>,
    /// The time for a move, for the same.
    pub time: Option<Duration>,
    /// The threads of a search.
    pub threads: Option<usize>,
    /// MiB for the hash table.
    pub hash_mib: Option<usize>,
    /// The seed of any random choices.
    pub seed: u64,
    /// More options, by name.
    pub options: Vec<(String, String)>,
    /// Where the lines of an outside program go.
    pub log: Option<Log>,
    /// Whether a move without a score is an error.
    pub needs_scores: bool,
}

impl Analyst {
    /// The bot as an engine.
    pub fn start(
        game: Arc<AnyGame>,
        bot: &Bot,
        commission: &Commission,
        signals: &Signals,
    ) -> Result<AnyEngine, Error> {
        check_protocol(&game, bot)?;
        let Commission { depth, time, threads, hash_mib, seed, options, log, needs_scores } =
            commission.clone();
        let mut bot = bot.clone();
        bot.allowance = Allowance { depth, time, ..Allowance::default() };
        (bot.threads, bot.hash_mib) = (bot.threads.or(threads), bot.hash_mib.or(hash_mib));
        bot.options.splice(..0, options);
        let mut own = engine_options(&bot);
        own.seed = seed;
        match bot.kind {
            Kind::Engine => return game.engine(&own),
            Kind::Mcts => return game.mcts(&own),
            _ => {}
        }
        let ignores_only = !matches!(bot.kind, Kind::Uci | Kind::Ugi);
        let mut analyst =
            Self { game, bot, log, needs_scores, player: None, known: None, seed, ignores_only };
        analyst.player = Some(analyst.start_player(&Halt::new(signals))?);
        Ok(AnyEngine::of_text(analyst))
    }

    fn start_player(&self, halt: &Halt<'_>) -> Result<Box<dyn Player>, Error> {
        let mut player = start_player(&self.game, &self.bot, self.log.as_ref(), None)?;
        let switches = self.game.protocol_switches(&self.game.start());
        player.check_ready(&self.game, switches, halt, &|text| plywood_core::cache::warn(text))?;
        Ok(player)
    }

    fn failure(&self, what: impl std::fmt::Display) -> InputError {
        InputError::of(ErrorKind::Failed, format!("{} {what}", quoted(&self.bot.name)))
    }

    /// A legal move, and what the bot thinks of it.
    fn ask(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
    ) -> Result<Choice, InputError> {
        let Turn::Player(seat) = state.turn() else {
            let cause = "an outside engine searches only once the dice are rolled; give --dice";
            return Err(InputError::of(ErrorKind::Unsupported, cause));
        };
        let (game, halt) = (&Arc::clone(&self.game), &Halt::new(request.signals));
        let player = self.player.take().map_or_else(|| self.start_player(halt), Ok);
        let mut player = player.map_err(|error| self.failure(format!("cannot go on: {error}")))?;
        let (start, moves) = state.past();
        // An engine keeps what it has learnt for as long as the game goes on. The others keep a board.
        let goes_on = self.bot.kind.dialect().is_some()
            && self
                .known
                .take()
                .is_some_and(|it| it.0 == start.position() && moves.starts_with(&it.1));
        let begun = if goes_on {
            Ok(())
        } else {
            player.begin(self.seed, game, &start, halt).and_then(|()| player.await_beginning(halt))
        };
        let (clocks, analysis) = (vec![None; game.seats().len()], Some(request));
        let situation =
            Situation { game, state, moves: &moves, seat, clocks, deadline: None, halt, analysis };
        let fault = match begun.and_then(|()| player.choose(&situation)) {
            Ok(choice) if choice.is_illegal || state.read_move(&choice.mv).is_err() => {
                format!("named the illegal move {}", quoted(&choice.mv))
            }
            Ok(choice) => {
                (self.player, self.known) = (Some(player), Some((start.position(), moves)));
                self.log
                    .as_ref()
                    .map_or(Ok(()), Log::check)
                    .map_err(|error| self.failure(error))?;
                return Ok(choice);
            }
            Err(Fault::Interrupted) => {
                return Err(InputError::of(ErrorKind::Interrupted, "interrupted"));
            }
            Err(fault) => fault.to_string(),
        };
        let lines = player.process().map(|process| process.last_lines()).unwrap_or_default();
        Err(self.failure([fault].into_iter().chain(lines).collect::<Vec<_>>().join("\n  ")))
    }

    fn report(&self, choice: Choice) -> Result<Report<String>, InputError> {
        let (mv, thoughts) = (choice.mv, choice.search.unwrap_or_default());
        let Thoughts { score, pv, others, depth, selective_depth, nodes, flaw, .. } = *thoughts;
        if score.is_none() && self.needs_scores {
            let cause = format!("{} gives no scores, which this needs", quoted(&self.bot.name));
            return Err(InputError::of(ErrorKind::Unsupported, cause));
        }
        let pv = if pv.first() == Some(&mv) { pv } else { vec![mv] };
        let mut lines = vec![Line::new(score.unwrap_or(Score::Cp(0)), pv)];
        for other in others {
            // A search that was cut short may have shown one move at two ranks.
            if lines.iter().all(|line| line.pv[0] != other.pv[0]) {
                lines.push(other);
            }
        }
        let mut report =
            Report::new(lines, depth.unwrap_or(0), nodes.unwrap_or(0), Default::default());
        report.selective_depth = selective_depth.unwrap_or(report.depth);
        let warnings = flaw.map(|flaw| format!("it {flaw}")).into_iter();
        let warnings = warnings.chain(score.is_none().then(|| NO_SCORE.to_owned()));
        report.warnings.extend(warnings.map(|text| format!("{}: {text}", quoted(&self.bot.name))));
        Ok(report)
    }

    /// For a bot that cannot be held to some moves: searches the position after each.
    fn search_each(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
    ) -> Result<Report<String>, InputError> {
        let mut below = request.with_only(Vec::new());
        let Limits { depth, nodes, time, .. } = &mut below.limits;
        let count = request.only.len() as u32;
        *depth = depth.map(|depth| depth.saturating_sub(1));
        (*nodes, *time) = (nodes.map(|it| it.div_ceil(count.into())), time.map(|it| it / count));
        below.lines = 1;
        let game = Arc::clone(&self.game);
        let side = |state: &AnyState| match state.turn() {
            Turn::Player(seat) => Some(game.side(seat)),
            Turn::Chance => None,
        };
        let mut whole = Report::new(Vec::new(), 0, 0, Default::default());
        for mv in &request.only {
            let (after, mut line) = (state.after(mv)?, Line::new(Score::Cp(0), vec![mv.clone()]));
            if let (Some(outcome), Turn::Player(seat)) = (after.outcome(), state.turn()) {
                let has_won = outcome.scores()[seat.index()] > 0.0;
                let mate = Score::Mate(if has_won { 1 } else { -1 });
                line.score = if outcome.is_draw() { line.score } else { mate };
            } else {
                let choice = self.ask(&after, &below)?;
                if choice.search.as_ref().is_none_or(|it| it.score.is_none()) {
                    return Err(self.failure("can neither be held to given moves nor score them"));
                }
                let mut report = self.report(choice)?;
                let best = report.lines.swap_remove(0);
                line.score = one_ply_earlier(best.score, side(&after) != side(state));
                line.pv.extend(best.pv);
                (whole.depth, whole.nodes) = (report.depth + 1, whole.nodes + report.nodes);
                whole.warnings.extend(report.warnings);
            }
            whole.lines.push(line);
        }
        whole.lines.sort_by_key(|line| match line.score {
            Score::Mate(moves) => i64::from(moves) - i64::from(moves.signum()) * (1 << 40),
            Score::Cp(cp) => -i64::from(cp),
            _ => 0,
        });
        whole.lines.truncate(request.lines);
        Ok(whole)
    }
}

/// The score of the move that leads to a position, given whether the turn has passed to a rival.
fn one_ply_earlier(score: Score, turns: bool) -> Score {
    match score {
        Score::Cp(cp) if turns => Score::Cp(cp.saturating_neg()),
        Score::Mate(moves @ 1..) if turns => Score::Mate(-moves),
        Score::Mate(moves) if turns => Score::Mate(1i32.saturating_sub(moves)),
        Score::Mate(moves @ 1..) => Score::Mate(moves.saturating_add(1)),
        score => score,
    }
}

impl TextSearch for Analyst {
    fn search(
        &mut self,
        state: &AnyState,
        request: &Request<'_, String>,
        _progress: Option<&mut dyn FnMut(&Report<String>)>,
    ) -> Result<Report<String>, InputError> {
        let (started, only) = (Instant::now(), &request.only);
        let mut report = Report::new(Vec::new(), 0, 0, Default::default());
        if request.limits.mate.is_some() {
            let cause = "only the game's own engine proves a mate; leave out --mate";
            return Err(InputError::of(ErrorKind::Unsupported, cause));
        } else if state.count_moves() == 0 {
            return Ok(report);
        }
        if only.is_empty() || !self.ignores_only {
            let choice = self.ask(state, request)?;
            report = self.report(choice)?;
            let strays = |line: &Line<String>| !only.is_empty() && !only.contains(&line.pv[0]);
            self.ignores_only |= report.lines.iter().any(strays);
        }
        if !only.is_empty() && self.ignores_only {
            report = self.search_each(state, request)?;
        }
        let choices = if only.is_empty() { state.count_moves() } else { only.len() };
        if report.lines.len() == 1 && request.lines.min(choices) > 1 && state.turn() != Turn::Chance
        {
            report.warnings.push(format!("{} shows only one line", quoted(&self.bot.name)));
        }
        report.elapsed = started.elapsed();
        Ok(report)
    }

    fn reset(&mut self, seed: u64) {
        (self.known, self.seed) = (None, seed);
    }
}
