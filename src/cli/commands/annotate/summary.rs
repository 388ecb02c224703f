//! A review in plain text.

use plywood::words::{capitalised, counted};
use plywood_core::record::Record;
use plywood_core::text::printable;
use plywood_view::review::{Errors, Habits, Heading, Judged, Performance, Review, Total, Totals};

use crate::cli::columns;

/// A player may have met hundreds of openings.
const MOST_ROWS: usize = 12;

/// `Ann – Bob, 1–0`
pub fn title(record: &Record, review: &Review) -> String {
    let names: Vec<_> = review.players.iter().map(name).collect();
    let share = |&score: &f64| if score == 0.5 { "½".to_owned() } else { format!("{score:.2}") };
    let scores = record.scores.iter().flatten().map(|score| share(score).replace(".00", ""));
    let parts = [names.join(" – "), scores.collect::<Vec<_>>().join("–")];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

pub fn name(player: &Performance) -> String {
    player.name.as_deref().map_or_else(|| capitalised(player.seat), printable)
}

pub fn accuracy(player: &Performance) -> String {
    player.accuracy.map_or("–".to_owned(), |accuracy| format!("{accuracy:.1}%"))
}

/// `12. Nf3??`; or `Ply 23: d2-d3??` in a game that does not number its moves; or with dice,
/// `Game 2, move 14 (1-3 to 7), 63: 24/15??`.
pub fn label(judged: &Judged) -> String {
    let sign = judged.grade.map_or("", |grade| grade.sign());
    if let Some(decision) = &judged.decision {
        let dice = decision.dice.as_ref().map(|dice| format!(", {dice}")).unwrap_or_default();
        return format!("{}{dice}: {}{sign}", decision.place(), judged.text);
    }
    if judged.text == judged.played.display() {
        return format!("Ply {}: {}{sign}", judged.ply, judged.text);
    }
    format!("{}{sign}", judged.text)
}

/// The players' accuracy, and a line for each error.
pub fn in_words(record: &Record, review: &Review) -> String {
    let player = |player: &Performance| {
        let Performance { inaccuracies, mistakes, blunders, .. } = player;
        let errors =
            format!("inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}");
        let rating = player.rating.map(|rating| format!("{rating}; ")).unwrap_or_default();
        format!("  {}: {rating}accuracy {}; {errors}\n", name(player), accuracy(player))
    };
    let error = |judged: &Judged| {
        // With dice, a number does not tell whose move it is.
        let by =
            judged.decision.as_ref().map(|_| format!("  {}.", name(&review.players[judged.seat])));
        let (label, by, better) = (label(judged), by.unwrap_or(" ".to_owned()), &judged.line_text);
        let verdict = judged.verdict()?;
        Some(format!("  {label}{by} {}. Better: {better}\n", verdict.trim_end_matches('.')))
    };
    let lines = review.players.iter().map(player).chain(review.moves.iter().filter_map(error));
    let opening = opening(review).map(|name| format!("  {name}\n")).unwrap_or_default();
    format!("{}\n{opening}{}\n", title(record, review), lines.collect::<String>())
}

/// `C50 Italian Game`
pub fn opening(review: &Review) -> Option<String> {
    let code = review.eco.as_ref().map(|code| format!("{code} ")).unwrap_or_default();
    Some(printable(&format!("{code}{}", review.opening.as_ref()?)))
}

/// `Ann: 12 games, 410 moves, accuracy 88.1%`
pub fn title_of_habits(Habits { player, games, all, .. }: &Habits) -> String {
    let (games, moves) = (counted(*games, "game"), counted(all.moves, "move"));
    format!("{}: {games}, {moves}, accuracy {:.1}%", printable(player), all.accuracy)
}

/// Tables of a player's errors, each with its heading as the first row.
pub fn tables_of_habits(habits: &Habits) -> Vec<Vec<[String; 6]>> {
    let table = |(title, headings): (&str, &[Heading])| {
        let row = |Heading { name, errors, .. }: &Heading| {
            let Errors { moves, inaccuracies, mistakes, blunders, accuracy, .. } = *errors;
            // Only errors have a kind, so their accuracy says nothing.
            let accuracy = if title == "Kind" { String::new() } else { format!("{accuracy:.1}%") };
            let [moves, inaccuracies, mistakes, blunders] =
                [moves, inaccuracies, mistakes, blunders].map(|it| it.to_string());
            [printable(&capitalised(name)), moves, inaccuracies, mistakes, blunders, accuracy]
        };
        let header =
            [title, "Moves", "Inaccuracies", "Mistakes", "Blunders", "Accuracy"].map(String::from);
        [header].into_iter().chain(headings.iter().take(MOST_ROWS).map(row)).collect()
    };
    habits.tables().map(table).collect()
}

pub fn habits(habits: &Habits) -> String {
    let rows = tables_of_habits(habits)
        .into_iter()
        .flat_map(|rows| [Default::default()].into_iter().chain(rows));
    let lines = columns::align("  {:<}  {:>}  {:>}  {:>}  {:>}  {:>}", rows).join("\n");
    let advice = habits.advice().map(|advice| format!("\n\n{advice}")).unwrap_or_default();
    format!("{}\n{lines}{advice}\n", title_of_habits(habits))
}

/// `In all: 5 games`
pub fn title_of_totals(name: &str, totals: &Totals) -> String {
    format!("{}: {}", printable(name), counted(totals.games, "game"))
}

/// Each player's rating over several games.
pub fn totals(name: &str, totals: &Totals) -> String {
    let line = |Total { name, rating, .. }: &Total| format!("  {}: {rating}\n", printable(name));
    format!(
        "{}\n{}\n",
        title_of_totals(name, totals),
        String::from_iter(totals.players.iter().map(line))
    )
}
