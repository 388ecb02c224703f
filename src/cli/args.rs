//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use plywood::{Board, cores};
use plywood_core::text::{Encoding, Lines, quoted};
use plywood_core::threads::STACK_BYTES;
use plywood_core::{InputError, MAX_THREADS, Setup, Shard};
use plywood_view::{AnyGame, GameEntry};

use crate::cli::rules::RuleArgs;
use crate::cli::{output, record_files};

/// Flags that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = count(1, MAX_THREADS))]
    pub threads: Option<usize>,
    /// The seed of all random choices
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Replace files that are in the way of an output
    #[arg(long, global = true)]
    pub force: bool,
    /// The encoding of the files that are read, such as windows-1251 [default: guessed]
    #[arg(long, global = true, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// Do only part I of N of a tournament, a study, a --file or training data; `merge` joins the parts
    #[arg(long, global = true, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Run such a job as N tasks of a Slurm array, wait, and merge [alone: 8]
    #[arg(long, global = true, value_name = "N", conflicts_with = "shard", num_args = 0..=1,
        default_missing_value = "8", value_parser = count(1, Shard::MOST as usize))]
    pub slurm: Option<usize>,
}

impl Common {
    /// The lines of a file that the user named.
    pub fn open(&self, path: &Path) -> Result<Lines, InputError> {
        Ok(Lines::open(path)?.in_encoding(self.encoding))
    }

    pub fn threads(&self) -> usize {
        self.threads_or(cores())
    }

    pub fn threads_or(&self, default: usize) -> usize {
        self.threads.unwrap_or(default)
    }

    /// The seed that was given, or else a new one.
    pub fn seed_or_random(&self) -> anyhow::Result<u64> {
        Ok(self.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok)?)
    }

    /// Sizes rayon's pool. A command calls this once, before its first parallel work.
    pub fn start_pool(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads());
        pool.stack_size(STACK_BYTES).build_global().map_err(|cause| {
            anyhow::anyhow!("cannot start {} threads ({cause}); ask for fewer", self.threads())
        })
    }
}

/// A parser of whole numbers from `least` to `most`.
pub fn count(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least as u64..=most as u64)
}

/// Reads `512`, `512M` or `1.5GiB`, as MiB.
pub fn parse_mib(text: &str) -> Result<usize, InputError> {
    let lower = text.trim().to_ascii_lowercase();
    let number = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &lower[number.len()..] {
        "" | "m" | "mb" | "mib" => Some(1.0),
        "g" | "gb" | "gib" => Some(1024.0),
        _ => None,
    };
    let mib = number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| number * unit);
    mib.filter(|mib| mib.is_finite() && *mib >= 0.0).map(|mib| mib as usize).ok_or_else(|| {
        InputError::new(format!("{} is not a size; write it like 512, 512M or 2G", quoted(text)))
    })
}

/// A game and its rules.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The game; `plywood games` lists them
    #[arg(value_parser = plywood::find_game)]
    pub game: &'static GameEntry,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl GameArgs {
    pub fn setup(&self) -> Setup {
        self.rules.setup()
    }

    pub fn open(&self) -> Result<AnyGame, InputError> {
        self.game.open(&self.setup())
    }

    /// The rules for a file of records: those that the file states, unless flags give any.
    pub fn setup_for(&self, path: &Path, common: &Common) -> Result<Setup, InputError> {
        record_files::setup_for(self.game, path, self.setup(), common.encoding)
    }

    /// The start of the game.
    pub fn start(&self) -> Result<Board, InputError> {
        self.open().map(Board::from)
    }

    /// The start of the game under the rules of a file of records.
    pub fn start_for(&self, path: &Path, common: &Common) -> Result<Board, InputError> {
        self.game.open(&self.setup_for(path, common)?).map(Board::from)
    }
}

/// One position, or a file of them.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position, in the game's notation [default: the start]
    #[arg(long, visible_alias = "position", value_name = "TEXT")]
    pub fen: Option<String>,
    /// Moves played from there, such as "e4 e5 Nf3"
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// The dice to play, such as 31: before --moves if those begin with a play, and else after them
    #[arg(long, value_name = "DICE")]
    dice: Option<String>,
    /// Many positions, one a line; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "fen")]
    pub file: Option<PathBuf>,
}

impl PositionArgs {
    /// The one position that `--fen` and `--moves` give. Repairs are told on standard error too.
    pub fn read(&self, start: &Board) -> Result<Board, InputError> {
        let given = self.fen.as_deref().map(|fen| start.at(fen)).transpose()?;
        let board = given.as_ref().unwrap_or(start);
        board.warnings().iter().for_each(output::warning);
        self.play_moves(board)
    }

    pub fn play_moves(&self, board: &Board) -> Result<Board, InputError> {
        let moves = self.moves.as_deref().unwrap_or_default();
        let play = |board: &Board| board.after(moves).map_err(|error| error.at("--moves"));
        let Some(dice) = &self.dice else { return play(board) };
        let roll = |board: &Board| board.with_dice(dice).map_err(|error| error.at("--dice"));
        if board.state().can_begin(moves) { roll(&play(board)?) } else { play(&roll(board)?) }
    }
}
