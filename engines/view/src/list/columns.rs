//! The rows of a table.

use csv_core::{ReadFieldResult, ReaderBuilder};
use plywood_core::InputError;
use plywood_core::text::quoted;

use crate::AnyGame;

const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// What the column of the positions may be called, in lower case and without spaces.
const POSITION_NAMES: [&str; 10] = [
    "position",
    "fen",
    "epd",
    "scramble",
    "facelets",
    "xgid",
    "gnubgid",
    "positionid",
    "cube",
    "state",
];
const ID_NAMES: [&str; 3] = ["id", "puzzleid", "name"];

/// The cells of a row, and whether its last quote is closed.
fn split(row: &str, delimiter: char) -> (Vec<String>, bool) {
    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (row, mut cells) = (format!("{row}\n"), Vec::new());
    let (mut rest, mut cell) = (row.as_bytes(), vec![0; row.len()]);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut cell);
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
        rest = &rest[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return (cells, result != ReadFieldResult::InputEmpty);
        }
    }
}

/// The first cell that holds a position, and whether other cells hold anything, if a line without a
/// header above it is a row and not simply a position.
pub fn find_position(game: &AnyGame, line: &str, has_commas: bool) -> Option<(String, bool)> {
    let may_part = |delimiter: &char| match delimiter {
        _ if line.starts_with('"') => true,
        ',' if has_commas => line.contains(",\""),
        // Unless the row is numbered, what follows a semicolon is an operation.
        ';' => line.split_once(';').is_some_and(|(first, _)| first.parse::<u32>().is_ok()),
        _ => line.contains(*delimiter),
    };
    // One move of a cube is a position too, but between commas it is part of a list.
    let is_position = |cell: &&String| cell.len() > 2 && game.is_position(cell);
    DELIMITERS.into_iter().filter(may_part).find_map(|delimiter| {
        let (cells, _) = split(line, delimiter);
        let mut positions = cells.iter().filter(is_position);
        let first = positions.next()?;
        let is_row = cells.len() == 1 && line.ends_with('"')
            || cells.len() > 1 && !game.is_position(line)
            // Two scrambles side by side would pass for one.
            || first.contains(' ') && !line.contains(", ")
                && cells.iter().filter(|cell| game.is_position(cell)).count() > 1;
        let has_others = cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
        is_row.then(|| (first.clone(), has_others))
    })
}

/// The first row of a table.
pub struct Header {
    delimiter: char,
    names: Vec<String>,
    position: usize,
}

impl Header {
    pub fn read(line: &str) -> Option<Self> {
        let plain = |name: &String| name.to_lowercase().replace([' ', '_'], "");
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names: Vec<_> = split(line, delimiter).0.iter().map(plain).collect();
            let position = column(&names, &POSITION_NAMES)?;
            Some(Self { delimiter, names, position })
        })
    }

    pub fn is_row(&self, line: &str) -> bool {
        self.names.len() > 1 && split(line, self.delimiter).0.len() == self.names.len()
    }

    pub fn is_whole_row(&self, text: &str) -> bool {
        !text.contains('"') || split(text, self.delimiter).1
    }

    /// A row as EPD. Its columns `id`, `bm`, `am` and `dm` become operations.
    pub fn read_row(&self, game: &AnyGame, row: &str) -> Result<String, InputError> {
        let (cells, is_closed) = split(row, self.delimiter);
        if !is_closed {
            return Err(InputError::new(format!("a quote in {} is not closed", quoted(row))));
        } else if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err(InputError::new(format!(
                "the row has {} cells, and the header {}; put a cell with a {:?} in quotes",
                cells.len(),
                self.names.len(),
                self.delimiter
            )));
        }
        let at = |place: usize| cells.get(place).filter(|cell| !cell.is_empty());
        let cell = |names: &[&str]| at(column(&self.names, names)?);
        let empty =
            || InputError::new(format!("the column '{}' is empty", self.names[self.position]));
        let mut epd = at(self.position).ok_or_else(empty)?.clone();
        if let Some((_, moves)) = cell(&["puzzleid"]).zip(cell(&["moves"])) {
            epd = lichess_puzzle(game, &epd, moves).map_err(|error| error.at("the puzzle"))?;
        }
        epd.extend(cell(&ID_NAMES).map(|id| format!(" ;id \"{}\"", id.replace(['"', '”'], "'"))));
        for opcode in ["bm", "am", "dm"] {
            epd.extend(cell(&[opcode]).map(|operands| format!(" ;{opcode} {operands}")));
        }
        Ok(epd)
    }
}

fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
}

/// The first move is the opponent's, and the second is the answer. Any mate is as good as another.
fn lichess_puzzle(game: &AnyGame, position: &str, moves: &str) -> Result<String, InputError> {
    let [given, answer, ..] = moves.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(InputError::new(format!("{} is not a move and its answer", quoted(moves))));
    };
    let state = game.read_position(position, &mut Vec::new())?.after(given)?;
    let is_mate = state.after(answer)?.outcome().is_some_and(|end| end.scores().contains(&1.0));
    let expected = if is_mate { "dm 1".to_owned() } else { format!("bm {answer}") };
    Ok(format!("{} ;{expected}", state.position()))
}
