//! Draws a game's picture as SVG.

use std::io::{self, Write};

use plywood_core::picture::{Picture, Rgb};

const CELL: usize = 48;
const MARGIN: usize = 24;

pub fn draw(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let edge = |cells: usize| MARGIN + CELL * cells;
    let middle = |cell: usize| edge(cell) + CELL / 2;
    let (width, height) = (edge(picture.columns.len()) + MARGIN, edge(picture.rows.len()) + MARGIN);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}""#
    )?;
    writeln!(
        out,
        r#"  font-family="DejaVu Sans, Segoe UI Symbol, sans-serif" font-size="13" text-anchor="middle">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for point in &picture.points {
        let (column, row, ground) = (point.column.into(), point.row.into(), point.ground);
        let (x, y) = (edge(column), edge(row));
        writeln!(out, r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{ground}"/>"#)?;
        if let Some(piece) = point.piece {
            let style = format!(
                r#"font-size="44" fill="{}" stroke="{}" paint-order="stroke" stroke-width="1.5""#,
                piece.colour,
                Rgb::BLACK
            );
            // The selector asks for the glyph as text, where it might otherwise be an emoji.
            text(
                out,
                middle(column),
                y + CELL * 5 / 6,
                &style,
                &format!("{}\u{FE0E}", piece.glyph),
            )?;
        }
    }
    for (column, label) in picture.columns.iter().enumerate() {
        text(out, middle(column), height - MARGIN / 3, "", label)?;
    }
    for (row, label) in picture.rows.iter().enumerate() {
        text(out, MARGIN / 2, middle(row) + 5, "", label)?;
    }
    writeln!(out, "</svg>")
}

fn text(out: &mut dyn Write, x: usize, y: usize, style: &str, content: &str) -> io::Result<()> {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    writeln!(out, r#"<text x="{x}" y="{y}" {style}>{content}</text>"#)
}
