//! A game's rules, for a page to show.

use plywood_core::Error;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::query::Query;
use super::reply::json;
use crate::games::find_game;
use crate::warned::Warned;

#[derive(serde::Serialize)]
struct Readme {
    html: String,
}

/// The game's README, less its pictures and links, which lead to files that are not here.
pub fn as_html(query: &Query) -> Result<String, Error> {
    let readme = find_game(&query.subject.game)?.readme();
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
    json(&Warned { value: Readme { html }, warnings: Vec::new() })
}
