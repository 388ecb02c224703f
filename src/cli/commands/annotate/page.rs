//! Reviews as one page, which needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plywood_core::InputError;
use plywood_core::record::{Note, Record};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use plywood_view::review::{Habits, Judged, Rating, Review, Totals};

use super::summary;

/// Later games are packed, and drawn only once they are opened.
const OPEN_GAMES: usize = 5;
const COMPRESSION_LEVEL: u8 = 6;

/// The page needs no closing tags, so it is whole after any game.
pub fn head() -> String {
    html! {
        (DOCTYPE)
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        title { "Game review" }
        style { (PreEscaped(include_str!("page.css"))) }
        script { (PreEscaped(include_str!("page.js"))) }
    }
    .into_string()
}

/// One game of the page.
pub struct Game {
    title: String,
    /// What is shown of it while it is closed.
    glance: String,
    body: String,
}

impl Game {
    pub fn new(game: &AnyGame, record: &Record, review: &Review) -> Result<Self, InputError> {
        let mut review = review.clone();
        for player in &mut review.players {
            player.name = player.name.as_deref().map(without_settings);
        }
        let accuracies = Vec::from_iter(review.players.iter().map(summary::accuracy)).join(" – ");
        let glance = [Some(accuracies), summary::opening(&review), record.date.clone()];
        let glance = Vec::from_iter(glance.into_iter().flatten()).join(" · ");
        Ok(Self {
            title: summary::title(record, &review),
            glance,
            body: body(game, record, &review)?.0,
        })
    }

    /// As the game with this index.
    pub fn section(&self, index: usize) -> String {
        let section = if index < OPEN_GAMES {
            html! { section { h2 { (self.title) } (PreEscaped(&self.body)) } }
        } else {
            let packed =
                miniz_oxide::deflate::compress_to_vec_zlib(self.body.as_bytes(), COMPRESSION_LEVEL);
            html! {
                section.packed {
                    details data-packed=(BASE64_STANDARD.encode(packed)) {
                        summary { b { (index + 1) ". " (self.title) } " " span.faint { (self.glance) } }
                        noscript { "This game needs JavaScript." }
                    }
                }
            }
        };
        section.into_string() + "\n"
    }
}

fn body(game: &AnyGame, record: &Record, review: &Review) -> Result<Markup, InputError> {
    let opening = summary::opening(review);
    let details = [&record.event, &record.date, &opening, &record.remark].into_iter().flatten();
    Ok(html! {
        p.faint { (details.map(|text| without_settings(text)).collect::<Vec<_>>().join(" · ")) }
        @for warning in &record.warnings { p.warning { "Warning: " (warning) } }
        table {
            tr { th {} th { "Accuracy" } th { "Inaccuracies" } th { "Mistakes" } th { "Blunders" } }
            @for player in &review.players {
                tr {
                    td { (summary::name(player)) } td { (summary::accuracy(player)) }
                    td { (player.inaccuracies) } td { (player.mistakes) } td { (player.blunders) }
                }
            }
        }
        (ratings(review.players.iter().filter_map(|it| Some((summary::name(it), it.rating?))).collect()))
        (PreEscaped(review.graph(game)))
        p.moves { (notes(&record.preface)) (moves(record, review)) }
        .boards { @for board in boards(game, record, review)? { (board) } }
    })
}

/// One player's errors over all games.
pub fn habits(habits: &Habits) -> String {
    let section = html! {
        section.totals {
            h2 { (without_settings(&summary::title_of_habits(habits))) }
            p { (habits.advice().unwrap_or_default()) }
            table {
                @for rows in summary::tables_of_habits(habits) {
                    tr { @for title in &rows[0] { th { (title) } } }
                    @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } }
                }
            }
        }
    };
    section.into_string() + "\n"
}

