//! A review as notes in the game's record.

use std::fmt::Display;

use plywood_core::record::{Note, Record};

use super::{Grade, Judged, Performance, Review};

const ACCURACY: &str = "Accuracy: ";
const RATING: &str = "Rating of ";

impl Grade {
    /// PGN's signs for `!` to `?!`.
    pub const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

    /// The number of its sign in PGN.
    pub const fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// `Blunder: from +0.31 to -2.50`
    pub fn verdict(self, best: impl Display, played: impl Display) -> String {
        format!("{}: from {best} to {played}", self.name())
    }

    /// Whether a line is such a verdict.
    pub fn is_verdict(self, line: &str) -> bool {
        let parts = line.split_once(": from ");
        parts.is_some_and(|(name, scores)| name == self.name() && scores.contains(" to "))
    }
}

/// `Accuracy: white 93.1%, black 80.0%`, if any seat has one.
pub fn write_accuracy<'a>(seats: impl Iterator<Item = (&'a str, Option<f64>)>) -> Option<String> {
    let parts = seats.filter_map(|(seat, accuracy)| Some(format!("{seat} {:.1}%", accuracy?)));
    let parts: Vec<_> = parts.collect();
    (!parts.is_empty()).then(|| format!("{ACCURACY}{}", parts.join(", ")))
}

/// The reverse, for these seats.
pub fn read_accuracy(line: &str, seats: &[&str]) -> Option<Vec<Option<f64>>> {
    let parts = line.strip_prefix(ACCURACY)?.strip_suffix('%')?;
    let of =
        |seat| parts.split("%, ").find_map(|part| part.strip_prefix(seat)?.trim().parse().ok());
    Some(seats.iter().copied().map(of).collect())
}

impl Judged {
    /// `Blunder: from +0.31 to -2.50`, if the move is an error.
    pub fn verdict(&self) -> Option<String> {
        Some(self.grade?.verdict(self.best_score, self.score))
    }
}

impl Review {
    /// `Rating of white, PR 4.1 ...` for each seat that has a rating.
    pub fn ratings(&self) -> impl Iterator<Item = String> {
        let line =
            |player: &Performance| Some(format!("{RATING}{}, {}", player.seat, player.rating?));
        self.players.iter().filter_map(line)
    }

    /// Whether a line is one of those.
    pub fn is_rating(line: &str) -> bool {
        line.starts_with(RATING) && line.contains(", PR ")
    }

    /// Adds its signs, verdicts and better lines to the record that it is of. It removes nothing
    /// but those of an earlier review.
    pub fn annotate(&self, record: &mut Record) {
        remove_remarks(&mut record.preface, |line| {
            read_accuracy(line, &[]).is_some() || Self::is_rating(line)
        });
        for notes in record.moves.iter_mut().map(|recorded| &mut recorded.notes) {
            for grade in Grade::ALL {
                if remove_remarks(notes, |line| grade.is_verdict(line)) {
                    notes.retain(|note| *note != Note::Glyph(grade.glyph()));
                    let line = notes.iter().rposition(|note| matches!(note, Note::Aside(_)));
                    line.map(|place| notes.remove(place));
                }
            }
        }
        for judged in &self.moves {
            let (Some(grade), Some(verdict)) = (judged.grade, judged.verdict()) else { continue };
            let notes = &mut record.moves[judged.ply - 1].notes;
            if !notes
                .iter()
                .any(|note| matches!(note, Note::Glyph(n) if Grade::JUDGEMENTS.contains(n)))
            {
                notes.insert(0, Note::Glyph(grade.glyph()));
            }
            // A comment after a variation would seem to be about that.
            let is_line = |note: &Note| matches!(note, Note::Aside(_) | Note::Variation(_));
            let place = notes.iter().position(is_line).unwrap_or(notes.len());
            notes.insert(place, Note::Comment(verdict));
            notes.push(Note::Variation(judged.line.clone()));
        }
        record.preface.extend(self.ratings().map(Note::Comment));
        let accuracies = self.players.iter().map(|player| (player.seat, player.accuracy));
        record.preface.extend(write_accuracy(accuracies).map(Note::Comment));
    }
}

/// Takes such lines out of the comments, and tells whether there were any.
fn remove_remarks(notes: &mut Vec<Note>, is_ours: impl Fn(&str) -> bool) -> bool {
    let mut found = false;
    notes.retain_mut(|note| match note {
        Note::Comment(text) if text.lines().any(&is_ours) => {
            *text = Vec::from_iter(text.lines().filter(|line| !is_ours(line))).join("\n");
            found = true;
            !text.is_empty()
        }
        _ => true,
    });
    found
}
