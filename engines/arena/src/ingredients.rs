//! What a bot is made of beyond its description: its program, the files that it reads, its tables.
//!
//! The games of a new build, script or network must not be mixed with those of the old.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use plywood_core::InputError;
use plywood_core::cache::Check;
use plywood_core::text::quoted;
use plywood_view::AnyGame;
use twox_hash::XxHash64;

use crate::outside::paths::{files_among, is_written, locate, takes_path};
use crate::plan::Bot;
use crate::solved;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ingredients {
    pub program: Option<u32>,
    /// Hashes, by the option or the argument that names the file.
    pub files: BTreeMap<String, String>,
    /// The solved tables that it plays from.
    pub tables: Vec<String>,
}

impl Ingredients {
    pub fn of(game: &AnyGame, bot: &Bot) -> Result<Self, InputError> {
        let program = bot.kind.protocol().map(|_| bot.program()).transpose()?;
        let of_option = |(name, value): &(String, String)| {
            let paths = locate(value, program.as_ref()).ok().filter(|_| !is_written(name))?;
            let is_file = matches!(&paths[..], [path] if path.is_file());
            Some((name.clone(), hash(&paths).ok().filter(|_| is_file || takes_path(name))?))
        };
        let dir = bot.dir.clone().unwrap_or_default();
        let of_argument = |path: &str| Some((path.to_owned(), hash(&[dir.join(path)]).ok()?));
        let arguments = program.iter().flat_map(files_among);
        Ok(Self {
            files: (bot.options.iter().filter_map(of_option))
                .chain(arguments.filter_map(of_argument))
                .collect(),
            program: program.and_then(|program| checksum(&program.path).ok()),
            tables: if bot.uses_tables() { ready_tables(game)? } else { Vec::new() },
        })
    }

    /// Without the files that differ in `later`: the program itself has written those.
    pub fn unchanged_in(mut self, later: &Self) -> Self {
        self.files.retain(|name, hash| later.files.get(name) == Some(hash));
        self
    }

    /// Refuses a bot that is no longer the one which these describe.
    pub fn confirm(&self, game: &AnyGame, bot: &Bot) -> Result<(), InputError> {
        let now = Self::of(game, bot)?;
        let changed = match self.files.iter().find(|&(name, sum)| now.files.get(name) != Some(sum))
        {
            Some((name, _)) => format!("its file {}", quoted(name)),
            None if now.program != self.program => "its program".to_owned(),
            None if now.tables != self.tables => "its set of tables".to_owned(),
            None => return Ok(()),
        };
        Err(InputError::new(format!("{changed} has changed since the run began")))
    }
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    feed(path, &mut hasher).map(|()| hasher.finalize())
}

/// Of the contents of files, and of the names and sizes in folders, which may hold terabytes.
///
/// A CRC would not do: a network ends with its own, so that of the whole file is always the same.
pub fn hash(paths: &[PathBuf]) -> io::Result<String> {
    let mut hasher = XxHash64::with_seed(0);
    for path in paths {
        if path.is_file() {
            feed(path, &mut hasher)?;
        } else {
            let sized = |entry: std::fs::DirEntry| Ok((entry.file_name(), entry.metadata()?.len()));
            let entries = path.read_dir()?.map(|entry| sized(entry?));
            for (name, size) in entries.collect::<io::Result<BTreeMap<_, _>>>()? {
                hasher.write(name.as_encoded_bytes());
                hasher.write(&size.to_le_bytes());
            }
        }
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn feed(path: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    while let block @ [_, ..] = file.fill_buf()? {
        hasher.write(block);
        let length = block.len();
        file.consume(length);
    }
    Ok(())
}

fn ready_tables(game: &AnyGame) -> Result<Vec<String>, InputError> {
    let name = game.about().name;
    let solution = game
        .solution()
        .ok_or_else(|| InputError::new(format!("{name} has no solved tables under these rules")))?;
    let (cache, is_at_hand) = (game.cache(), solved::at_hand(game).is_some());
    let specs = solution.tables().into_iter().map(|recipe| recipe.spec());
    let ready = specs.filter(|spec| is_at_hand || cache.open(spec, Check::Header).is_ok());
    Some(ready.map(|spec| spec.name).collect::<Vec<_>>()).filter(|names| !names.is_empty()).ok_or_else(|| {
        InputError::new(format!(
            "it is to play from tables, but none is built; run `plywood tables build {name}` with \
             the same variant and rules"
        ))
    })
}
