//! What lies on the board: marks, pieces, stacks and dice.

use maud::{Markup, html};
use plywood_core::picture::{Cell, Figure, Piece, Plight, Point, Rgb, STACK_ROWS, Shape, Stake};

use super::layout::Layout;
use super::svg::{text, translate};

const CROWN: &str = "M-21 15l-4-28 14 11 11-18 11 18 14-11-4 28z";
const OUTLINE: &str = "#15110e";

/// The contents of every point, and the dice.
pub fn draw(layout: &Layout<'_>) -> Markup {
    let [width, height] = layout.size();
    html! {
        @for (index, point) in layout.picture.points.iter().enumerate() {
            @let contents = contents(layout, point);
            @if !contents.0.is_empty() {
                g data-point=(index) transform=(translate(layout.centre(point.cell()))) { (contents) } "\n"
            }
        }
        @for (place, &pips) in (0..).zip(&layout.picture.dice) {
            (die([width * 2 / 3 + 100 * place, height / 2], pips))
        }
        @if let Some(Stake { value, cell }) = layout.picture.stake {
            g.stake transform=(translate(layout.centre(cell))) {
                (block("#f3dfa2"))
                (text([0, 0], if value < 100 { 46 } else { 28 }, "#222", &value.to_string()))
            }
        }
    }
}

/// The mark and the pieces of a point, around the origin.
pub fn contents(layout: &Layout<'_>, point: &Point) -> Markup {
    let spread = point.others.len() as i32;
    html! {
        @if point.plight == Some(Plight::Check) { circle.check r="46" fill="#e0261c" opacity=".7" {} }
        @if let (Some(Plight::Dead), Some(piece)) = (point.plight, point.piece) {
            g.dead opacity=".45" { (stack(layout, point, piece)) }
        }
        @if let Some(mark) = point.mark { (figure(mark)) }
        @if let Some(piece) = point.piece.filter(|_| point.plight != Some(Plight::Dead)) {
            @for (place, &other) in point.others.iter().enumerate().rev() {
                (placed(&figure(other), [20 * (place as i32 + 1) - 10 * spread, 6], 0.85))
            }
            (stack(layout, point, piece))
        }
    }
}

/// As many of the pieces as have room. If there are more, the top one bears their number.
fn stack(layout: &Layout<'_>, point: &Point, piece: Piece) -> Markup {
    let is_stack = matches!(point.shape, Shape::Spike | Shape::Tray);
    let shown = point.count.clamp(1, if is_stack { STACK_ROWS } else { 1 });
    let scale = if matches!(point.shape, Shape::Square | Shape::Junction) { 1.0 } else { 1.16 };
    let y = |row| layout.centre(Cell::new(0, row))[1];
    html! {
        @for height in 0..shown {
            @let drawn = html! {
                (figure(piece))
                @if height + 1 == shown && point.count > shown {
                    (text([0, 0], 44, contrast(piece.colour), &point.count.to_string()))
                }
            };
            @match point.others.len() as i32 {
                0 => (placed(&drawn, [0, y(point.stacked_row(height)) - y(point.row)], scale)),
                spread => (placed(&drawn, [-10 * spread, 6], 0.85)),
            }
        }
    }
}

fn placed(piece: &Markup, place: [i32; 2], scale: f32) -> Markup {
    html! { g transform=(format_args!("{} scale({scale})", translate(place))) { g.piece { (piece) } } }
}

fn block(colour: &str) -> Markup {
    html! { rect x="-40" y="-40" width="80" height="80" rx="14" fill=(colour) stroke="#222" stroke-width="3" {} }
}

fn die(place: [i32; 2], pips: u8) -> Markup {
    const PAIRS: [[[i32; 2]; 2]; 3] = [[[-1, 1], [1, -1]], [[-1, -1], [1, 1]], [[-1, 0], [1, 0]]];
    let paired = PAIRS.into_iter().take(usize::from(pips) / 2).flatten();
    html! {
        g.die transform=(translate(place)) {
            (block("#fffdf4"))
            @for [x, y] in paired.chain((pips % 2 == 1).then_some([0, 0])) {
                circle cx=(21 * x) cy=(21 * y) r="8" fill="#222" {}
            }
        }
    }
}

fn contrast(Rgb(red, green, blue): Rgb) -> Rgb {
    if u32::from(red) + 2 * u32::from(green) + u32::from(blue) < 360 {
        Rgb(235, 230, 220)
    } else {
        Rgb(30, 26, 22)
    }
}

/// A piece around the origin.
pub fn figure(Piece { glyph, colour, figure, .. }: Piece) -> Markup {
    // Pure black hides its own outline.
    let fill = if colour == Rgb::BLACK { Rgb(52, 48, 46) } else { colour };
    let disc = html! { circle r="40" fill=(fill) stroke=(OUTLINE) stroke-width="3" stroke-linejoin="round" {} };
    html! {
        @match figure {
            Figure::Disc => {
                (disc) circle r="29" fill="none" stroke=(contrast(colour)) stroke-opacity=".2" stroke-width="3" {}
            },
            Figure::Crowned => { (disc) path d=(CROWN) fill=(contrast(colour)) {} },
            Figure::Dot => circle r="10" fill=(colour) {},
            Figure::Outline("") => {},
            Figure::Outline(outline) => {
                path transform="translate(-50 -50)" d=(outline)
                    fill=(fill) stroke=(OUTLINE) stroke-width="3" stroke-linejoin="round" {}
            },
            // The selector asks for the glyph as text, where it might otherwise be an emoji.
            _ => (text([0, 0], 70, colour, &format!("{glyph}\u{FE0E}"))),
        }
    }
}
