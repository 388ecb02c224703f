//! The match equity tables of GNU Backgammon.

use plywood_core::InputError;
use plywood_core::text::{Lines, quoted};
use roxmltree::{Document, Node, ParsingOptions};

use super::Given;

/// Keeps a wrong path from filling the memory.
const MOST_BYTES: usize = 1 << 20;
/// How far the chances of the two sides may be from adding up, in a table that was rounded.
const SLACK: f64 = 0.011;

pub fn read(lines: Lines) -> Result<Given, InputError> {
    let mut text = String::new();
    for line in lines {
        text += &(line.text.map_err(|error| error.at_line(line.number))? + "\n");
        if text.len() > MOST_BYTES {
            return Err(InputError::new("this is too long for a match equity table"));
        }
    }
    // The declaration must come first, but the lines should keep their numbers.
    let (gap, text) = text.split_at(text.len() - text.trim_start().len());
    let text = text.replacen('>', &format!(">{gap}"), 1);
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options)
        .map_err(|cause| InputError::new(format!("this is not XML: {cause}")))?;
    let (before, before_crawford) = table(&document, "pre-crawford-table")?;
    let (after, mut after_crawford) = table(&document, "post-crawford-table")?;
    let length = before_crawford.len();
    if before_crawford.iter().any(|row| row.len() != length) {
        return Err(fault(before, format!("each of its {length} rows must have {length} entries")));
    }
    for (own, other) in (0..length).flat_map(|own| (0..=own).map(move |other| (own, other))) {
        let (chance, rival) = (before_crawford[own][other], before_crawford[other][own]);
        if (chance + rival - 1.0).abs() > SLACK || chance > rival {
            let score = format!("{}-away, {}-away", own + 1, other + 1);
            return Err(fault(before, format!("at {score} it is no table for equal players")));
        }
    }
    if after_crawford.len() != 1 {
        return Err(fault(after, "it must have one row"));
    }
    Ok(Given { before_crawford, after_crawford: after_crawford.remove(0) })
}

type Rows = Vec<Vec<f64>>;

fn table<'a>(document: &'a Document<'a>, name: &str) -> Result<(Node<'a, 'a>, Rows), InputError> {
    let found = document.descendants().find(|node| node.has_tag_name(name));
    let table = found.ok_or_else(|| InputError::new(format!("it has no <{name}>")))?;
    if let Some(kind) = table.attribute("type").filter(|&kind| kind != "explicit") {
        return Err(fault(
            table,
            format!("it is the formula {}, and lists no entries", quoted(kind)),
        ));
    }
    let entry = |entry: Node<'_, '_>| {
        let text = entry.text().unwrap_or_default().trim();
        let chance = text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
        chance.ok_or_else(|| fault(entry, format!("{} is not a chance from 0 to 1", quoted(text))))
    };
    let rows = table.children().filter(|node| node.has_tag_name("row"));
    let rows =
        rows.map(|row| row.children().filter(|it| it.has_tag_name("me")).map(entry).collect());
    match rows.collect::<Result<Rows, _>>()? {
        rows if rows.is_empty() => Err(fault(table, "it has no rows")),
        rows => Ok((table, rows)),
    }
}

fn fault(node: Node<'_, '_>, cause: impl std::fmt::Display) -> InputError {
    let line = node.document().text_pos_at(node.range().start).row as usize;
    InputError::new(format!("<{}>: {cause}", node.tag_name().name())).at_line(line)
}
