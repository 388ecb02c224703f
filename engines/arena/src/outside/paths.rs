//! The files that a program's arguments and options name.

use std::path::{Path, PathBuf};

use super::Program;

/// A flag or an option with one of these in its name is for a file that the program writes.
const WRITTEN: [&str; 9] =
    ["log", "debug", "out", "trace", "save", "learn", "experience", "cache", "hash"];

/// An option with one of these in its name takes a path.
const READ: [&str; 4] = ["file", "path", "weights", "nnue"];

/// Whether an option's name says that its value is a file or folder that the engine reads.
pub fn takes_path(option: &str) -> bool {
    let option = option.to_ascii_lowercase().replace("profile", "");
    READ.iter().any(|word| option.contains(word)) && !is_written(&option)
}

/// The files or folders of an option's value, or else the first that is not there.
/// Engines also look beside their program.
pub fn locate(value: &str, program: Option<&Program>) -> Result<Vec<PathBuf>, PathBuf> {
    let home = program.and_then(|program| program.path.parent());
    let dir = program.map_or(Path::new(""), |program| &program.dir);
    let find = |path: PathBuf| {
        let mut places = [dir.join(&path)].into_iter().chain(home.map(|home| home.join(&path)));
        places.find(|place| place.exists()).ok_or(path)
    };
    let parts = || std::env::split_paths(value).filter(|part| !part.as_os_str().is_empty());
    let whole = (!value.is_empty() && dir.join(value).exists()).then(|| Ok(vec![dir.join(value)]));
    whole.unwrap_or_else(|| parts().map(find).collect())
}

pub fn is_written(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == "-o" || WRITTEN.iter().any(|word| name.contains(word))
}

/// The files that a program's arguments name, as `FILE`, `--flag FILE` or `flag=FILE`.
pub fn files_among(Program { arguments, dir, .. }: &Program) -> impl Iterator<Item = &str> {
    let flags = arguments.iter().map(|word| if word.starts_with('-') { word.as_str() } else { "" });
    let values = arguments.iter().zip([""].into_iter().chain(flags)).map(|(word, flag)| {
        word.split_once('=').filter(|_| !dir.join(word).is_file()).unwrap_or((flag, word))
    });
    let has_content =
        |path: &&str| dir.join(path).metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_read = |&(flag, path): &(&str, &str)| !is_written(flag) && !path.ends_with(".log");
    values.filter(is_read).map(|(_, path)| path).filter(has_content)
}
