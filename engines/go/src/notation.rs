//! Positions and moves as text and pictures.

use std::fmt;

use plywood_core::picture::{self, Picture, Piece, Rgb, Shape, Stroke};
use plywood_core::text::quoted;
use plywood_core::{InputError, MoveFault, Notation, grid};

use crate::handicap::star_points;
use crate::rules::board::Board;
use crate::rules::point::{Colour, MAX_POINTS, Point};
use crate::rules::position::{Move, Position};

pub(crate) const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";
const LETTERS: [char; 2] = ['b', 'w'];
pub(crate) const STONES: [Piece; 2] = [Piece::disc('b', Rgb::BLACK), Piece::disc('w', Rgb::WHITE)];

/// As in GTP: `D4`.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

impl Point {
    fn name(self) -> String {
        let (letter, row) = (COLUMNS.as_bytes()[usize::from(self.column())], self.row() + 1);
        let tens = (row >= 10).then_some(b'1');
        [Some(letter), tens, Some(b'0' + row % 10)].into_iter().flatten().map(char::from).collect()
    }
}

impl Position {
    /// A point of this board, whatever stands on it.
    pub fn read_point(&self, text: &str) -> Result<Point, MoveFault<Move>> {
        let (letter, digits) = text.split_at_checked(1).ok_or(MoveFault::Unreadable)?;
        let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
        let row = digits.parse::<u8>().ok().filter(|_| is_number).ok_or(MoveFault::Unreadable)?;
        let size = self.size();
        match COLUMNS
            .bytes()
            .take(size.into())
            .position(|it| [it].eq_ignore_ascii_case(letter.as_bytes()))
        {
            Some(column) if (1..=size).contains(&row) => Ok(Point::new(column as u8, row - 1)),
            None if letter.eq_ignore_ascii_case("i") => {
                Err(MoveFault::Illegal("there is no column I".to_owned()))
            }
            _ if letter.as_bytes()[0].is_ascii_alphabetic() => {
                Err(MoveFault::Illegal(format!("it is off the {size}x{size} board")))
            }
            _ => Err(MoveFault::Unreadable),
        }
    }

    fn write_with_ko(&self, forbidden: &[Point]) -> String {
        let letter = |point| Some(LETTERS[self.board.at(point).colour()? as usize]);
        let widths = vec![self.size(); self.size().into()];
        let ranks = grid::write_ranks(self.board.points().map(letter), &widths);
        let ko: Vec<_> = forbidden.iter().map(Point::to_string).collect();
        let ko = if ko.is_empty() { "-".to_owned() } else { ko.join(",") };
        format!("{ranks} {} {ko}", LETTERS[self.mover as usize])
    }

    /// `7.5`, or `0.5 + 2 for the handicap`
    pub(crate) fn komi_in_words(&self) -> String {
        match self.terms.compensation() {
            0 => self.komi().to_string(),
            points => format!("{} + {points} for the handicap", self.komi()),
        }
    }

    pub(crate) fn cell(&self, point: Point) -> picture::Cell {
        picture::Cell::new(point.column(), self.size() - 1 - point.row())
    }
}

/// Reads the ranks, the side to move, the points that ko forbids, any count of passes, and then any
/// `KEY=VALUE`. The size and the terms that it does not give are those of `usual`.
pub fn read_position(text: &str, usual: &Position) -> Result<Position, InputError> {
    let mut fields: Vec<_> = text.split_whitespace().collect();
    let own_terms =
        fields.split_off(fields.iter().position(|it| it.contains('=')).unwrap_or(fields.len()));
    let like = own_terms.into_iter().try_fold(usual.clone(), read_term)?;
    let size = match fields.first().filter(|_| like.stated.komi) {
        Some(ranks) => {
            Position::new(ranks.split('/').count().try_into().unwrap_or(u8::MAX), 0.0)?.size()
        }
        None => usual.size(),
    };
    let (ranks, mover, ko, passes) = match fields[..] {
        [ranks, mover] => (ranks, mover, "-", "0"),
        [ranks, mover, ko] => (ranks, mover, ko, "0"),
        [ranks, mover, ko, passes] => (ranks, mover, ko, passes),
        _ => {
            return Err(InputError::new(
                "a position is its ranks, the side to move, and a ko point or -",
            ));
        }
    };
    let mover = match mover {
        "b" | "B" => Colour::Black,
        "w" | "W" => Colour::White,
        _ => {
            return Err(InputError::new(format!(
                "the side to move is b or w, not {}",
                quoted(mover)
            )));
        }
    };
    let mut position = like.with_board(read_ranks(ranks, size)?, mover)?;
    for name in ko.split(',').filter(|_| ko != "-") {
        let point =
            position.read_point(name).ok().filter(|&point| position.objection(point).is_none());
        let refuse = || {
            InputError::new(format!(
                "the ko point {} is not one that could be played",
                quoted(name)
            ))
        };
        position.forbid(point.ok_or_else(refuse)?);
    }
    let refuse =
        || InputError::new(format!("the passes in a row are 0, 1 or 2, not {}", quoted(passes)));
    position.passes = passes.parse().ok().filter(|&count| count <= 2).ok_or_else(refuse)?;
    Ok(position)
}

