//! What a node holds beside its move, as the notes of a record.
//!
//! What a format has no place for goes into a comment as a command, such as `[%cal Ge2e4]`.

use std::collections::BTreeMap;

use plywood_core::record::{Note, RecordFormat};
use plywood_view::AnyGame;
use plywood_view::review::Grade;

use super::{Judgement, Mark, Node, Unread};

/// What a field of `[%review EXPECTATION GRADE SCORE]` is if it is empty.
const NOTHING: &str = "-";

/// How a game's record holds notes.
#[derive(Clone, Copy)]
pub struct Notes {
    rows: u8,
    has_properties: bool,
}

impl Notes {
    pub fn of(game: &AnyGame, rows: usize) -> Self {
        let has_properties = game.record_format().is_some_and(RecordFormat::has_properties);
        Self { rows: rows as u8, has_properties }
    }

    pub fn write(self, node: &Node) -> Vec<Note> {
        let judged = node.judged.as_ref();
        let is_judged_by_hand = node.signs.iter().any(|sign| Grade::JUDGEMENTS.contains(sign));
        let grade = judged.and_then(Judgement::grade).filter(|_| !is_judged_by_hand);
        let signs = grade.map(Grade::glyph).into_iter().chain(node.signs.iter().copied());

        let (mut commands, properties) = self.write_marks(&node.marks);
        commands.extend(judged.map(Judgement::as_command));
        commands.extend(node.dead.as_ref().map(|dead| format!("[%dead {}]", dead.join(","))));
        let lines = node.comment.lines().map(String::from);
        let lines = lines.chain(judged.and_then(|judged| judged.verdict.clone()));
        let lines = lines.chain((!commands.is_empty()).then(|| commands.join(" ")));

        let unread = node.unread.iter().cloned().map(|unread| match unread {
            Unread::Aside(text) => Note::Aside(text),
            Unread::Sequel(text) => Note::Sequel(text),
            Unread::Property(name, values) => Note::Property(name, values),
        });
        signs
            .map(Note::Glyph)
            .chain(lines.map(Note::Comment))
            .chain(properties)
            .chain(unread)
            .collect()
    }

    fn write_marks(self, marks: &[Mark]) -> (Vec<String>, Vec<Note>) {
        let [mut commands, mut properties] = [const { BTreeMap::<_, Vec<_>>::new() }; 2];
        for mark in marks {
            match (mark.as_property().filter(|_| self.has_properties), mark.as_command(self.rows)) {
                (Some((name, value)), _) => properties.entry(name).or_default().push(value),
                (None, Some((name, word))) => commands.entry(name).or_default().push(word),
                (None, None) => {}
            }
        }
        let command = |(name, words): (_, Vec<String>)| format!("[%{name} {}]", words.join(","));
        let property = |(name, values): (&str, _)| Note::Property(name.to_owned(), values);
        (
            commands.into_iter().map(command).collect(),
            properties.into_iter().map(property).collect(),
        )
    }

    /// Adds all notes but variations to a node.
    pub fn read(self, notes: &[Note], node: &mut Node) {
        let mut lines: Vec<_> = node.comment.lines().map(String::from).collect();
        for note in notes {
            match note {
                Note::Glyph(sign) => node.signs.push(*sign),
                Note::Comment(text) => {
                    lines
                        .extend(text.split('\n').filter_map(|line| self.take_commands(line, node)));
                }
                Note::Property(name, values) => {
                    let marks = values.iter().map(|value| Mark::of_property(name, value));
                    match marks.collect::<Option<Vec<_>>>() {
                        Some(marks) => node.marks.extend(marks),
                        None => node.unread.push(Unread::Property(name.clone(), values.clone())),
                    }
                }
                _ => {}
            }
        }
        if let Some((grade, judged)) = node.judged.as_mut().and_then(|it| Some((it.grade()?, it))) {
            let verdict = lines.iter().rposition(|line| grade.is_verdict(line));
            judged.verdict = verdict.map(|place| lines.remove(place)).or(judged.verdict.take());
            node.signs.retain(|&sign| sign != grade.glyph());
        }
        node.comment = lines.join("\n");
    }

    /// The line without the commands that were understood, unless it held nothing else.
    fn take_commands(self, line: &str, node: &mut Node) -> Option<String> {
        let (mut kept, mut rest) = (String::new(), line);
        while let Some((before, inside, after)) = next_command(rest) {
            kept += before;
            if self.read_command(inside, node).is_none() {
                kept.extend(["[%", inside, "]"]);
            }
            rest = after;
        }
        kept += rest;
        if kept == line {
            return Some(kept);
        }
        Some(kept.trim().to_owned()).filter(|kept| !kept.is_empty())
    }

    fn read_command(self, command: &str, node: &mut Node) -> Option<()> {
        let (name, values) = command.split_once(' ').unwrap_or((command, ""));
        let words = values.split([',', ' ']).filter(|word| !word.is_empty());
        match name {
            "cal" | "csl" => {
                let marks = words.map(|word| Mark::of_command(word, self.rows));
                node.marks.extend(marks.collect::<Option<Vec<_>>>()?);
            }
            "dead" => node.dead = Some(words.map(String::from).collect()),
            "review" => node.judged = Some(Judgement::of_command(&Vec::from_iter(words))?),
            _ => return None,
        }
        Some(())
    }
}

fn next_command(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("[%")?;
    let (inside, after) = rest.split_once(']')?;
    Some((before, inside, after))
}

impl Judgement {
    pub fn grade(&self) -> Option<Grade> {
        let name = self.grade.as_deref()?;
        Grade::ALL.into_iter().find(|grade| grade.name().eq_ignore_ascii_case(name))
    }

    fn as_command(&self) -> String {
        let score = if self.score.is_empty() { NOTHING } else { &self.score };
        let grade = self.grade.as_deref().unwrap_or(NOTHING);
        format!("[%review {:.3} {grade} {score}]", self.expectation)
    }

    fn of_command(words: &[&str]) -> Option<Self> {
        let (&[expectation, grade], score @ ([_] | [_, _])) = words.split_first_chunk()? else {
            return None;
        };
        let score = &*score.join(" ");
        let [grade, score] = [grade, score].map(|word| (word != NOTHING).then(|| word.to_owned()));
        let expectation = expectation.parse().ok().filter(|share| (0.0..=1.0).contains(share))?;
        let judged = Self { expectation, score: score.unwrap_or_default(), grade, verdict: None };
        (judged.grade.is_some() == judged.grade().is_some()).then_some(judged)
    }
}