/// Each player's rating over several games.
pub fn totals(name: &str, totals: &Totals) -> String {
    let players = totals.players.iter().map(|total| (without_settings(&total.name), total.rating));
    let section = html! {
        section.totals { h2 { (summary::title_of_totals(name, totals)) } (ratings(players.collect())) }
    };
    section.into_string() + "\n"
}

fn ratings(players: Vec<(String, Rating)>) -> Markup {
    html! {
        @if !players.is_empty() {
            table {
                tr { th {} @for title in ["PR", "Checkers", "Cube", "Error rate", "Luck"] { th { (title) } } }
                @for (name, rating) in players {
                    tr { td { (name) } @for figure in rating.figures() { td { (figure) } } }
                }
            }
        }
    }
}

/// A page is made to be shared, and a tournament may name a bot by its command or options.
fn without_settings(text: &str) -> String {
    let is_private = |start: &str| {
        let key = start.rsplit([':', ',']).next().unwrap_or_default().trim().to_ascii_lowercase();
        let option = key.strip_prefix("option.");
        key == "cmd"
            || option.is_some_and(|option| !["level", "tables", "variety"].contains(&option))
    };
    match text.match_indices('=').find(|&(at, _)| is_private(&text[..at])) {
        Some((at, _)) => format!("{}=…", &text[..at]),
        None => text.to_owned(),
    }
}

/// The games of the file that are not on the page, and why.
pub fn left_out(faults: &[InputError]) -> String {
    let section = html! {
        section {
            h2 { "Games that could not be read" }
            @for fault in faults { p.warning { (fault) } }
        }
    };
    section.into_string() + "\n"
}

fn moves(record: &Record, review: &Review) -> Markup {
    let mut judged = review.moves.iter().peekable();
    html! {
        @for (ply, recorded) in (1..).zip(&record.moves) {
            @match judged.next_if(|judged| judged.ply == ply) {
                Some(judged) => span class=[judged.grade.map(|grade| grade.name())] title=(judged.score) {
                    (if judged.text.contains("...") { judged.played.display() } else { &judged.text })
                    (judged.grade.map_or("", |grade| grade.sign()))
                },
                None => span.faint { (recorded.text) },
            }
            " " (notes(&recorded.notes))
        }
    }
}

fn notes(notes: &[Note]) -> Markup {
    html! {
        @for note in notes {
            @if let Note::Comment(text) | Note::Aside(text) = note { em.faint { (without_settings(&without_commands(text))) } " " }
        }
    }
}

/// Commands such as `[%clk 0:01:00]` are no words to read.
fn without_commands(text: &str) -> String {
    let mut parts = text.split("[%");
    let first = parts.next();
    first
        .into_iter()
        .chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest)))
        .collect()
}

/// A board for each error, with the move marked and the better one as an arrow; then the end.
fn boards(game: &AnyGame, record: &Record, review: &Review) -> Result<Vec<Markup>, InputError> {
    let (mut state, mut boards) = (game.replay(record, 0)?, Vec::new());
    let mut errors = review.moves.iter().filter(|judged| judged.grade.is_some()).peekable();
    for (ply, recorded) in (1..).zip(&record.moves) {
        if let Some(error) = errors.next_if(|judged| judged.ply == ply) {
            let picture = state.picture();
            let drawing = Drawing::new(&picture, false);
            let arrow = drawing.arrows(&state.strokes(&error.best)?, 1.0);
            let board = drawing.element(&state.strokes(&recorded.text)?, &arrow);
            boards.push(html! { figure { (PreEscaped(board)) figcaption { (caption(error)) } } });
        }
        game.play_recorded(&mut state, recorded)?;
    }
    let last = Drawing::new(&state.picture(), false).element(&[], "");
    boards.push(html! { figure { (PreEscaped(last)) figcaption { "The last position" } } });
    Ok(boards)
}

fn caption(error: &Judged) -> Markup {
    html! {
        b class=[error.grade.map(|grade| grade.name())] { (summary::label(error)) } " "
        (error.verdict().unwrap_or_default()) br; "Better: " (error.line_text)
    }
}
