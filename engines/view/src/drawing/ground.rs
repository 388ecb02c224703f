//! What stays the same all through a game: squares, lines, spikes and labels.

use maud::{Markup, html};
use plywood_core::picture::{Cell, Point, Shape};

use super::layout::{CELL, Layout, MARGIN};
use super::svg::text;

const INK: &str = "#33261a";

pub fn draw(layout: &Layout<'_>) -> Markup {
    let ([width, height], picture) = (layout.size(), layout.picture);
    let (squares, others): (Vec<_>, Vec<_>) =
        picture.points.iter().partition(|point| point.shape == Shape::Square);
    // Without coordinates the squares are stickers, which need a frame.
    let has_labels = picture.columns.iter().any(|label| !label.is_empty());
    let (opacity, edge) = if has_labels { (0.16, 2) } else { (1.0, 7) };
    let line = |ends: &[Cell; 2]| {
        let [[x1, y1], [x2, y2]] = ends.map(|cell| layout.centre(cell));
        format!("M{x1} {y1}L{x2} {y2}")
    };
    let lines: String = picture.lines.iter().map(line).collect();
    html! {
        @if let Some(colour) = picture.board {
            rect x="-6" y="-6" width=(width + 12) height=(height + 12) rx="14" fill=(colour) {} "\n"
        }
        g stroke="black" stroke-opacity=(opacity) stroke-width=(edge) {
            "\n" @for square in squares { (point(layout, square)) "\n" }
        }
        "\n"
        @if !lines.is_empty() {
            path d=(lines) stroke=(INK) stroke-width="4" stroke-linecap="round" {} "\n"
        }
        @for other in others { (point(layout, other)) "\n" }
        (labels(layout))
    }
}

fn point(layout: &Layout<'_>, point: &Point) -> Markup {
    let ([x, y], [left, top, width, height]) = (layout.centre(point.cell()), layout.area(point));
    let (base, tip) = if y < top + CELL { (top, top + height) } else { (top + height, top) };
    html! {
        @match point.shape {
            Shape::Junction => circle cx=(x) cy=(y) r="11" fill=(INK) {},
            Shape::Crossing => {},
            Shape::Spike => {
                path d=(format_args!("M{} {base}h{}L{x} {tip}z", left + 3, width - 6)) fill=(point.ground) {}
            },
            _ => rect x=(left) y=(top) width=(width) height=(height) fill=(point.ground) {},
        }
        @if let (Shape::Square, Some(label)) = (point.shape, &point.label) {
            g stroke="none" { (text([left + 15, top + 12], 19, "#fff", label)) }
        }
    }
}

fn labels(layout: &Layout<'_>) -> Markup {
    let ([_, height], picture) = (layout.size(), layout.picture);
    let size = 26 + picture.columns.len().saturating_sub(8).min(12) as i32;
    let mut edges = [-MARGIN / 2 - 3, height + MARGIN / 2 + 3];
    if layout.is_flipped && !picture.upper_columns.is_empty() {
        edges.reverse();
    }
    let mut labels = Vec::new();
    for (y, columns) in edges.into_iter().zip([&picture.upper_columns, &picture.columns]) {
        let along = |(at, label)| ([layout.centre(Cell::new(at, 0))[0], y], label);
        labels.extend((0..).zip(columns).map(along));
    }
    let beside = |(at, label)| ([-MARGIN / 2 - 3, layout.centre(Cell::new(0, at))[1]], label);
    labels.extend((0..).zip(&picture.rows).map(beside));
    labels.retain(|(_, label)| !label.is_empty());
    html! { @for (place, label) in labels { (text(place, size, "currentColor", label)) "\n" } }
}
