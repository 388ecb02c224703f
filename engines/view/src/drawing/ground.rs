//! What stays the same all through a game: squares, lines, spikes and labels.

use plywood_core::picture::{Cell, Point, Shape};

use super::{CELL, Drawing, MARGIN, text};

const INK: &str = "#33261a";

impl Drawing<'_> {
    pub(super) fn ground(&self) -> String {
        let ([width, height], picture) = (self.size(), self.picture);
        let mut parts = Vec::new();
        parts.extend(picture.board.map(|colour| {
            format!(
                r#"<rect x="-6" y="-6" width="{}" height="{}" rx="14" fill="{colour}"/>"#,
                width + 12,
                height + 12
            )
        }));
        let (squares, others): (Vec<_>, Vec<_>) =
            picture.points.iter().partition(|point| point.shape == Shape::Square);
        // Without coordinates the squares are stickers, which need a frame.
        let has_labels = picture.columns.iter().any(|label| !label.is_empty());
        let (opacity, edge) = if has_labels { (0.16, 2) } else { (1.0, 7) };
        parts.push(format!(
            r#"<g stroke="black" stroke-opacity="{opacity}" stroke-width="{edge}">"#
        ));
        parts.extend(squares.into_iter().map(|point| self.point(point)));
        parts.push("</g>".to_owned());
        let line = |ends: &[Cell; 2]| {
            let [[x1, y1], [x2, y2]] = ends.map(|cell| self.centre(cell));
            format!("M{x1} {y1}L{x2} {y2}")
        };
        let lines: String = picture.lines.iter().map(line).collect();
        if !lines.is_empty() {
            parts.push(format!(
                r#"<path d="{lines}" stroke="{INK}" stroke-width="4" stroke-linecap="round"/>"#
            ));
        }
        parts.extend(others.into_iter().map(|point| self.point(point)));
        parts.extend(self.labels());
        parts.join("\n") + "\n"
    }

    fn point(&self, point: &Point) -> String {
        let ([x, y], [left, top, width, height], colour) =
            (self.centre(point.cell()), self.area(point), point.ground);
        let shape = match point.shape {
            Shape::Junction => format!(r#"<circle cx="{x}" cy="{y}" r="11" fill="{INK}"/>"#),
            Shape::Crossing => String::new(),
            Shape::Spike => {
                let (base, tip) =
                    if y < top + CELL { (top, top + height) } else { (top + height, top) };
                format!(
                    r#"<path d="M{} {base}h{}L{x} {tip}z" fill="{colour}"/>"#,
                    left + 3,
                    width - 6
                )
            }
            _ => format!(
                r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{colour}"/>"#
            ),
        };
        let label = point.label.as_ref().filter(|_| point.shape == Shape::Square);
        shape
            + &label.map_or_else(String::new, |label| {
                text([left + 15, top + 12], 19, "#fff\" stroke=\"none", label)
            })
    }

    fn labels(&self) -> Vec<String> {
        let ([_, height], picture) = (self.size(), self.picture);
        let size = 26 + picture.columns.len().saturating_sub(8).min(12) as i32;
        let mut edges = [-MARGIN / 2 - 3, height + MARGIN / 2 + 3];
        if self.is_flipped && !picture.upper_columns.is_empty() {
            edges.reverse();
        }
        let mut labels = Vec::new();
        for (y, columns) in edges.into_iter().zip([&picture.upper_columns, &picture.columns]) {
            labels.extend(
                (0..)
                    .zip(columns)
                    .map(|(at, label)| ([self.centre(Cell::new(at, 0))[0], y], label)),
            );
        }
        let beside = |(at, label)| ([-MARGIN / 2 - 3, self.centre(Cell::new(0, at))[1]], label);
        labels.extend((0..).zip(&picture.rows).map(beside));
        let written = labels.into_iter().filter(|(_, label)| !label.is_empty());
        written.map(|(place, label)| text(place, size, "currentColor", label)).collect()
    }
}
