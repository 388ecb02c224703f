//! Any game's [`Picture`] as SVG: for books, for paper, and for web pages.

mod ground;
mod layout;
mod marks;
mod paper;
mod pieces;
mod svg;

use maud::{PreEscaped, html};
use plywood_core::picture::{Cell, Picture, Piece, Point, Stroke};

use layout::Layout;
pub use paper::Paper;

const NOTE_HEIGHT: i32 = 50;
/// The width at which a drawing opens, in pixels.
const PIXELS: i32 = 520;
/// Most printers leave this much of each edge blank, in millimetres.
const BORDER: f32 = 6.0;

/// A picture, and the side from which it is seen.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a>(Layout<'a>);

impl<'a> Drawing<'a> {
    /// The picture as the game gives it, or turned around.
    pub fn new(picture: &'a Picture, is_flipped: bool) -> Self {
        Self(Layout { picture, is_flipped: is_flipped && !picture.is_upright })
    }

    /// A file: the position and its notes on white, with `arrows` for a move.
    pub fn figure(&self, arrows: &[Stroke]) -> String {
        let ([left, top, width, board_height], notes) = (self.0.bounds(), &self.0.picture.notes);
        let height = board_height + NOTE_HEIGHT * notes.len() as i32;
        let body = html! {
            rect x=(left) y=(top) width=(width) height=(height) fill="white" {} "\n"
            (ground::draw(&self.0)) (pieces::draw(&self.0)) (marks::arrows(&self.0, arrows, 1.0))
            @for (line, note) in (0..).zip(notes) {
                @let y = top + board_height + NOTE_HEIGHT * line + 14;
                (svg::text([left + width / 2, y], 30, "#222", note))
            }
        };
        let pixels = PIXELS.max(width / 3);
        svg::file([left, top, width, height], [pixels, pixels * height / width], &body)
    }

    /// A file: the board with its marks and without its pieces, as large as fits on a sheet.
    pub fn sheet(&self, Paper([short, long]): Paper) -> String {
        let mut empty = self.0.picture.clone();
        empty.dice.clear();
        empty.stake = None;
        empty.points.iter_mut().for_each(|point| (point.piece, point.plight) = (None, None));
        let layout = Layout { picture: &empty, ..self.0 };
        let bounds @ [_, _, width, height] = layout.bounds();
        let [across, down] = if width > height { [long, short] } else { [short, long] };
        let body = html! {
            rect width=(across) height=(down) fill="white" {} "\n"
            svg x=(BORDER) y=(BORDER) width=(across - 2.0 * BORDER) height=(down - 2.0 * BORDER)
                viewBox=(svg::view_box(bounds)) { "\n" (ground::draw(&layout)) (pieces::draw(&layout)) }
        };
        svg::file([0.0, 0.0, across, down], [across, down].map(|side| format!("{side}mm")), &body)
    }

    /// An element for a page: the position, with `last_move` marked, and `extra` elements on top.
    ///
    /// The contents of each point are in a group whose `data-point` is its index.
    pub fn element(&self, last_move: &[Stroke], extra: &str) -> String {
        let body = html! {
            (ground::draw(&self.0)) (marks::trail(&self.0, last_move)) (pieces::draw(&self.0))
            (PreEscaped(extra))
        };
        svg::element(self.0.bounds(), &body)
    }

    /// An element for a page: the board with nothing on it.
    pub fn empty_element(&self) -> String {
        svg::element(self.0.bounds(), &ground::draw(&self.0))
    }

    /// An element for a page: one piece or mark alone.
    pub fn icon(piece: Piece) -> String {
        svg::element([-50, -50, 100, 100], &pieces::figure(piece))
    }

    /// A move as arrows, rings and crosses. `weight` is 1 for the best move, and less for others.
    pub fn arrows(&self, strokes: &[Stroke], weight: f32) -> String {
        marks::arrows(&self.0, strokes, weight).into_string()
    }

    /// The mark and the pieces of a point, around the origin. Each piece is of the class `piece`.
    pub fn contents(&self, point: &Point) -> String {
        pieces::contents(&self.0, point).into_string()
    }

    /// The width and the height of an element.
    pub fn size(&self) -> [i32; 2] {
        let [_, _, width, height] = self.0.bounds();
        [width, height]
    }

    /// The middle of a cell.
    pub fn centre(&self, cell: Cell) -> [i32; 2] {
        self.0.centre(cell)
    }

    /// The left, top, width and height of all that belongs to a point.
    pub fn area(&self, point: &Point) -> [i32; 4] {
        self.0.area(point)
    }
}
