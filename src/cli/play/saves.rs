//! Saved games, and where they are kept.

use std::fmt;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use plywood::Rules;
use plywood_core::files::{Held, create_folder};
use plywood_core::record::{Record, RecordedMove};
use plywood_core::text::{Lines, printable, quoted};
use plywood_core::{Error, InputError, Outcome, Setup};
use plywood_view::{InputKind, Level};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 1;

/// Who sits in a seat. As text: `human` or `level 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Player {
    Human,
    Bot(Level),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Bot(level) => write!(f, "level {}", level.number()),
        }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for Player {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        match text.strip_prefix("level ") {
            Some(level) => level.parse().map(Self::Bot),
            None if text == "human" => Ok(Self::Human),
            None => Err(InputError::new(format!("{} is not human or level N", quoted(&text)))),
        }
    }
}

/// A game as its file holds it: a line of `games.jsonl`, and all that is needed to go on.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    game: String,
    #[serde(flatten)]
    pub rules: Rules,
    pub seed: u64,
    pub players: Vec<Player>,
    pub start: String,
    pub moves: Vec<String>,
    pub result: Option<Value>,
}

impl Saved {
    pub fn new(game: &str, setup: Setup, seed: u64) -> Self {
        let (game, rules) = (game.to_owned(), Rules::of(setup));
        let (players, start, moves) = Default::default();
        Self { version: VERSION, game, rules, seed, players, start, moves, result: None }
    }

    fn read(path: &Path, game: &str) -> Result<Self, InputError> {
        let refuse = |cause: String| InputError::new(cause).at(path.display());
        let lines = Lines::open(path)?.entries().map(|line| line.text);
        let text =
            lines.collect::<Result<String, _>>().map_err(|error| error.at(path.display()))?;
        let saved: Self = serde_json::from_str(&text).map_err(|cause| {
            damaged(path, InputError::new(format!("this is not a saved game: {cause}")))
        })?;
        if saved.version > VERSION {
            Err(refuse(format!("format version {} needs a newer Plywood", saved.version)))
        } else if saved.game != game {
            Err(refuse(format!("this is a game of {}, not of {game}", quoted(&saved.game))))
        } else {
            Ok(saved)
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// How the game has ended, which its moves alone do not tell after a resignation.
    pub fn outcome(&self, seats: usize) -> Result<Option<Outcome>, InputError> {
        let Record { scores, remark, .. } = self.record();
        match scores.filter(|scores| scores.len() == seats).zip(remark) {
            // An outcome's reason lives as long as the program, which resumes a single game.
            Some((scores, reason)) => Ok(Some(Outcome::new(scores, printable(&reason).leak()))),
            None if self.result.is_none() => Ok(None),
            None => Err(InputError::new(format!("a result has {seats} scores and a reason"))),
        }
    }

    pub fn record(&self) -> Record {
        let mut record = Record::new(self.start.clone());
        record.players = self.players.iter().map(Player::to_string).collect();
        record.moves = self.moves.iter().cloned().map(RecordedMove::new).collect();
        if let Some(result) = &self.result {
            record.scores = serde_json::from_value(result["scores"].clone()).ok();
            record.remark = result["reason"].as_str().map(String::from);
        }
        record
    }
}

/// A fault in a saved game, with its file and the way out.
pub fn damaged(path: &Path, fault: InputError) -> InputError {
    fault.at(path.display()).adding("mend or delete the file, or leave out --resume for a new game")
}

/// An outcome as a saved game holds it.
pub fn as_result(outcome: Option<Outcome>) -> Option<Value> {
    serde_json::to_value(outcome?).ok()
}

/// Whether a file is a saved game, and not a record or a tournament's games.
pub fn is_saved_game(path: &Path) -> bool {
    let is_json =
        || Lines::open(path).is_ok_and(|mut lines| InputKind::of(lines.peek()) == InputKind::Json);
    let extension = path.extension().unwrap_or_default();
    path.is_file() && extension != "jsonl" && (extension == "json" || is_json())
}

pub fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("PLYWOOD_SAVES").filter(|folder| !folder.is_empty());
    let usual = || etcetera::base_strategy::choose_native_strategy().ok();
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.data_dir().join("plywood").join("games")))
}

/// A file of its own for a game, so that it never replaces another.
pub fn create(saved: &Saved) -> Result<Held, Error> {
    let homeless = || Error::Failed("there is no home folder; set PLYWOOD_SAVES".to_owned());
    let folder = folder().ok_or_else(homeless)?;
    create_folder(&folder)?;
    let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S");
    let name = format!("{}-{now}-{}.json", saved.game, std::process::id());
    Held::create(&folder.join(name), &saved.text())
}

/// A saved game, and the sole right to go on with it.
pub fn resume(path: &Path, game: &str) -> Result<(Saved, Held), Error> {
    let file = Held::take(path)?.ok_or_else(|| {
        let cause = "another `plywood play` has this game open; quit that one, or resume a copy";
        InputError::new(cause).at(path.display())
    })?;
    Ok((Saved::read(path, game)?, file))
}

/// Whether a bare `--resume` looks at this file.
pub fn is_in_folder(path: &Path) -> bool {
    folder().as_deref() == path.parent()
}

pub fn last_unfinished(game: &str) -> Result<PathBuf, InputError> {
    let entries =
        folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&format!("{game}-")))
        .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
        .collect();
    files.sort();
    for (_, path) in files.into_iter().rev() {
        if Saved::read(&path, game)?.result.is_none() {
            return Ok(path);
        }
    }
    Err(InputError::new(format!("there is no unfinished game of {game}; leave out --resume")))
}
