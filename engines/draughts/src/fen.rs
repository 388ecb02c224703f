//! Squares and positions as PDN writes them: `W:W31-50:B1-20`.

use plywood_core::InputError;
use plywood_core::bits::squares;
use plywood_core::grid::{self, Square};
use plywood_core::text::quoted;

use crate::position::Position;
use crate::variant::Variant;

const COLOURS: [&str; 2] = ["White", "Black"];

impl Variant {
    pub(crate) fn has_numbers(self) -> bool {
        !matches!(self, Self::German | Self::Russian | Self::Brazilian)
    }

    pub(crate) fn write_square(self, square: Square) -> String {
        if self.has_numbers() { self.number(square).to_string() } else { square.to_string() }
    }

    /// Reads a dark square by its number or by its name. None, if the text is neither.
    pub(crate) fn read_square(self, text: &str) -> Option<Result<Square, String>> {
        if !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_digit()) {
            let (found, last) = (text.parse().ok(), self.squares().count_ones());
            let outside =
                || format!("there is no square {}: they run from 1 to {last}", quoted(text));
            return Some(found.and_then(|number| self.numbered(number)).ok_or_else(outside));
        }
        let &[square] = &grid::read_path(text)?[..] else { return None };
        Some(self.check_square(square))
    }

    pub(crate) fn check_square(self, square: Square) -> Result<Square, String> {
        if self.has(square) {
            Ok(square)
        } else if square.is_within(self.size()) {
            Err(format!("{square} is a light square"))
        } else {
            Err(format!("{square} is off the board"))
        }
    }
}

pub(crate) fn read(
    text: &str,
    variant: Variant,
    warnings: &mut Vec<String>,
) -> Result<Position, InputError> {
    let bare = text.trim().trim_start_matches("[FEN").trim_end_matches(']').trim();
    let fields: Vec<_> = bare.trim_matches('"').trim_end_matches('.').split(':').collect();
    let [side, first, second, counts @ ..] = &fields[..] else {
        let example = write(&Position::start(variant));
        return Err(InputError::new(format!(
            "a position has the side to move and each side's pieces, as in {example}, and {} has not",
            quoted(text)
        )));
    };
    let white_to_move = match side.trim() {
        "?" => {
            let warning =
                "the side to move is ?, so it is that of the first move, or else the starter";
            warnings.push(warning.to_owned());
            variant.white_starts()
        }
        side => grid::read_side(&side.to_ascii_uppercase(), "WB")? == 0,
    };
    let (mut board, mut lists) = (Board { variant, pieces: [0; 2], kings: 0 }, [first, second]);
    lists.sort_by_key(|list| !list.trim_start().starts_with(['W', 'w']));
    for (colour, list) in lists.into_iter().enumerate() {
        let place = format!("{}'s pieces", COLOURS[colour]);
        board.read_list(colour, list.trim()).map_err(|cause| InputError::new(cause).at(place))?;
    }
    let mut position = Position::new(variant, board.pieces, board.kings, white_to_move);
    if position.other == 0 {
        let last = COLOURS[usize::from(white_to_move)];
        return Err(InputError::new(format!("{last} has no piece, so it cannot have moved last")));
    }
    // Some programs add the quiet plies and the number of the move.
    for count in counts.iter().map(|count| count.trim()) {
        match (count.get(..1), count.get(1..).and_then(|digits| digits.parse().ok())) {
            (Some("H"), Some(plies)) => position.quiet_plies = plies,
            (Some("F"), Some(_)) => {}
            _ => {
                let cause =
                    format!("{} follows the pieces, and is no count like H0", quoted(count));
                return Err(InputError::new(cause));
            }
        }
    }
    Ok(position)
}

/// The pieces that have been read so far.
struct Board {
    variant: Variant,
    pieces: [u64; 2],
    kings: u64,
}

impl Board {
    fn read_list(&mut self, colour: usize, list: &str) -> Result<(), String> {
        let letter = char::from(COLOURS[colour].as_bytes()[0]);
        let Some(items) = list.strip_prefix([letter, letter.to_ascii_lowercase()]) else {
            return Err(format!("their list begins with {letter}, and {} does not", quoted(list)));
        };
        for item in items.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let crowned = item.strip_prefix(['K', 'k']);
            for square in self.read_range(crowned.unwrap_or(item))? {
                self.put(colour, square, crowned.is_some())?;
            }
        }
        let (found, most) =
            (self.pieces[colour].count_ones(), self.variant.home(true).count_ones());
        if found > most {
            return Err(format!("there are {found}, and a side has only {most}"));
        }
        Ok(())
    }

    fn read_range(&self, text: &str) -> Result<Vec<Square>, String> {
        let read = |end: &str| {
            let square = self.variant.read_square(end.trim());
            square.unwrap_or_else(|| Err(format!("{} is no square", quoted(end))))
        };
        let Some((first, last)) = text.split_once(['-', '–']) else {
            return Ok(vec![read(text)?]);
        };
        let numbers = self.variant.number(read(first)?)..=self.variant.number(read(last)?);
        if numbers.is_empty() || text.contains(char::is_alphabetic) {
            return Err(format!("{} is no range from a number to a higher one", quoted(text)));
        }
        Ok(numbers.filter_map(|number| self.variant.numbered(number)).collect())
    }

    fn put(&mut self, colour: usize, square: Square, is_king: bool) -> Result<(), String> {
        let (bit, name) = (1 << self.variant.bit(square), self.variant.write_square(square));
        if (self.pieces[0] | self.pieces[1]) & bit != 0 {
            return Err(format!("square {name} holds two pieces"));
        }
        if !is_king && self.variant.far_rank(colour == 0) & bit != 0 {
            return Err(format!("a man on {name} would have been crowned; write K{name}"));
        }
        self.pieces[colour] |= bit;
        self.kings |= if is_king { bit } else { 0 };
        Ok(())
    }
}

pub(crate) fn write(position: &Position) -> String {
    let [white, black] = position.by_colour().map(|pieces| write_list(position, pieces));
    format!("{}:W{white}:B{black}", if position.white_to_move { 'W' } else { 'B' })
}

/// Three or more men on numbers in a row are written as a range.
fn write_list(&Position { variant, kings, .. }: &Position, pieces: u64) -> String {
    let mut listed: Vec<_> = squares(pieces).map(|bit| variant.square(bit)).collect();
    if variant.has_numbers() {
        listed.sort_by_key(|&square| variant.number(square));
    }
    let is_man = |square| kings >> variant.bit(square) & 1 == 0;
    let name = |&square: &Square| {
        format!("{}{}", if is_man(square) { "" } else { "K" }, variant.write_square(square))
    };
    let runs = listed.chunk_by(|&a, &b| {
        let in_a_row = variant.has_numbers() && variant.number(a) + 1 == variant.number(b);
        in_a_row && is_man(a) && is_man(b)
    });
    let items = runs.flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{}-{}", name(first), name(last))],
        _ => run.iter().map(name).collect(),
    });
    items.collect::<Vec<_>>().join(",")
}
