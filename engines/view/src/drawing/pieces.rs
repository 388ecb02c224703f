//! What lies on the board: marks, pieces, stacks and dice.

use plywood_core::picture::{Cell, Figure, Piece, Point, Rgb, STACK_ROWS, Shape};

use super::{Drawing, text};

const CROWN: &str = "M-21 15l-4-28 14 11 11-18 11 18 14-11-4 28z";

impl Drawing<'_> {
    /// The mark and the pieces of a point, around the origin. Each piece is of the class `piece`.
    pub fn contents(&self, point: &Point) -> String {
        let mut parts: Vec<_> = point.mark.map(figure).into_iter().collect();
        let Some(piece) = point.piece else { return parts.concat() };
        let placed = |piece: String, [x, y]: [i32; 2], scale: f32| {
            format!(
                r#"<g transform="translate({x} {y}) scale({scale})"><g class="piece">{piece}</g></g>"#
            )
        };
        let is_stack = matches!(point.shape, Shape::Spike | Shape::Tray);
        let shown = point.count.clamp(1, if is_stack { STACK_ROWS } else { 1 });
        let spread = point.others.len() as i32;
        for (place, &other) in point.others.iter().enumerate().rev() {
            parts.push(placed(figure(other), [20 * (place as i32 + 1) - 10 * spread, 6], 0.85));
        }
        for height in 0..shown {
            let rows = [point.stacked_row(height), point.row];
            let [y, base] = rows.map(|row| self.centre(Cell::new(0, row))[1]);
            let mut drawn = figure(piece);
            if height + 1 == shown && point.count > shown {
                drawn += &text([0, 0], 44, contrast(piece.colour), &point.count.to_string());
            }
            parts.push(match spread {
                0 => placed(
                    drawn,
                    [0, y - base],
                    if point.shape == Shape::Square || point.shape == Shape::Junction {
                        1.0
                    } else {
                        1.16
                    },
                ),
                _ => placed(drawn, [-10 * spread, 6], 0.85),
            });
        }
        parts.concat()
    }

    pub(super) fn dice(&self) -> String {
        const PIPS: [&[[i32; 2]]; 3] =
            [&[[-1, 1], [1, -1]], &[[-1, -1], [1, 1]], &[[-1, 0], [1, 0]]];
        let [width, height] = self.size();
        let die = |(place, &pips): (i32, &u8)| {
            let pairs = PIPS.iter().take(usize::from(pips) / 2).copied().flatten();
            let pip = |[x, y]: &[i32; 2]| {
                format!(r##"<circle cx="{}" cy="{}" r="8" fill="#222"/>"##, 21 * x, 21 * y)
            };
            let pips: String = pairs.chain((pips % 2 == 1).then_some(&[0, 0])).map(pip).collect();
            format!(
                r##"<g class="die" transform="translate({} {})"><rect x="-40" y="-40" width="80" height="80" rx="14" fill="#fffdf4" stroke="#222" stroke-width="3"/>{pips}</g>"##,
                width * 2 / 3 + 100 * place,
                height / 2
            )
        };
        (0..).zip(&self.picture.dice).map(die).collect()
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
pub(super) fn figure(Piece { glyph, colour, figure, .. }: Piece) -> String {
    // Pure black hides its own outline.
    let fill = if colour == Rgb::BLACK { Rgb(52, 48, 46) } else { colour };
    let paint =
        format!(r##"fill="{fill}" stroke="#15110e" stroke-width="3" stroke-linejoin="round""##);
    let (disc, inlay) = (format!(r#"<circle r="40" {paint}/>"#), contrast(colour));
    match figure {
        Figure::Disc => format!(
            r#"{disc}<circle r="29" fill="none" stroke="{inlay}" stroke-opacity=".2" stroke-width="3"/>"#
        ),
        Figure::Crowned => format!(r#"{disc}<path d="{CROWN}" fill="{inlay}"/>"#),
        Figure::Dot => format!(r#"<circle r="10" fill="{colour}"/>"#),
        Figure::Outline("") => String::new(),
        Figure::Outline(path) => {
            format!(r#"<path transform="translate(-50 -50)" d="{path}" {paint}/>"#)
        }
        // The selector asks for the glyph as text, where it might otherwise be an emoji.
        _ => text([0, 0], 70, colour, &format!("{glyph}\u{FE0E}")),
    }
}
