//! Puzzles as a file for other programs.

use std::path::Path;

use plywood::practice::Card;
use plywood::words::counted;
use plywood_core::InputError;
use plywood_core::files::Output;
use plywood_view::AnyGame;

use crate::cli::args::Common;
use crate::cli::deck_file::DeckFile;
use crate::cli::{list_rules, output};

const EPD: &str = "epd";

#[derive(serde::Serialize)]
struct Exported {
    puzzles: usize,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

pub fn check_name(game: &AnyGame, path: &Path) -> Result<(), InputError> {
    let known: Vec<_> =
        game.record_format().map(|format| format.extension()).into_iter().chain([EPD]).collect();
    if known.iter().any(|extension| has_extension(path, extension)) {
        return Ok(());
    }
    Err(InputError::new(format!("the name for --export must end in .{}", known.join(" or ."))))
}

pub fn write(file: &DeckFile, target: &Output, common: &Common) -> anyhow::Result<()> {
    let cards: Vec<_> =
        file.cards().map(|(place, card)| (format!("Puzzle {}", place + 1), card)).collect();
    let text = if has_extension(target.path(), EPD) { suite(&cards)? } else { records(&cards)? };
    target.write(|out| out.write_all(text.as_bytes()))?;
    let words = || format!("{} has {}", target.path().display(), counted(cards.len(), "puzzle"));
    Ok(output::answer(&Exported { puzzles: cards.len() }, common.json, words)?)
}

fn suite(cards: &[(String, &Card)]) -> Result<String, InputError> {
    let rules = |card: &Card| {
        Ok::<_, InputError>(Vec::from_iter(list_rules::write(card.board()?.game().setup())))
    };
    let Some((_, first)) = cards.first() else { return Ok(String::new()) };
    let mut lines = rules(first)?;
    let heading = lines.len();
    for (name, card) in cards {
        if rules(card)? != lines[..heading] {
            let cause = "a suite has one set of rules, and these puzzles have several; give each its own --deck";
            return Err(InputError::new(cause));
        }
        lines.push(card.epd(name)?);
    }
    Ok(lines.join("\n") + "\n")
}

fn records(cards: &[(String, &Card)]) -> Result<String, InputError> {
    let write = |(name, card): &(String, &Card)| {
        let (board, record) = (card.board()?, card.record(name)?);
        board.game().record_format().map_or(Ok(String::new()), |format| format.write(&record))
    };
    cards.iter().map(write).collect()
}
