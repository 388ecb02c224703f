//! The folder of a study: its mark, its page and its sheet. Each run has a tournament's folder within.

use std::path::Path;

use plywood_core::files::{Output, create_folder, write_atomically};
use plywood_core::{Error, InputError};
use plywood_view::drawing::Drawing;
use serde_json::json;

use super::{Findings, Study, page};
use crate::folder::{MANIFEST, Manifest, REPORT, set_aside};
use crate::played::FORMAT_VERSION;

const MARK: &str = "study.json";

/// The name of the board to print, in the folder of a study of one level, or of the fairest.
pub const SHEET: &str = "sheet.svg";

/// Makes or takes over the folder. Other rules, limits and counts of games may share it.
pub fn claim(out: &Path, study: &Study) -> Result<(), Error> {
    let refuse =
        |cause: String| Err(InputError::new(format!("{cause}; give another --out")).into());
    let mark =
        json!({ "version": FORMAT_VERSION, "game": study.game.about().name, "seed": study.seed });
    if out.exists() && !out.is_dir() {
        refuse(format!("{} is not a folder", out.display()))
    } else if out.join(MANIFEST).exists() {
        refuse(format!("{} holds a tournament", out.display()))
    } else if out.join(MARK).exists() {
        let found = Manifest::from(mark).recognise(&out.join(MARK));
        found.map(drop).or_else(|cause| refuse(cause.to_string().replace("tournament:", "study:")))
    } else {
        create_folder(out)?;
        write_atomically(&out.join(MARK), |file| writeln!(file, "{mark:#}"))
    }
}

pub fn write(
    out: &Path,
    study: &Study,
    findings: &Findings,
    warn: &dyn Fn(&str),
) -> Result<(), Error> {
    page::write(&out.join(REPORT), study, findings, warn)?;
    let Some(level) = findings.only_level() else { return Ok(()) };
    let (picture, path) = (study.game.open(&level.set.setup)?.start().picture(), out.join(SHEET));
    let sheet = Drawing::new(&picture, false).sheet("a4".parse()?);
    if Output::claim(&path, false).is_err() {
        set_aside(&path, warn)?;
    }
    Output::claim(&path, false)?.write(|file| file.write_all(sheet.as_bytes()))
}

impl Findings {
    /// The set whose level was surveyed, if there is just one.
    pub fn only_level(&self) -> Option<&super::Finding> {
        let mut levels = self.sets.iter().filter(|finding| finding.survey.is_some());
        levels.next().filter(|_| levels.next().is_none())
    }
}
