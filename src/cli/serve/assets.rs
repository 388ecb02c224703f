//! The page's files and the games' rules, all inside the binary.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use super::query::Query;
use super::refusal::Answer;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed!(
    "index.html",
    "style.css",
    "icon.svg",
    "main.js",
    "api.js",
    "dom.js",
    "session.js",
    "board.js",
    "moves.js",
    "play.js",
    "analysis.js",
    "review.js",
    "editor.js",
    "puzzle.js",
    "solid.js",
    "setup.js"
);

pub fn file(path: &str) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, contents) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(([(header::CONTENT_TYPE, kind)], contents).into_response())
}

/// The game's README, less its pictures and links, which lead to files that are not here.
pub fn rules(query: &Query) -> Answer {
    let readme = plywood::find_game(&query.game)?.readme();
    let mut is_in_picture = false;
    let events = Parser::new_ext(readme, Options::ENABLE_TABLES).filter(|event| {
        match event {
            Event::Start(Tag::Image { .. }) => is_in_picture = true,
            Event::End(TagEnd::Image) => is_in_picture = false,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {}
            Event::Html(_) | Event::InlineHtml(_) => {}
            _ => return !is_in_picture,
        }
        false
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    Ok(json!({ "html": html }))
}
