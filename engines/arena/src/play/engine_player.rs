//! An outside engine of UCI, UGI or Hub as a player.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use plywood_core::text::quoted;
use plywood_core::{InputError, Line, Request, Signals, Turn};
use plywood_view::{AnyGame, AnyState};

use super::engine_setup::{check_files, options_of};
use super::{Choice, Player, Situation, Thoughts, Wire};
use crate::halt::Halt;
use crate::outside::engine::{Answer, Dialect, Engine, Go};
use crate::outside::{Fault, Patience, Process, cannot_start};
use crate::plan::{Allowance, Bot};

/// An agent with this option is told the legal moves with each `go`, and so needs no rules.
const LEGAL_MOVES: &str = "UGI_LegalMoves";

/// A search of so few nodes takes an engine less time than reading a long game does.
const FEW_NODES: u64 = 100;

const LINES: &str = "MultiPV";

pub struct EnginePlayer {
    engine: Engine,
    bot: Bot,
    timeout: Option<Duration>,
    is_set_up: bool,
    wire: Wire,
    /// The reply that it expects to its last move.
    expected: Option<String>,
    /// The position on which it ponders.
    pondered: Option<String>,
    /// The lines that an analysis has asked it for.
    lines: usize,
}

impl EnginePlayer {
    /// A player whose engine has not been spoken to yet.
    pub fn new(engine: Engine, game: &AnyGame, bot: &Bot, timeout: Option<Duration>) -> Self {
        let (wire, bot) = (Wire::new(engine.dialect, game, &game.start()), bot.clone());
        Self {
            engine,
            bot,
            timeout,
            is_set_up: false,
            wire,
            expected: None,
            pondered: None,
            lines: 1,
        }
    }

    fn patience<'a>(&self, halt: &'a Halt<'_>) -> Patience<'a> {
        Patience::new(self.timeout.unwrap_or(Patience::USUAL), halt)
    }

    /// The search of `state` for the seat that `situation` is about.
    fn go<'a>(&self, situation: &'a Situation<'_>, state: &AnyState) -> Go<'a> {
        let Situation { game, clocks, seat, analysis, .. } = situation;
        let (dialect, allowance) = (self.engine.dialect, self.bot.allowance.clone());
        let mut go = Go { allowance, clocks, mover: seat.index(), ..Go::default() };
        if let Some(Request { limits, only, .. }) = analysis {
            let (depth, nodes, time) =
                (limits.depth.map(|it| it.max(1)), limits.nodes, limits.time);
            go.allowance = Allowance { depth, nodes, time, clock: None };
            (go.only, go.is_analysis) = (only.clone(), true);
        }
        go.only.iter_mut().for_each(|mv| *mv = dialect.write_move(game, state, mv));
        if go.only.is_empty() && self.engine.wants_legal_moves() {
            go.only = dialect.legal_words(game, state);
        }
        go
    }

    /// The lines that make it search, whatever it is doing.
    fn request(&mut self, situation: &Situation<'_>, go: &Go<'_>) -> Result<String, Fault> {
        let (dialect, position) = (self.engine.dialect, self.wire.position());
        if self.pondered.take_if(|pondered| *pondered == position).is_some() {
            return Ok(format!("{}\n", dialect.words().ponder_hit));
        }
        self.stop_pondering(situation.deadline, situation.halt)?;
        let lines = situation.analysis.map_or(1, |request| request.lines);
        let lines = lines.min(self.engine.option(LINES).map_or(1, |option| option.most()));
        if std::mem::replace(&mut self.lines, lines) != lines {
            let setting = dialect.set_option(LINES, &lines.to_string());
            self.engine.await_ready(&setting, self.patience(situation.halt))?;
        }
        self.engine.prepare(&position, &dialect.go(go), self.patience(situation.halt))
    }

    fn stop_pondering(&mut self, time: Option<Duration>, halt: &Halt<'_>) -> Result<(), Fault> {
        let patience = time.map_or(self.patience(halt), |time| Patience::new(time, halt));
        self.pondered.take().map_or(Ok(()), |_| self.engine.answer("stop\n", patience).map(drop))
    }

    /// An answer in the game's notation. Every line that it has shown is played through.
    fn read(
        &self,
        answer: Answer,
        taken: Duration,
        Situation { game, state, .. }: &Situation<'_>,
    ) -> Choice {
        let Answer { best, score, depth, selective_depth, nodes, speed, shown, .. } = answer;
        let dialect = self.engine.dialect;
        let mv = dialect.play(game, &mut (*state).clone(), &best);
        let (mut pv, mut others, mut flaw) = (Vec::new(), BTreeMap::new(), None);
        for line in shown {
            let (moves, illegal) = dialect.read_line(game, state, &line.words);
            if let (Some(word), None) = (illegal, &flaw) {
                let (word, words, at) = (quoted(word), quoted(&line.words), state.position());
                flaw =
                    Some(format!("showed the illegal move {word} in the line {words} from {at}"));
            }
            match line.score {
                _ if line.rank == 1 => pv = moves,
                Some(score) if !moves.is_empty() => {
                    drop(others.insert(line.rank, Line::new(score, moves)))
                }
                _ => {}
            }
        }
        let (others, taken) = (others.into_values().collect(), Some(taken));
        let thoughts =
            Thoughts { score, depth, selective_depth, nodes, speed, pv, others, taken, flaw };
        let (is_illegal, search) = (mv.is_none(), Some(thoughts.into()));
        Choice { mv: mv.unwrap_or(best), resigns: false, is_illegal, search }
    }
}

