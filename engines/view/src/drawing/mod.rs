//! Any game's [`Picture`] as SVG: for books, for paper, and for web pages.

mod ground;
mod marks;
mod paper;
mod pieces;

use plywood_core::picture::{Cell, Picture, Piece, Point, Stroke};

pub use paper::Paper;

/// The side of a cell, in the units of the drawing.
const CELL: i32 = 100;
/// The room for labels around the board.
const MARGIN: i32 = 56;
const NOTE_HEIGHT: i32 = 50;
/// The width at which a drawing opens, in pixels.
const PIXELS: i32 = 520;

const FONT: &str =
    r#"font-family="DejaVu Sans, Segoe UI, Helvetica, sans-serif" text-anchor="middle""#;

/// A picture, and the side from which it is seen.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    picture: &'a Picture,
    is_flipped: bool,
}

impl<'a> Drawing<'a> {
    /// The picture as the game gives it, or turned around.
    pub fn new(picture: &'a Picture, is_flipped: bool) -> Self {
        Self { picture, is_flipped: is_flipped && !picture.is_upright }
    }

    /// A file: the position and its notes on white, with `arrows` for a move.
    pub fn figure(&self, arrows: &[Stroke]) -> String {
        let [left, top, width, board_height] = self.view_box();
        let height = board_height + NOTE_HEIGHT * self.picture.notes.len() as i32;
        let note = |(line, note): (i32, &String)| {
            text([left + width / 2, top + board_height + NOTE_HEIGHT * line + 14], 30, "#222", note)
        };
        let notes: String = (0..).zip(&self.picture.notes).map(note).collect();
        let pixels = PIXELS.max(width / 3);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{pixels}" height="{}" {FONT} color="#222">
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>
{}{}{}{notes}
</svg>
"##,
            pixels * height / width,
            self.ground(),
            self.all_contents(),
            self.arrows(arrows, 1.0),
        )
    }

    /// An element for a page: the position, with `last_move` marked, and `extra` elements on top.
    ///
    /// The contents of each point are in a group whose `data-point` is its index.
    pub fn element(&self, last_move: &[Stroke], extra: &str) -> String {
        self.framed(&[&self.ground(), &self.trail(last_move), &self.all_contents(), extra].concat())
    }

    /// An element for a page: the board with nothing on it.
    pub fn empty_element(&self) -> String {
        self.framed(&self.ground())
    }

    /// An element for a page: one piece or mark alone.
    pub fn icon(piece: Piece) -> String {
        let piece = pieces::figure(piece);
        format!(r#"<svg viewBox="-50 -50 100 100" {FONT}>{piece}</svg>"#)
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: Cell) -> [i32; 2] {
        let place = |at: u8, count: usize| {
            let at = if self.is_flipped { count as i32 - 1 - i32::from(at) } else { at.into() };
            at * CELL + CELL / 2
        };
        [place(cell.column, self.picture.columns.len()), place(cell.row, self.picture.rows.len())]
    }

    /// The left, top, width and height of all that belongs to a point.
    pub fn area(&self, point: &Point) -> [i32; 4] {
        let far_end =
            Cell::new(point.column, point.stacked_row(plywood_core::picture::STACK_ROWS - 1));
        let ([x, near], [_, far]) = (self.centre(point.cell()), self.centre(far_end));
        [x - CELL / 2, near.min(far) - CELL / 2, CELL, (near - far).abs() + CELL]
    }

    fn size(&self) -> [i32; 2] {
        [self.picture.columns.len(), self.picture.rows.len()].map(|cells| cells as i32 * CELL)
    }

    fn view_box(&self) -> [i32; 4] {
        let [width, height] = self.size();
        [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN]
    }

    fn framed(&self, body: &str) -> String {
        let [left, top, width, height] = self.view_box();
        format!(r#"<svg viewBox="{left} {top} {width} {height}" {FONT}>{body}</svg>"#)
    }

    fn all_contents(&self) -> String {
        let group = |(index, point): (usize, &Point)| {
            let (contents, [x, y]) = (self.contents(point), self.centre(point.cell()));
            let group = || {
                format!(
                    "<g data-point=\"{index}\" transform=\"translate({x} {y})\">{contents}</g>\n"
                )
            };
            (!contents.is_empty()).then(group)
        };
        self.picture.points.iter().enumerate().filter_map(group).chain([self.dice()]).collect()
    }
}

/// Text centred on a place.
fn text([x, y]: [i32; 2], size: i32, colour: impl std::fmt::Display, content: &str) -> String {
    let (content, y) = (content.replace('&', "&amp;").replace('<', "&lt;"), y + size * 7 / 20);
    format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{content}</text>"#)
}
