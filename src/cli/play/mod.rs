//! A game at the terminal.

mod ending;
mod game_files;
mod orders;
pub mod saves;

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use plywood::words::capitalised;
use plywood::{Board, BotMove, ChosenMove, Warned, words};
use plywood_core::files::Held;
use plywood_core::{Outcome, Seat, Signals, Turn};
use plywood_view::{AnyEngine, AnyGame, AnyState, Level};
use serde::Serialize;

use crate::cli::args::Common;
use crate::cli::board::{self, Look};
use crate::cli::exit::Exit;
use crate::cli::interrupt;
use crate::cli::output::{self, BOLD, FAINT};
use crate::cli::prompt::Prompt;
use game_files::GameFiles;
pub use saves::{Player, Saved};

/// The pause that lets a watcher follow bots that move at once.
const BEAT: Duration = Duration::from_millis(400);

/// A read from a pipe would outwait a caught Ctrl-C. The game is saved, so it may just end the program.
static UNCAUGHT: Signals = Signals::new();

/// The game, its players and its file.
pub struct Session<'a> {
    start: &'a Board,
    game: &'a AnyGame,
    saved: Saved,
    /// The state before each move, and the present one.
    states: Vec<AnyState>,
    /// Set once a player has resigned, or has accepted the dead stones.
    agreed: Option<Outcome>,
    /// Each is built when it is first asked.
    engines: BTreeMap<Level, AnyEngine>,
    time: Duration,
    common: &'a Common,
    signals: &'static Signals,
    is_flipped: bool,
    files: GameFiles,
    /// What was assumed or repaired in reading the game.
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct PlayedMove<'a> {
    ply: usize,
    seat: &'a str,
    #[serde(rename = "move")]
    mv: &'a str,
    after: String,
}

/// How the game stands when the program ends.
#[derive(Serialize)]
struct Leaving {
    result: Option<Outcome>,
    seed: u64,
    saved: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(
        start: &'a Board,
        Warned { value: saved, mut warnings }: Warned<Saved>,
        file: Option<Held>,
        time: Duration,
        common: &'a Common,
    ) -> anyhow::Result<Self> {
        let game = start.game();
        let mut states = vec![game.read_position(&saved.start, &mut warnings)?];
        warnings.iter().for_each(output::warning);
        for (ply, mv) in saved.moves.iter().enumerate() {
            let after = states[ply].after(mv);
            states.push(after.map_err(|error| error.at_ply(ply + 1))?);
        }
        let by_rules = states[saved.moves.len()].outcome();
        let agreed = match &file {
            Some(file) if saved.result != saves::as_result(by_rules) => saved
                .outcome(game.seats().len())
                .map_err(|error| error.at(file.path().display()))?,
            _ => None,
        };
        let person = saved.players.iter().position(|&player| player == Player::Human);
        Ok(Self {
            start,
            game,
            is_flipped: person.is_some_and(|seat| game.sits_on_top(Seat(seat as u8))),
            saved,
            states,
            agreed,
            engines: BTreeMap::new(),
            time,
            common,
            signals: if std::io::stdin().is_terminal() { interrupt::catch() } else { &UNCAUGHT },
            files: GameFiles::new(file),
            warnings,
        })
    }

    pub fn play(mut self) -> anyhow::Result<Exit> {
        let mut prompt = Prompt::new()?;
        let seats = self.game.seats().iter().zip(&self.saved.players);
        let seats: Vec<_> = seats.map(|(seat, player)| format!("{seat}: {player}")).collect();
        let title = capitalised(self.game.about().title);
        self.say(format_args!(
            "{BOLD}{title}{BOLD:#} ({}). Type help for help.",
            seats.join(", ")
        ))?;
        while self.outcome().is_none() && !self.signals.is_stopped() && !self.is_unwatched() {
            match self.state().turn() {
                Turn::Chance => {
                    if self.state().is_between_games() {
                        self.draw()?;
                    }
                    let is_roll = |state: &&AnyState| state.turn() == Turn::Chance;
                    let earlier = self.states.iter().filter(is_roll).count() - 1;
                    let Some(roll) = self.state().roll(self.saved.seed, earlier) else { break };
                    self.make(&roll)?;
                }
                Turn::Player(seat) => match self.saved.players[seat.index()] {
                    Player::Bot(level) => self.let_bot_move(level)?,
                    Player::Human => {
                        if !self.take_orders(seat, &mut prompt)? {
                            break;
                        }
                    }
                },
            }
            if self.agreed.is_none() {
                self.propose_dead(&mut prompt)?;
            }
        }
        let kept = self.files.finish(&self.saved);
        self.take_leave(kept.as_ref().ok().and_then(Option::as_deref))?;
        let Err(cause) = kept else { return Ok(Exit::Done) };
        let text = self.saved.text();
        anyhow::bail!(
            "the game is not saved: {cause}. Keep this line as a file for --resume:\n{}",
            text.trim_end()
        )
    }

