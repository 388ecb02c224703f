//! `plywood play`

use std::path::PathBuf;
use std::time::Duration;

use plywood::words::counted;
use plywood::{Board, Warned};
use plywood_core::random::generator;
use plywood_core::{InputError, Setup, parse_duration};
use plywood_view::{AnyGame, Level};

use crate::cli::args::{Common, GameArgs};
use crate::cli::exit::Exit;
use crate::cli::play::{Player, Saved, Session, saves};
use crate::cli::record_files;

const USUAL_LEVEL: &str = "5";

/// Play in the terminal, against bots or each other
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  plywood play chess --level 3 --human black\n  \
    plywood play mills --human all\n  plywood play go --watch --level 4,8\n  plywood play chess --resume")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The first position, in the game's notation [default: the start]
    #[arg(long, visible_alias = "position", value_name = "TEXT")]
    fen: Option<String>,
    /// Moves played from there
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// The seats that people play, by name or from 1, or all [default: the first]
    #[arg(long, visible_aliases = ["seat", "as"], value_name = "SEAT", value_delimiter = ',')]
    human: Vec<String>,
    /// Let bots play every seat
    #[arg(long, conflicts_with = "human")]
    watch: bool,
    /// The bots' strength from 1 to 10; a list gives one for each bot [default: 5]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    level: Vec<Level>,
    /// The most time for a bot's move, and for a hint
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_duration)]
    time: Duration,
    /// Go on with the last unfinished game, or with a saved game or record
    #[arg(long, value_name = "PATH", conflicts_with_all = ["fen", "moves"])]
    resume: Option<Option<PathBuf>>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let name = self.game.game.about().name;
        let path = match &self.resume {
            Some(None) => Some(saves::last_unfinished(name)?),
            resumed => resumed.clone().flatten().filter(|path| saves::is_saved_game(path)),
        };
        let mut warnings = Vec::new();
        let (mut saved, file) = match path {
            Some(path) => saves::resume(&path, name).map(|(saved, file)| (saved, Some(file)))?,
            None => (self.new_game(common, &mut warnings)?, None),
        };
        let defaults = self.game.game.first_defaults();
        let (setup, given) = (defaults.as_stored(saved.rules.setup()), self.game.setup());
        let has_other_rules = given != Setup::default()
            && defaults.to_store(defaults.kept_from(&setup, given)) != saved.rules.setup();
        if file.is_some() && has_other_rules {
            return Err(InputError::new("a game goes on under the rules that it began with").into());
        }
        let start = Board::from(self.game.game.open(&setup)?);
        if start.game().puzzle().is_some() {
            let advice =
                format!("{name} is a puzzle; use `plywood solve {name}` or `plywood serve`");
            return Err(InputError::new(advice).into());
        }
        if let Some(file) = &file {
            let replayed = start.game().replay(&saved.record(), usize::MAX);
            replayed.map_err(|fault| saves::damaged(file.path(), fault))?;
        }
        self.seat(start.game(), &mut saved.players)?;
        Session::new(&start, Warned { value: saved, warnings }, file, self.time, common)?.play()
    }

    fn new_game(&self, common: &Common, warnings: &mut Vec<String>) -> anyhow::Result<Saved> {
        let resumed = self.resume.as_ref().and_then(Option::as_deref);
        let setup = resumed
            .map_or_else(|| Ok(self.game.setup()), |path| self.game.setup_for(path, common))?;
        let usual = Board::from(self.game.game.open(&setup)?);
        let game = usual.game();
        let seed = common.seed_or_random()?;
        let mut saved = Saved::new(game.about().name, game.setup_to_store(), seed);
        let record = if let Some(path) = resumed {
            record_files::read_one(game, path, 1, common.encoding)?
        } else {
            let start = match &self.fen {
                None if self.moves.is_none() => {
                    usual.at_state(game.random_start(&mut generator(seed, u64::MAX)))
                }
                None => usual.clone(),
                Some(fen) => usual.at(fen)?,
            };
            let typed = self.moves.as_deref().unwrap_or_default();
            start.after(typed).map_err(|error| error.at("--moves"))?.record().clone()
        };
        warnings.extend(record.warnings);
        saved.start = record.start;
        saved.moves = record.moves.into_iter().map(|mv| mv.text).collect();
        Ok(saved)
    }

    /// Fills the seats. Those of a resumed game change only as far as flags say so.
    fn seat(&self, game: &AnyGame, players: &mut Vec<Player>) -> Result<(), InputError> {
        let (seats, bot) = (game.seats(), Player::Bot(USUAL_LEVEL.parse()?));
        if players.len() != seats.len() || self.watch || !self.human.is_empty() {
            *players = vec![bot; seats.len()];
            let first = (self.human.is_empty() && !self.watch).then_some("1");
            for wanted in self.human.iter().map(|seat| seat.trim()).chain(first) {
                match wanted.to_ascii_lowercase().as_str() {
                    "all" | "both" => players.fill(Player::Human),
                    "none" => {}
                    _ => players[game.seat_named(wanted)?.index()] = Player::Human,
                }
            }
        }
        let bots: Vec<_> = players.iter_mut().filter(|player| **player != Player::Human).collect();
        if self.level.len() > 1 && self.level.len() != bots.len() {
            let bots = counted(bots.len(), "bot");
            return Err(InputError::new(format!(
                "--level has {} levels for {bots}",
                self.level.len()
            )));
        }
        bots.into_iter()
            .zip(self.level.iter().cycle())
            .for_each(|(bot, &level)| *bot = Player::Bot(level));
        Ok(())
    }
}
