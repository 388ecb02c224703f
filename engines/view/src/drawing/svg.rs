//! The elements that every drawing needs.

use std::fmt::Display;

use maud::{Markup, html};

const FONT: &str = "DejaVu Sans, Segoe UI, Helvetica, sans-serif";

/// A whole file. The seal of `plywood_core::files` knows it by its first tag and its last line.
pub fn file(view: [impl Display; 4], [width, height]: [impl Display; 2], body: &Markup) -> String {
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(view_box(view)) width=(width) height=(height)
            font-family=(FONT) text-anchor="middle" color="#222" { "\n" (body) "\n" }
        "\n"
    };
    file.into_string()
}

/// An element for a page.
pub fn element(view: [i32; 4], body: &Markup) -> String {
    html! { svg viewBox=(view_box(view)) font-family=(FONT) text-anchor="middle" { (body) } }
        .into_string()
}

pub fn view_box(view: [impl Display; 4]) -> String {
    view.map(|number| number.to_string()).join(" ")
}

pub fn translate([x, y]: [impl Display; 2]) -> String {
    format!("translate({x} {y})")
}

/// Text centred on a place.
pub fn text([x, y]: [i32; 2], size: i32, colour: impl Display, content: &str) -> Markup {
    html! { text x=(x) y=(y + size * 7 / 20) font-size=(size) fill=(colour) { (content) } }
}
