//! Moves on the board: arrows for those that are proposed, and a tint for the last one.

use plywood_core::picture::{Cell, Stroke};

use super::Drawing;

const ARROW: &str = "#15803d";
const REMOVAL: &str = "#d11f1f";
const TRAIL: &str = "#f5d90a";

impl Drawing<'_> {
    /// A move as arrows, rings and crosses. `weight` is 1 for the best move, and less for others.
    pub fn arrows(&self, strokes: &[Stroke], weight: f32) -> String {
        let width = 8.0 + 8.0 * weight;
        let draw = |&stroke: &Stroke| {
            let [[x, y], [to_x, to_y]] =
                stroke.ends().map(|cell| self.middle(cell).map(|at| at as f32));
            let length = (to_x - x).hypot(to_y - y);
            match stroke {
                Stroke::Take(_) => format!(
                    r#"<path d="M{} {}l56 56m0-56l-56 56" stroke="{REMOVAL}" stroke-width="{width}" stroke-linecap="round"/>"#,
                    x - 28.0,
                    y - 28.0
                ),
                _ if length == 0.0 => format!(
                    r#"<circle cx="{x}" cy="{y}" r="34" fill="none" stroke="{ARROW}" stroke-width="{width}"/>"#
                ),
                _ => {
                    let (angle, neck, half) = (
                        (to_y - y).atan2(to_x - x).to_degrees(),
                        length - 2.6 * width,
                        width / 2.0,
                    );
                    format!(
                        r#"<path transform="translate({x} {y}) rotate({angle:.1})" d="M14 -{half}H{neck:.0}v-{width}L{length:.0} 0L{neck:.0} {}v-{width}H14z" fill="{ARROW}"/>"#,
                        3.0 * half
                    )
                }
            }
        };
        let drawn: String = strokes.iter().map(draw).collect();
        format!(r#"<g opacity="{:.2}">{drawn}</g>"#, 0.3 + 0.5 * weight)
    }

    /// A tint under each place that a move has touched.
    pub fn trail(&self, strokes: &[Stroke]) -> String {
        let is_touched = |cell| strokes.iter().any(|stroke| stroke.ends().contains(&cell));
        let touched = self.picture.points.iter().filter(|point| is_touched(point.cell()));
        let tint = |point: &plywood_core::picture::Point| {
            let [x, y, width, height] = self.area(point);
            let opacity = if height > width { 0.22 } else { 0.5 };
            let (grow, round) = if self.picture.board.is_some() { (4, 54) } else { (0, 0) };
            format!(
                r#"<rect x="{}" y="{}" width="{}" height="{}" rx="{round}" fill="{TRAIL}" opacity="{opacity}"/>"#,
                x - grow,
                y - grow,
                width + 2 * grow,
                height + 2 * grow
            )
        };
        touched.map(tint).collect()
    }

    /// The middle of the point in a cell, which for a stack lies some rows from it.
    fn middle(&self, cell: Cell) -> [i32; 2] {
        let area = self
            .picture
            .points
            .iter()
            .find(|point| point.cell() == cell)
            .map(|point| self.area(point));
        area.map_or_else(
            || self.centre(cell),
            |[x, y, width, height]| [x + width / 2, y + height / 2],
        )
    }
}
