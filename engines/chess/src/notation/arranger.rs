//! Setting pieces up by hand.

use plywood_core::arranger::{Arrangement, Arranger, Setting};
use plywood_core::picture::{Cell, Point};
use plywood_core::{Game, InputError, Notation};

use crate::Chess;
use crate::rules::{Colour, Wing};

/// Each right with its letter in a FEN.
const CASTLINGS: [(&str, char, Colour, Wing); 4] = [
    ("White may castle short", 'K', Colour::White, Wing::King),
    ("White may castle long", 'Q', Colour::White, Wing::Queen),
    ("Black may castle short", 'k', Colour::Black, Wing::King),
    ("Black may castle long", 'q', Colour::Black, Wing::Queen),
];

impl Arranger for Chess {
    fn settings(&self, position: &str) -> Result<Vec<Setting>, InputError> {
        let position = self.read_position(position, &mut Vec::new())?;
        let board = position.board();
        let mut settings = Vec::from(CASTLINGS.map(|(name, _, colour, wing)| {
            let mut rooks = board.castling_rooks(colour).into_iter();
            let may = rooks.any(|rook| Wing::of(board.king(colour), rook) == wing);
            Setting::new(name, may, [true, false])
        }));
        let file = board.en_passant.map_or('-', |square| square.file_letter());
        settings.push(Setting::new("En passant on the file", file, "-abcdefgh".chars()));
        Ok(settings)
    }

    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        let is_960 = self.read_position(arrangement.like, &mut Vec::new())?.is_chess960();
        // A right of a king or a rook that stands elsewhere would make it a game of Chess960.
        let is_at_home = |colour: Colour, wing| {
            let (row, [king, rook]) = [(7, ['K', 'R']), (0, ['k', 'r'])][colour.index()];
            let stands = |letter, column| {
                let is_it = |point: &Point| point.piece.is_some_and(|piece| piece.letter == letter);
                let mut points = arrangement.picture.points.iter();
                points.any(|point| point.cell() == Cell::new(column, row) && is_it(point))
            };
            stands(king, 4) && stands(rook, if wing == Wing::King { 7 } else { 0 })
        };
        let rights = CASTLINGS.iter().zip(arrangement.settings);
        let rights: String = rights
            .filter(|&(&(.., colour, wing), may)| {
                may == "true" && (is_960 || is_at_home(colour, wing))
            })
            .map(|(right, _)| right.1)
            .collect();
        let en_passant = match arrangement.settings.get(CASTLINGS.len()).map(String::as_str) {
            None | Some("-") => "-".to_owned(),
            Some(file) => format!("{file}{}", arrangement.side("63")),
        };
        let rights = if rights.is_empty() { "-" } else { &rights };
        Ok(format!("{} {} {rights} {en_passant}", arrangement.ranks(), arrangement.side("wb")))
    }

    fn after_pass(&self, position: &str) -> Option<String> {
        let position = self.read_position(position, &mut Vec::new()).ok()?;
        Some(position.after_null_move()?.write_position())
    }
}
