//! From a user's command to a file and its arguments, without a shell.

use std::path::{Path, PathBuf};

use plywood_core::InputError;

use super::cannot_start;

/// Debian puts games here, and leaves the folder off root's PATH.
const GAMES_FOLDER: &str = "/usr/games";

/// A file that can be run, and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// The folder in which it works; empty for ours.
    pub dir: PathBuf,
}

impl Program {
    /// The longest start of `command` that names a file is the program, so a path with spaces needs
    /// no quotes. Otherwise it is the first word. Quotes group words, and nothing is expanded.
    ///
    /// With a working folder, it is looked for there first.
    pub fn find(command: &str, dir: Option<&Path>) -> Result<Self, InputError> {
        let refuse = |cause| cannot_start(command, cause);
        if let Some(dir) = dir.filter(|dir| !dir.is_dir()) {
            return Err(cannot_start(command, format!("its dir {} is no folder", dir.display())));
        }
        let in_dir = |name: &str| Some(dir?.join(name)).filter(|path| path.is_file());
        let is_file = |name: &str| Path::new(name).is_file() || in_dir(name).is_some();
        let words = |text: &str| split_words(text).ok_or_else(|| refuse("a quote is not closed"));
        let ends = command.match_indices(' ').map(|(at, _)| at).chain([command.len()]);
        let mut starts = ends.rev().map(|end| command.split_at(end));
        let (name, arguments) = match starts.find(|(start, _)| is_file(start)) {
            Some((name, rest)) => (name.to_owned(), words(rest)?),
            None => {
                let mut words = words(command)?.into_iter();
                (words.next().ok_or_else(|| refuse("it is empty"))?, words.collect())
            }
        };
        let name = in_dir(&name).unwrap_or_else(|| name.into());
        let path = which::which(&name)
            .or_else(|_| which::which_in(&name, Some(GAMES_FOLDER), "."))
            .map_err(|_| {
                refuse(match &name {
                    path if !path.exists() => "there is no such program; give its path",
                    path if path.components().count() == 1 => {
                        "it is not on the PATH; put ./ before it"
                    }
                    _ => "it is not a file that may be run",
                })
            })?;
        // A relative path would lead elsewhere from its working folder.
        let path = std::path::absolute(&path).unwrap_or(path);
        Ok(Self { path, arguments, dir: dir.map(Path::to_owned).unwrap_or_default() })
    }
}

fn split_words(text: &str) -> Option<Vec<String>> {
    // To a shell, a word that begins with `#` would begin a comment.
    shlex::split(&text.replace('#', "\0"))
        .map(|words| words.iter().map(|word| word.replace('\0', "#")).collect())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_shell_characters_are_only_text() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my engine");
        std::os::unix::fs::symlink("/bin/sh", &path).unwrap();
        for name in [format!("{}", path.display()), format!("'{}'", path.display())] {
            let program = Program::find(&format!("{name} --net 'a b' $HOME; #1 *"), None).unwrap();
            assert_eq!(program.path, path);
            assert_eq!(program.arguments, ["--net", "a b", "$HOME;", "#1", "*"]);
        }
    }

    #[test]
    fn a_missing_program_is_explained() {
        for (command, cause) in [
            ("no-such-engine", "no such program"),
            ("./Cargo.toml", "may be run"),
            ("sh '", "quote"),
        ] {
            assert!(
                Program::find(command, None).unwrap_err().to_string().contains(cause),
                "{command}"
            );
        }
    }
}
