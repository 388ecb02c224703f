//! Draws any game's picture with characters.

use anstyle::{Color, Style};
use plywood_core::picture::{Cell, Picture, Point, Rgb, STACK_ROWS, Shape, Stroke};

const LINE: Rgb = Rgb(84, 62, 36);
const TRAIL: Rgb = Rgb(196, 200, 84);

/// By the directions in which lines leave a place: 1 up, 2 down, 4 left and 8 right.
const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// How a board is shown.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    pub has_colour: bool,
    pub is_flipped: bool,
    pub last_move: &'a [Stroke],
}

#[derive(Clone, Copy, PartialEq)]
struct Ink {
    letter: char,
    colour: Option<Rgb>,
    ground: Option<Rgb>,
    joint: usize,
}

struct Canvas<'a> {
    picture: &'a Picture,
    look: Look<'a>,
    /// The characters from one column to the next, and the lines from one row to the next.
    pitch: [usize; 2],
    lines: Vec<Vec<Ink>>,
}

/// The board with its labels, and its notes below.
pub fn draw(picture: &Picture, mut look: Look<'_>) -> String {
    look.is_flipped &= !picture.is_upright;
    let has_diagonals = picture.lines.iter().any(|[a, b]| a.column != b.column && a.row != b.row);
    let pitch = if has_diagonals { [4, 2] } else { [3, 1] };
    let blank = Ink { letter: ' ', colour: Some(LINE), ground: picture.board, joint: 0 };
    let width = picture.columns.len().saturating_sub(1) * pitch[0] + 3;
    let lines = vec![vec![blank; width]; picture.rows.len().saturating_sub(1) * pitch[1] + 1];
    let mut canvas = Canvas { picture, look, pitch, lines };
    if look.has_colour || picture.points.iter().all(|point| point.shape != Shape::Crossing) {
        picture.lines.iter().for_each(|&ends| canvas.rule(ends));
    }
    picture.points.iter().for_each(|point| canvas.point(point));
    let dice = picture.dice.iter().map(|pips| format!(" {pips}")).collect::<String>();
    let dice = (!dice.is_empty()).then(|| format!("Dice:{dice}"));
    let lines = canvas.labelled().into_iter().chain(dice).chain(picture.notes.iter().cloned());
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}

