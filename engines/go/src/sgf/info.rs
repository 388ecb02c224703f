//! What a record says of its game as a whole: the players, the komi, the rules and the result.

use plywood_core::InputError;
use plywood_core::record::{Record, Termination};
use plywood_core::text::quoted;

use crate::Rules;
use crate::rules::point::MAX_POINTS;
use plywood_core::sgf::Node;

/// The properties about the whole game. The standard allows them in any one node.
const GAME_INFO: [&str; 25] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "SZ", "TM", "US", "WR", "WT", "GM",
];

/// Moves all of them to the root, but for those that it has already.
pub fn gather(nodes: &mut [Node]) {
    let Some((root, others)) = nodes.split_first_mut() else { return };
    let mut missing = GAME_INFO.to_vec();
    missing.retain(|name| root.get(name).is_none());
    for node in others {
        root.properties.extend(node.properties.extract_if(.., |(name, _)| {
            let place = missing.iter().position(|missing| missing == name);
            place.map(|place| missing.swap_remove(place)).is_some()
        }));
    }
}

pub fn refusal(root: &Node, name: &str, wanted: &str) -> InputError {
    let value = quoted(root.get(name).unwrap_or_default());
    InputError::new(format!("{name} is {value}, which is not {wanted}"))
}

/// One stone is only the first move.
pub fn handicap(root: &Node) -> usize {
    let stones = root.get("HA").and_then(|count| count.trim().parse().ok());
    stones.filter(|stones| (2..MAX_POINTS).contains(stones)).unwrap_or(0)
}

/// The komi in points, if there is one. Fox's server writes hundredths, and the Chinese count
/// stones, which are two points each.
pub fn komi(root: &Node, warnings: &mut Vec<String>) -> Result<Option<f64>, InputError> {
    let Some(text) = root.get("KM").map(str::trim).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    let written: f64 =
        text.replace(',', ".").parse().map_err(|_| refusal(root, "KM", "a number"))?;
    let is_fox = root.values("AP").any(|program| program.contains("foxwq"));
    let is_hundredths =
        is_fox && written.abs() >= 50.0 || [325.0, 375.0, 550.0, 650.0, 750.0].contains(&written);
    let count = if is_hundredths { written / 100.0 } else { written };
    let is_stones = [2.75, 3.25, 3.75].contains(&count)
        || is_hundredths
            && count.abs() <= 4.0
            && rules(root, &mut Vec::new()) == Some(Rules::Chinese);
    let komi = if is_stones { 2.0 * count } else { count };
    if is_hundredths || is_stones {
        warnings.push(format!("KM[{text}] was read as a komi of {komi} points"));
    }
    Ok(Some(komi))
}

/// The rules that the game names, or the nearest that we have.
pub fn rules(root: &Node, warnings: &mut Vec<String>) -> Option<Rules> {
    let name = root.get("RU").map(str::trim).filter(|name| !name.is_empty())?;
    name.parse().ok().or_else(|| {
        let is_ing = ["goe", "ing"].iter().any(|ing| ing.eq_ignore_ascii_case(name));
        let remedy =
            if is_ing { "new-zealand stands in" } else { "--rule rules=NAME chooses the nearest" };
        warnings.push(format!("the rules {} are not known here; {remedy}", quoted(name)));
        is_ing.then_some(Rules::NewZealand)
    })
}

/// As the standard and the servers write them.
pub fn name_of(rules: Rules) -> &'static str {
    match rules {
        Rules::Chinese | Rules::Plain => "Chinese",
        Rules::Japanese => "Japanese",
        Rules::Korean => "Korean",
        Rules::Aga => "AGA",
        Rules::NewZealand => "NZ",
        Rules::TrompTaylor => "Tromp-Taylor",
    }
}

/// A record of all this, without a start or moves.
pub fn heading(root: &Node) -> Record {
    let (mut record, text) = (Record::default(), |name| root.get(name).map(String::from));
    (record.line, record.event, record.date, record.round) =
        (Some(root.line), text("EV"), text("DT"), text("RO"));
    if text("PB").or(text("PW")).is_some() {
        record.players = ["PB", "PW"].map(|name| text(name).unwrap_or("?".to_owned())).into();
    }
    let result = root.get("RE").unwrap_or_default().trim().to_ascii_uppercase();
    let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
    record.scores = match winner {
        "B" => Some(vec![1.0, 0.0]),
        "W" => Some(vec![0.0, 1.0]),
        "0" | "DRAW" | "JIGO" => Some(vec![0.5, 0.5]),
        _ => None,
    };
    record.termination = record.scores.as_ref().map(|_| match how.chars().next() {
        Some('T') => Termination::Time,
        Some('F') => Termination::Abandoned,
        _ => Termination::Normal,
    });
    record
}