impl Engine {
    pub(crate) fn wants_legal_moves(&self) -> bool {
        self.dialect == Dialect::Ugi && self.has_option(LEGAL_MOVES)
    }
}

impl Player for EnginePlayer {
    fn check_ready(
        &mut self,
        game: &AnyGame,
        switches: &[&str],
        halt: &Halt<'_>,
        _warn: &dyn Fn(&str),
    ) -> Result<(), InputError> {
        let (dialect, patience) = (self.engine.dialect, self.patience(halt));
        if self.bot.allowance.depth == Some(0) && dialect != Dialect::Ugi {
            return Err(InputError::new("an outside engine needs a depth of 1 or more"));
        }
        let command = self.bot.command.clone();
        let refuse =
            |asked, fault| cannot_start(&command, format!("asked for {asked}, it {fault}"));
        self.engine.greet(patience).map_err(|fault| refuse(dialect.words().hello, fault))?;
        let options = options_of(&self.bot, &self.engine, game);
        for (name, value) in &options {
            self.engine.check_option(name, value)?;
        }
        let names_files = check_files(&self.bot, &self.engine)?;
        let mut needed = switches.iter().filter(|_| dialect == Dialect::Uci);
        if let Some(name) = needed.find(|name| !self.engine.has_option(name)) {
            return Err(InputError::new(format!(
                "the games need the option {name}, which it lacks"
            )));
        }
        let ready = if dialect == Dialect::Hub { "init" } else { dialect.words().ping };
        self.engine.set_options(&options, patience).map_err(|fault| refuse(ready, fault))?;
        if names_files && dialect == Dialect::Uci {
            // Some engines load their network only when they first search.
            let trial = self.engine.search(&game.start().position(), &[], "depth 1", patience);
            trial.map_err(|fault| refuse("a move", fault))?;
        }
        self.is_set_up = true;
        Ok(())
    }

    fn begin(
        &mut self,
        _seed: u64,
        game: &AnyGame,
        start: &AnyState,
        halt: &Halt<'_>,
    ) -> Result<(), Fault> {
        let (dialect, patience) = (self.engine.dialect, self.patience(halt));
        if !std::mem::replace(&mut self.is_set_up, true) {
            self.engine.greet(patience)?;
            self.engine.set_options(&options_of(&self.bot, &self.engine, game), patience)?;
        }
        self.wire = Wire::new(dialect, game, start);
        if self.bot.allowance.nodes.is_some_and(|nodes| nodes <= FEW_NODES) {
            self.wire.keep_short();
        }
        let switches = if dialect == Dialect::Uci { game.protocol_switches(start) } else { &[] };
        if let Some(name) = switches.iter().find(|name| !self.engine.has_option(name)) {
            return Err(Fault::Refused(format!("a position that needs the option {name}")));
        }
        self.engine.announce_game(switches)
    }

    fn await_beginning(&mut self, halt: &Halt<'_>) -> Result<(), Fault> {
        self.engine.await_pong(self.patience(halt))
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        self.wire.follow(situation.game, situation.moves);
        let go = self.go(situation, situation.state);
        let time = situation.deadline.or(self.timeout).unwrap_or_else(|| ample_time(&go.allowance));
        let (asked, mut answer) = (Instant::now(), Answer::default());
        let request = self.request(situation, &go)?;
        match self.engine.add_to_answer(&mut answer, &request, Patience::new(time, situation.halt))
        {
            // An analysis that is cut short gives its best so far.
            Err(Fault::Interrupted) if go.is_analysis => {
                let never = Signals::new();
                let patience = Patience::new(Patience::USUAL, &never);
                self.engine.add_to_answer(&mut answer, "stop\n", patience)?;
            }
            heard => heard?,
        }
        let taken = asked.elapsed();
        self.expected = answer.ponder.take();
        Ok(self.read(answer, taken, situation))
    }

    fn ponder(&mut self, situation: &Situation<'_>) -> Result<(), Fault> {
        let (Some(reply), dialect) = (self.expected.take(), self.engine.dialect) else {
            return Ok(());
        };
        let mut state = situation.state.clone();
        let is_legal = dialect.play(situation.game, &mut state, &reply).is_some();
        if !is_legal || state.outcome().is_some() || state.turn() != Turn::Player(situation.seat) {
            return Ok(());
        }
        self.wire.follow(situation.game, situation.moves);
        let go = dialect.go(&Go { ponder: true, ..self.go(situation, &state) });
        let position = self.wire.position_after(&reply);
        let request = self.engine.prepare(&position, &go, self.patience(situation.halt))?;
        self.pondered = Some(position);
        self.engine.tell(&request)
    }

    fn rest(&mut self, halt: &Halt<'_>) -> Result<(), Fault> {
        self.stop_pondering(None, halt)
    }

    fn process(&self) -> Option<&Process> {
        Some(&self.engine.process)
    }
}

/// More than even a slow engine needs to reach its limits.
fn ample_time(allowance: &Allowance) -> Duration {
    const SLOW_NODES_A_SECOND: f64 = 5000.0;
    const SECONDS_AT_DEPTH_ZERO: f64 = 0.01;
    const DAY: f64 = 86_400.0;
    let for_nodes = allowance.nodes.map(|nodes| nodes as f64 / SLOW_NODES_A_SECOND);
    let for_depth = allowance.depth.map(|depth| SECONDS_AT_DEPTH_ZERO * f64::from(depth).exp2());
    let seconds = for_nodes.into_iter().chain(for_depth).fold(DAY, f64::min);
    Patience::USUAL + allowance.time.unwrap_or(Duration::from_secs_f64(seconds))
}