impl Canvas<'_> {
    /// The character in the middle of a cell, and its line.
    fn place(&self, cell: Cell) -> [usize; 2] {
        let turn = |at: u8, count: usize| {
            if self.look.is_flipped { count - 1 - usize::from(at) } else { at.into() }
        };
        let (column, row) = (
            turn(cell.column, self.picture.columns.len()),
            turn(cell.row, self.picture.rows.len()),
        );
        [column * self.pitch[0] + 1, row * self.pitch[1]]
    }

    fn rule(&mut self, ends: [Cell; 2]) {
        let mut ends = ends.map(|cell| self.place(cell));
        ends.sort_unstable_by_key(|&[x, y]| (y, x));
        let [[x, y], [to_x, to_y]] = ends;
        let mut join = |x: usize, y: usize, joint| {
            let ink = &mut self.lines[y][x];
            ink.joint |= joint;
            let plain = if ink.joint < 4 { '|' } else { '-' };
            ink.letter = if self.look.has_colour { JOINTS[ink.joint] } else { plain };
        };
        if y == to_y {
            (x..to_x).for_each(|x| {
                [(x, 8), (x + 1, 4)].into_iter().for_each(|(x, joint)| join(x, y, joint))
            });
        } else if x == to_x {
            (y..to_y).for_each(|y| {
                [(y, 2), (y + 1, 1)].into_iter().for_each(|(y, joint)| join(x, y, joint))
            });
        } else {
            for step in 1..to_y - y {
                let across = step * x.abs_diff(to_x) / (to_y - y);
                let (x, slant) = if to_x > x { (x + across, '\\') } else { (x - across, '/') };
                let letter = &mut self.lines[y + step][x].letter;
                *letter =
                    if ['/', '\\'].contains(letter) && *letter != slant { 'X' } else { slant };
            }
        }
    }

    fn point(&mut self, point: &Point) {
        let is_stack = matches!(point.shape, Shape::Spike | Shape::Tray);
        let (rows, has_colour) = (if is_stack { STACK_ROWS } else { 1 }, self.look.has_colour);
        let is_touched =
            self.look.last_move.iter().any(|stroke| stroke.ends().contains(&point.cell()));
        for height in 0..rows {
            let [x, y] = self.place(Cell::new(point.column, point.stacked_row(height)));
            let [left, middle, right] = &mut self.lines[y][x - 1..=x + 1] else { continue };
            let shown =
                point.piece.filter(|_| height < point.count).or(point.mark.filter(|_| height == 0));
            middle.letter = match (shown, point.shape) {
                (Some(piece), _) => {
                    if has_colour {
                        piece.glyph
                    } else {
                        piece.letter
                    }
                }
                (None, Shape::Tray) => ' ',
                (None, _) if !has_colour => '.',
                (None, Shape::Junction) => '·',
                (None, _) => middle.letter,
            };
            middle.colour = shown.map_or(middle.colour, |piece| Some(piece.colour));
            if height + 1 == rows && point.count > rows {
                let digit = |digit: u8| char::from(b'0' + digit % 10);
                middle.letter = digit(point.count);
                if point.count >= 10 {
                    *left = Ink { letter: digit(point.count / 10), ..*middle };
                }
            }
            for (side, other) in [&mut *right, &mut *left].into_iter().zip(&point.others) {
                (side.letter, side.colour) =
                    (if has_colour { other.glyph } else { other.letter }, Some(other.colour));
            }
            if is_touched && !has_colour && height == 0 && point.others.is_empty() {
                (left.letter, right.letter) = ('[', ']');
            }
            let ground = if is_touched && height == 0 { TRAIL } else { point.ground };
            [left, middle, right].into_iter().for_each(|ink| ink.ground = Some(ground));
        }
    }

    fn labelled(&self) -> Vec<String> {
        let picture = self.picture;
        let margin = picture.rows.iter().map(String::len).max().unwrap_or(0);
        let mut beside = vec![""; self.lines.len()];
        for (row, label) in (0..).zip(&picture.rows) {
            beside[self.place(Cell::new(0, row))[1]] = label;
        }
        let along = |labels: &[String]| {
            let mut labels: Vec<_> = labels.iter().map(|label| format!("{label:^3}")).collect();
            if self.look.is_flipped {
                labels.reverse();
            }
            let labels = labels.join(&" ".repeat(self.pitch[0] - 3));
            (!labels.trim().is_empty()).then(|| format!("{:margin$} {labels}", ""))
        };
        let [mut above, mut below] = [along(&picture.upper_columns), along(&picture.columns)];
        if self.look.is_flipped && above.is_some() {
            std::mem::swap(&mut above, &mut below);
        }
        let line = |(y, label): (usize, &str)| {
            format!("{label:>margin$} {}   {}", self.paint(&self.lines[y]), self.key(y))
        };
        above.into_iter().chain(beside.into_iter().enumerate().map(line)).chain(below).collect()
    }

    /// The names of the squares in a line, for a second board beside one without coordinates.
    fn key(&self, line: usize) -> String {
        let mut names = vec![""; self.picture.columns.len()];
        for point in self.picture.points.iter().filter(|point| point.shape == Shape::Square) {
            if let ([x, y], Some(label)) = (self.place(point.cell()), &point.label)
                && y == line
            {
                names[x / self.pitch[0]] = label;
            }
        }
        names.iter().map(|name| format!("{name:>3}")).collect()
    }

    fn paint(&self, line: &[Ink]) -> String {
        let colour = |Rgb(red, green, blue)| Color::from((red, green, blue));
        let paint = |run: &[Ink]| {
            let letters: String = run.iter().map(|ink| ink.letter).collect();
            let style = Style::new()
                .fg_color(run[0].colour.map(colour))
                .bg_color(run[0].ground.map(colour));
            if self.look.has_colour { format!("{style}{letters}{style:#}") } else { letters }
        };
        line.chunk_by(|a, b| (a.colour, a.ground) == (b.colour, b.ground)).map(paint).collect()
    }
}
