//! Writes a game in PGN's export format.

use plywood_core::record::{Record, RecordedMove, Termination};
use plywood_core::text::printable;
use plywood_core::{Game, InputError, Notation, Position as _, Score};

use super::NULL_MOVE;
use crate::notation::fen;
use crate::rules::{Colour, Role};
use crate::{Chess, Position};

const LINE_WIDTH: usize = 79;

pub fn write(chess: Chess, record: &Record) -> Result<String, InputError> {
    let start = chess.read_position(&record.start, &mut Vec::new())?;
    let result = match record.scores.as_deref() {
        Some([white, black]) if white > black => "1-0",
        Some([white, black]) if white < black => "0-1",
        Some(_) => "1/2-1/2",
        None => "*",
    };
    let mut page = Page::default();
    write_tags(&mut page, record, &start, result);
    page.end_line();
    write_moves(&mut page, &record.moves, start)?;
    if let Some(remark) = &record.remark {
        page.comment(remark);
    }
    page.word(result);
    Ok(page.text + "\n\n")
}

/// The seven that every game has, in their order, and then the rest.
fn write_tags(page: &mut Page, record: &Record, start: &Position, result: &str) {
    let player = |seat: usize| record.players.get(seat).map_or("?", String::as_str);
    page.tag("Event", record.event.as_deref().unwrap_or("?"));
    page.tag("Site", "?");
    page.tag("Date", &record.date.as_deref().unwrap_or("????-??-??").replace('-', "."));
    page.tag("Round", record.round.as_deref().unwrap_or("?"));
    page.tag("White", player(0));
    page.tag("Black", player(1));
    page.tag("Result", result);
    if start.is_chess960() {
        page.tag("Variant", "Chess960");
    }
    if start.write_position() != fen::START {
        page.tag("SetUp", "1");
        page.tag("FEN", &x_fen(start));
    }
    page.tag("PlyCount", &record.moves.len().to_string());
    if let Some(termination) = record.termination {
        page.tag("Termination", termination_tag(termination));
    }
    match record.clocks.as_slice() {
        [Some(white), Some(black)] if white == black => page.tag("TimeControl", white),
        clocks => {
            for (name, clock) in ["WhiteTimeControl", "BlackTimeControl"].iter().zip(clocks) {
                clock.iter().for_each(|clock| page.tag(name, clock));
            }
        }
    }
}

/// The FEN with `KQkq` wherever that names the right rook: not every reader knows rooks' files.
fn x_fen(position: &Position) -> String {
    let board = position.board();
    let respell = |letter: char| {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        let (king, rooks) = (board.king(colour), board.pieces(colour, Role::Rook));
        let at_home = rooks.into_iter().filter(|rook| rook.rank() == king.rank());
        let files: Vec<_> = at_home.map(|rook| rook.file_letter()).collect();
        let wing = match letter.to_ascii_lowercase() {
            file if file > king.file_letter() && files.last() == Some(&file) => 'k',
            file if file < king.file_letter() && files.first() == Some(&file) => 'q',
            _ => return letter,
        };
        if colour == Colour::White { wing.to_ascii_uppercase() } else { wing }
    };
    let mut fields: Vec<_> = position.write_position().split(' ').map(String::from).collect();
    fields[2] = fields[2].chars().map(respell).collect();
    fields.join(" ")
}

fn termination_tag(termination: Termination) -> &'static str {
    match termination {
        Termination::Adjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::IllegalMove => "rules infraction",
        Termination::Abandoned => "abandoned",
        _ => "normal",
    }
}

fn write_moves(
    page: &mut Page,
    moves: &[RecordedMove],
    mut position: Position,
) -> Result<(), InputError> {
    let mut follows_a_move = false;
    for recorded in moves {
        match position.mover() {
            Colour::White => page.word(&format!("{}.", position.move_number())),
            Colour::Black if follows_a_move => {}
            Colour::Black => page.word(&format!("{}...", position.move_number())),
        }
        if recorded.text == NULL_MOVE && !position.in_check() {
            page.word("--");
            position.pass();
        } else {
            let mv = position.read_move_or_explain(&recorded.text)?;
            page.word(&position.display_move(mv));
            position.play(mv);
        }
        let note = note(recorded);
        follows_a_move = note.is_empty();
        if !note.is_empty() {
            page.word(&format!("{{{note}}}"));
        }
    }
    Ok(())
}

/// `+0.31/12 0.103s`, which the tools that read engines' games understand.
fn note(mv: &RecordedMove) -> String {
    if mv.from_book {
        return "book".to_owned();
    }
    let score = match mv.score {
        Some(Score::Mate(moves)) => {
            Some(format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()))
        }
        score => score.map(|score| score.to_string()),
    };
    let search = score.map(|score| format!("{score}/{}", mv.depth.unwrap_or(0)));
    let time = mv.time.map(|time| format!("{:.3}s", time.as_secs_f64()));
    search.into_iter().chain(time).collect::<Vec<_>>().join(" ")
}

/// Text that wraps between words.
#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
}

impl Page {
    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn tag(&mut self, name: &str, value: &str) {
        let value = printable(value).replace('\\', r"\\").replace('"', r#"\""#);
        self.text.extend(["[", name, " \"", &value, "\"]"]);
        self.end_line();
    }

    fn word(&mut self, word: &str) {
        let column = self.text.len() - self.line_start;
        // At the start of a line, readers take these for an escape or a tag, even in a comment.
        if column > 0 && column + 1 + word.len() > LINE_WIDTH && !word.starts_with(['%', '[']) {
            self.end_line();
        } else if column > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    /// A comment has no way to escape a brace.
    fn comment(&mut self, text: &str) {
        let text = format!("{{{}}}", printable(text).replace('{', "(").replace('}', ")"));
        text.split_whitespace().for_each(|word| self.word(word));
    }
}
