//! Moves on the board: arrows for those that are proposed, and a tint for the last one.

use maud::{Markup, html};
use plywood_core::picture::Stroke;

use super::layout::Layout;
use super::svg::translate;

const ARROW: &str = "#15803d";
const REMOVAL: &str = "#d11f1f";
const TRAIL: &str = "#f5d90a";

pub fn arrows(layout: &Layout<'_>, strokes: &[Stroke], weight: f32) -> Markup {
    html! {
        g opacity=(format_args!("{:.2}", 0.3 + 0.5 * weight)) {
            @for &stroke in strokes { (mark(layout, stroke, 8.0 + 8.0 * weight)) }
        }
    }
}

/// A cross, a ring or an arrow.
fn mark(layout: &Layout<'_>, stroke: Stroke, width: f32) -> Markup {
    let [[x, y], [to_x, to_y]] = stroke.ends().map(|cell| layout.middle(cell).map(|at| at as f32));
    let (length, angle) = ((to_x - x).hypot(to_y - y), (to_y - y).atan2(to_x - x).to_degrees());
    html! {
        @if let Stroke::Take(_) = stroke {
            path d=(format_args!("M{} {}l56 56m0-56l-56 56", x - 28.0, y - 28.0))
                stroke=(REMOVAL) stroke-width=(width) stroke-linecap="round" {}
        } @else if length == 0.0 {
            circle cx=(x) cy=(y) r="34" fill="none" stroke=(ARROW) stroke-width=(width) {}
        } @else {
            path transform=(format_args!("{} rotate({angle:.1})", translate([x, y])))
                d=(arrow_outline(length, width)) fill=(ARROW) {}
        }
    }
}

/// From the origin to the right.
fn arrow_outline(length: f32, width: f32) -> String {
    let (neck, half) = (length - 2.6 * width, width / 2.0);
    format!("M14 -{half}H{neck:.0}v-{width}L{length:.0} 0L{neck:.0} {}v-{width}H14z", 3.0 * half)
}

/// A tint under each place that a move has touched.
pub fn trail(layout: &Layout<'_>, strokes: &[Stroke]) -> Markup {
    let is_touched = |cell| strokes.iter().any(|stroke| stroke.ends().contains(&cell));
    let touched = layout.picture.points.iter().filter(|point| is_touched(point.cell()));
    let (grow, round) = if layout.picture.board.is_some() { (4, 54) } else { (0, 0) };
    html! {
        @for [x, y, width, height] in touched.map(|point| layout.area(point)) {
            rect x=(x - grow) y=(y - grow) width=(width + 2 * grow) height=(height + 2 * grow)
                rx=(round) fill=(TRAIL) opacity=(if height > width { 0.22 } else { 0.5 }) {}
        }
    }
}