    /// Whether nobody would see the game go on. Orders from a pipe may still ask for a file.
    fn is_unwatched(&self) -> bool {
        let has_person = self.saved.players.contains(&Player::Human);
        output::is_closed() && (!has_person || std::io::stdin().is_terminal())
    }

    fn state(&self) -> &AnyState {
        &self.states[self.saved.moves.len()]
    }

    fn outcome(&self) -> Option<Outcome> {
        self.agreed.clone().or_else(|| self.state().outcome())
    }

    fn let_bot_move(&mut self, level: Level) -> anyhow::Result<()> {
        if !self.saved.players.contains(&Player::Human) {
            self.draw()?;
            if std::io::stdout().is_terminal() {
                std::thread::sleep(BEAT);
            }
        }
        let chosen = self.ask_bot(level)?;
        if self.signals.is_stopped() { Ok(()) } else { self.make(&chosen.mv) }
    }

    fn ask_bot(&mut self, level: Level) -> anyhow::Result<ChosenMove> {
        let board = self.start.at_state(self.state().clone());
        let seed = self.saved.seed.wrapping_add(self.states.len() as u64);
        let mut question = BotMove::new().level(level.number()).time(self.time).seed(seed);
        question.search.threads = (level == Level::FULL).then(|| self.common.threads());
        let engine = match self.engines.entry(level) {
            Entry::Occupied(built) => built.into_mut(),
            Entry::Vacant(slot) => slot.insert(question.engine(self.game)?),
        };
        Ok(question.with_engine(&board, engine, self.signals)?.value)
    }

    /// Plays a legal move, saves the game, and tells of the move.
    fn make(&mut self, text: &str) -> anyhow::Result<()> {
        let (mv, mover) = (self.state().read_move(text)?, words::mover(self.game, self.state()));
        let news = self.state().describe_move(text).filter(|_| self.state().is_between_games());
        self.states.push(self.state().after(text)?);
        self.saved.moves.push(mv.text.clone());
        self.save();
        if self.common.json {
            let (ply, after) = (self.saved.moves.len(), self.state().position());
            output::json(&PlayedMove { ply, seat: mover, mv: &mv.text, after })?;
        }
        if let Some(news) = news {
            return Ok(self.say(format_args!("\n{BOLD}{news}{BOLD:#}"))?);
        }
        let who = if mover == "chance" { "Roll".to_owned() } else { capitalised(mover) };
        Ok(self.say(format_args!("{who}: {BOLD}{}{BOLD:#}", mv.display()))?)
    }

    fn save(&mut self) {
        self.saved.result = saves::as_result(self.outcome());
        self.files.keep(&self.saved);
    }

    fn draw(&self) -> std::io::Result<()> {
        let mut played = self.states.iter().zip(&self.saved.moves);
        let last = played.rfind(|(state, _)| state.turn() != Turn::Chance);
        let last_move = last.and_then(|(state, mv)| state.strokes(mv).ok()).unwrap_or_default();
        let look =
            Look { is_flipped: self.is_flipped, last_move: &last_move, ..board::usual_look() };
        self.say(format_args!("\n{}", board::draw(&self.state().picture(), look)))
    }

    fn say(&self, text: impl std::fmt::Display) -> std::io::Result<()> {
        if self.common.json { Ok(()) } else { output::line(text) }
    }

    fn take_leave(&self, path: Option<&Path>) -> std::io::Result<()> {
        let (name, seed) = (self.game.about().name, self.saved.seed);
        if self.common.json {
            let path = path.map(|path| path.display().to_string());
            let value = Leaving { result: self.outcome(), seed, saved: path };
            return output::json(&Warned { value, warnings: self.warnings.clone() });
        }
        let Some(outcome) = self.outcome() else {
            let elsewhere = path.filter(|path| !saves::is_in_folder(path));
            let file = elsewhere.map(|path| format!(" {}", path.display())).unwrap_or_default();
            let advice = format!("The game is saved. To go on: plywood play {name} --resume{file}");
            return path.map_or(Ok(()), |_| self.say(advice));
        };
        self.draw()?;
        self.say(format_args!("{BOLD}{}{BOLD:#}", words::ending(self.game, &outcome)))?;
        self.say(format_args!("{FAINT}The seed of the dice and the bots was {seed}.{FAINT:#}"))?;
        path.map_or(Ok(()), |path| {
            let path = path.display();
            self.say(format_args!("{FAINT}To review: plywood annotate {name} {path}{FAINT:#}"))
        })
    }
}