fn read_term(mut position: Position, field: &str) -> Result<Position, InputError> {
    let (key, value) = field.split_once('=').unwrap_or((field, ""));
    let refuse = |wanted| InputError::new(format!("{wanted}, not {}", quoted(value)));
    let count = |text: &str| text.parse::<u32>().ok().filter(|&count| count < 1 << 30);
    match key {
        "komi" => {
            position =
                position.with_komi(value.parse().map_err(|_| refuse("the komi is a number"))?)?;
            position.stated.komi = true;
        }
        "rules" => (position.terms.rules, position.stated.rules) = (value.parse()?, true),
        "handicap" => {
            let stones =
                value.parse::<u16>().ok().filter(|&stones| usize::from(stones) < MAX_POINTS);
            position.terms.handicap =
                stones.ok_or_else(|| refuse("the handicap is a number of stones"))?;
            position.stated.handicap = true;
        }
        "prisoners" => {
            let counts = value
                .split_once(',')
                .and_then(|(black, white)| Some([count(black)?, count(white)?]));
            position.prisoners =
                counts.ok_or_else(|| refuse("the prisoners are two counts, such as 3,1"))?;
        }
        _ => {
            let field = quoted(field);
            return Err(InputError::new(format!(
                "{field} is none of komi=, rules=, handicap= and prisoners="
            )));
        }
    }
    Ok(position)
}

fn read_ranks(text: &str, size: u8) -> Result<Board, InputError> {
    let count = text.split('/').count();
    if count != usize::from(size) {
        let hint = if [9, 13, 19].contains(&count) {
            format!("; give --variant {count}x{count}")
        } else {
            String::new()
        };
        return Err(InputError::new(format!("the board has {count} ranks, not {size}{hint}")));
    }
    let mut board = Board::new(size);
    for (row, rank) in (0..size).rev().zip(text.split('/')) {
        let refuse = |cause: String| InputError::new(cause).at(format_args!("rank {}", row + 1));
        let (mut column, mut gap) = (0usize, 0usize);
        for letter in rank.chars() {
            let colour = match letter {
                'b' | 'B' => Colour::Black,
                'w' | 'W' => Colour::White,
                '0'..='9' if gap < 100 => {
                    gap = 10 * gap + usize::from(letter as u8 - b'0');
                    continue;
                }
                _ => {
                    return Err(refuse(format!(
                        "{} is neither b, w nor a count",
                        quoted(&letter.to_string())
                    )));
                }
            };
            column += std::mem::take(&mut gap) + 1;
            if column <= size.into() {
                board.put(Point::new(column as u8 - 1, row), colour);
            }
        }
        if column + gap != usize::from(size) {
            return Err(refuse(format!("it has {} points, not {size}", column + gap)));
        }
    }
    Ok(board)
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let (Self { terms, stated, passes, .. }, [black, white]) = (self, self.prisoners);
        let has_prisoners = terms.rules.counts_territory() && black + white > 0;
        let fields = [
            Some(self.write_with_ko(&self.forbidden)),
            (*passes > 0).then(|| passes.to_string()),
            stated.komi.then(|| format!("komi={}", terms.komi)),
            stated.rules.then(|| format!("rules={}", terms.rules)),
            stated.handicap.then(|| format!("handicap={}", terms.handicap)),
            has_prisoners.then(|| format!("prisoners={black},{white}")),
        ];
        Vec::from_iter(fields.into_iter().flatten()).join(" ")
    }

    fn write_usual_position(&self) -> String {
        self.write_with_ko(&self.forbidden[..self.forbidden.len().min(1)])
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Place(point) => point.name(),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        if self.is_over() {
            return Err(MoveFault::Illegal("two passes have ended the game".to_owned()));
        }
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        let point = self.read_point(text.trim())?;
        self.objection(point)
            .map_or(Ok(Move::Place(point)), |reason| Err(MoveFault::Illegal(reason.to_owned())))
    }

    fn picture(&self) -> Picture {
        let size = self.size();
        let mut picture = Picture::lettered(size, size);
        picture.columns = COLUMNS.chars().take(size.into()).map(String::from).collect();
        let stars = star_points(size, if size < 15 { 5 } else { 9 }).unwrap_or_default();
        for point in self.board.points() {
            let stone = self.board.at(point).colour().map(|colour| STONES[colour as usize]);
            let drawn = picture.add_junction(self.cell(point), stone);
            drawn.shape = Shape::Crossing;
            drawn.mark = stars.contains(&point).then_some(Piece::dot('+', Rgb::BLACK));
        }
        for line in 0..size {
            picture.lines.push([0, size - 1].map(|end| picture::Cell::new(line, end)));
            picture.lines.push([0, size - 1].map(|end| picture::Cell::new(end, line)));
        }
        let (komi, counts_territory) = (self.komi_in_words(), self.rules().counts_territory());
        picture.notes.push(match self.passes {
            1 => format!("Komi {komi}; another pass ends the game"),
            2 if !counts_territory => {
                let [black, white] = self.count_without(&[]).points;
                format!("Black has {black} points, White {white} and komi {komi}")
            }
            _ => format!("Komi {komi}"),
        });
        let [black, white] = self.prisoners;
        picture.notes.extend(
            counts_territory.then(|| format!("Black has captured {black}, and White {white}")),
        );
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        match mv {
            Move::Place(point) => vec![Stroke::Put(self.cell(point))],
            Move::Pass => Vec::new(),
        }
    }
}
