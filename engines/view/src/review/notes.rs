//! A review as notes in the game's record.

use plywood_core::Score;
use plywood_core::record::{Note, Record};

use super::{Grade, Habits, Heading, Judged, Performance, Review};

const ACCURACY: &str = "Accuracy: ";
const RATING: &str = "Rating of ";
const ERRORS: &str = "Errors of ";
const EVAL: &str = "[%eval";

impl Grade {
    /// PGN's signs for `!` to `?!`.
    pub const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

    /// The number of its sign in PGN.
    pub const fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// Whether a line is a [verdict](Judged::verdict) of this grade.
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
    /// `Blunder: from +0.31 to -2.50 for White. It loses a rook. Punished by 9. Nc7+ Kd8 10. Nxa8`,
    /// if the move is an error.
    pub fn verdict(&self) -> Option<String> {
        let (grade, viewer) = (self.grade?.name(), &self.viewer);
        let [best, own] = [self.best_score, self.score].map(|score| self.outlook.score(score));
        let mut verdict = format!("{grade}: from {best} to {own} for {viewer}.");
        let points = self.points_lost.filter(|&points| points > 0.0);
        verdict.extend(points.map(|points| format!(" It loses {points:.1} points.")));
        verdict.extend(self.reason.iter().map(|reason| format!(" {reason}")));
        let is_lost_chance = self.kind.is_some_and(|kind| kind.ends_with("missed"));
        if !self.refutation.is_empty() && !is_lost_chance {
            verdict += &format!(" Punished by {}", self.refutation_text);
        }
        Some(verdict)
    }

    /// `[%eval -0.31]` or `[%eval #2]`, for the position after the move.
    fn eval(&self) -> Option<String> {
        let after = match self.score {
            Score::Mate(moves @ 2..) => Score::Mate(moves - 1),
            score => score,
        };
        self.has_eval.then(|| format!("{EVAL} {}]", self.outlook.score(after).replace('+', "")))
    }

    fn annotate(&self, notes: &mut Vec<Note>) {
        if let Some(eval) = self.eval() {
            let is_clock =
                |note: &&mut Note| matches!(note, Note::Comment(it) if it.contains("[%clk"));
            match notes.iter_mut().find(is_clock) {
                Some(Note::Comment(clock)) => *clock = format!("{eval} {clock}"),
                _ => notes
                    .insert(first(notes, |it| !matches!(it, Note::Glyph(_))), Note::Comment(eval)),
            }
        }
        let Some((grade, verdict)) = self.grade.zip(self.verdict()) else { return };
        notes.retain(|note| !is_sign_of_error(note));
        if !notes.iter().any(|note| matches!(note, Note::Glyph(n) if Grade::JUDGEMENTS.contains(n)))
        {
            notes.insert(0, Note::Glyph(grade.glyph()));
        }
        // A comment after a variation would seem to be about that.
        let place = first(notes, |note| matches!(note, Note::Aside(_) | Note::Variation(_)));
        notes.insert(place, Note::Comment(verdict));
        notes.push(Note::Variation(self.line.clone()));
    }
}

impl Review {
    /// Whether a line is one of the ratings that a review writes.
    pub fn is_rating(line: &str) -> bool {
        line.starts_with(RATING) && line.contains(", PR ")
    }

    /// `Rating of white, PR 4.1 ...` for each seat that has a rating.
    fn ratings(&self) -> impl Iterator<Item = String> {
        let line =
            |player: &Performance| Some(format!("{RATING}{}, {}", player.seat, player.rating?));
        self.players.iter().filter_map(line)
    }

    /// Those, and `Errors of white, by kind: fork 2; by phase: opening 2` for each seat that has erred.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let errors = |(seat, player): (usize, &Performance)| {
            let mut habits = Habits::default();
            habits.add_seats(self, &[seat]);
            let list = |headings: &[Heading]| {
                let erred = headings.iter().filter(|heading| heading.errors.count() > 0);
                Vec::from_iter(erred.map(|it| format!("{} {}", it.name, it.errors.count())))
                    .join(", ")
            };
            let (kinds, phases) = (list(&habits.by_kind), list(&habits.by_phase));
            let line = format!("{ERRORS}{}, by kind: {kinds}; by phase: {phases}", player.seat);
            (habits.all.count() > 0).then_some(line)
        };
        self.ratings().chain(self.players.iter().enumerate().filter_map(errors))
    }

    /// Adds its scores, signs, verdicts and better lines to the record that it is of. It removes
    /// nothing but those of an earlier review, and the sign of an error where it gives its own.
    pub fn annotate(&self, record: &mut Record) {
        let is_after_ours = remove_remarks(&mut record.preface, |line| {
            read_accuracy(line, &[]).is_some()
                || Self::is_rating(line)
                || line.starts_with(ERRORS) && line.contains(", by kind: ")
        });
        for recorded in &mut record.moves {
            remove_earlier_review(&mut recorded.notes, is_after_ours);
        }
        for judged in &self.moves {
            judged.annotate(&mut record.moves[judged.ply - 1].notes);
        }
        // The records that take scores are those that have such tags.
        let takes_tags = self.moves.iter().any(|judged| judged.has_eval);
        if takes_tags && record.tags.iter().all(|(name, _)| name != "Opening") {
            let has_code = record.tags.iter().any(|(name, _)| name == "ECO");
            let tags = [
                ("ECO", self.eco.clone().filter(|_| !has_code)),
                ("Opening", self.opening.clone()),
            ];
            record
                .tags
                .extend(tags.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?))));
        }
        record.preface.extend(self.ratings().map(Note::Comment));
        let accuracies = self.players.iter().map(|player| (player.seat, player.accuracy));
        record.preface.extend(write_accuracy(accuracies).map(Note::Comment));
    }
}

/// Another program's review shows by its scores, and then its signs are the program's too. After
/// one of ours, a sign without a verdict is a person's.
fn remove_earlier_review(notes: &mut Vec<Note>, is_after_ours: bool) {
    let is_line = |note: &Note| matches!(note, Note::Aside(_));
    if remove_evals(notes) && !is_after_ours {
        notes.retain(|note| !is_sign_of_error(note));
        // As Lichess has it: `Mistake. Nf3 was best.`, and that move's line.
        if remove_remarks(notes, |line| line.ends_with(" was best.")) {
            notes.iter().position(is_line).map(|place| notes.remove(place));
        }
    }
    for grade in Grade::ALL {
        if remove_remarks(notes, |line| grade.is_verdict(line)) {
            notes.retain(|note| *note != Note::Glyph(grade.glyph()));
            notes.iter().rposition(is_line).map(|place| notes.remove(place));
        }
    }
}

fn is_sign_of_error(note: &Note) -> bool {
    Grade::ALL.iter().any(|grade| *note == Note::Glyph(grade.glyph()))
}

/// The place of the first such note, or else the end.
fn first(notes: &[Note], is_such: impl Fn(&Note) -> bool) -> usize {
    notes.iter().position(is_such).unwrap_or(notes.len())
}

/// Takes `[%eval]` out of the comments, and tells whether it was there.
fn remove_evals(notes: &mut Vec<Note>) -> bool {
    let mut found = false;
    notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        let parts =
            text.split_once(EVAL).and_then(|(it, rest)| Some([it, rest.split_once(']')?.1]));
        let Some(parts) = parts else { return true };
        (*text, found) = (parts.map(str::trim).join(" ").trim().to_owned(), true);
        !text.is_empty()
    });
    found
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
