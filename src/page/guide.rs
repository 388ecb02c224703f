//! A game's rules for players, with their pictures drawn.

use plywood_core::{Error, InputError, Setup};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::query::Query;
use crate::board::Board;
use crate::warned::Warned;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guide {
    html: String,
}

/// The first paragraph of the guide.
pub fn aim(game: &AnyGame) -> String {
    Vec::from_iter(game.primer().guide.lines().take_while(|line| !line.is_empty())).join(" ")
}

pub fn describe(query: &Query) -> Result<Warned<Guide>, Error> {
    let board = query.subject.usual_start()?;
    let mut parser = Parser::new_ext(board.game().primer().guide, Options::ENABLE_TABLES);
    let mut events = Vec::new();
    while let Some(event) = parser.next() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if &*kind == "board" => {
                let inside =
                    parser.by_ref().take_while(|event| *event != Event::End(TagEnd::CodeBlock));
                let text = inside.filter_map(|event| match event {
                    Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                events.extend(figure(board.game().about().name, &String::from_iter(text))?);
            }
            event => events.push(event),
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Ok(board.warned(Guide { html }))
}

/// See [`Primer::guide`](plywood_core::primer::Primer::guide).
fn figure(game: &str, block: &str) -> Result<[Event<'static>; 3], InputError> {
    let all = |name: &'static str| {
        block.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "))
    };
    let one = |name| all(name).next();
    let setup = Setup { variant: one("variant").map(String::from), rules: Vec::new() };
    let start = Board::with_rules(game, &setup)?;
    let start = one("position").map_or(Ok(start.clone()), |position| start.at(position))?;
    let board = start.after(one("after").unwrap_or_default())?;
    let picture = board.state().picture();
    let drawing = Drawing::new(&picture, false);
    let arrow = |mv| Ok(drawing.arrows(&board.state().strokes(mv)?, 1.0));
    let svg =
        drawing.element(&[], &all("arrow").map(arrow).collect::<Result<String, InputError>>()?);
    Ok([
        Event::Html(format!("<figure>{svg}<figcaption>").into()),
        Event::Text(one("caption").unwrap_or_default().to_owned().into()),
        Event::Html("</figcaption></figure>".into()),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_an_aim_and_rules_with_pictures() {
        for game in crate::games().into_iter().map(|about| about.game) {
            let query = format!(r#"{{"game": "{game}"}}"#).parse().unwrap();
            let Guide { html } =
                describe(&query).unwrap_or_else(|fault| panic!("{game}: {fault}")).value;
            assert!(html.contains("<figure><svg") && !html.contains("caption: "), "{game}");
            let aim = aim(Board::new(game).unwrap().game());
            assert!(aim.ends_with('.') && !aim.contains(". "), "{aim}");
        }
    }
}
