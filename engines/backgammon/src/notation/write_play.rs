//! Plays as players write them: `24/13`, `13/11*/9*`, `6/off(2)`.

use crate::rules::board::{BAR, Board, OFF};
use crate::rules::plays::Play;

pub fn name_of(place: u8) -> String {
    match place {
        BAR => "bar".to_owned(),
        OFF => "off".to_owned(),
        point => point.to_string(),
    }
}

/// The places at which one checker stops, and whether it hits there.
type Journey = Vec<(u8, bool)>;

pub fn write(board: &Board, play: &Play) -> String {
    let (mut board, mut journeys) = (*board, Vec::<Journey>::new());
    for &(from, to) in play.steps() {
        let stop = (to, board.carry(from, to));
        match journeys.iter_mut().rfind(|journey| journey[journey.len() - 1].0 == from) {
            Some(journey) => {
                journey.pop_if(|&mut (_, hits)| !hits);
                journey.push(stop);
            }
            None => journeys.push(vec![(from, false), stop]),
        }
    }
    let places = |journey: &Journey| journey.iter().map(|stop| stop.0).collect::<Vec<_>>();
    journeys.sort_by(|a, b| (places(b), b).cmp(&(places(a), a)));
    let write_alike = |alike: &[Journey]| {
        let stop = |&(place, hits): &(u8, bool)| name_of(place) + if hits { "*" } else { "" };
        let text = alike[0].iter().map(stop).collect::<Vec<_>>().join("/");
        if alike.len() > 1 { format!("{text}({})", alike.len()) } else { text }
    };
    let words: Vec<_> = journeys.chunk_by(|a, b| places(a) == places(b)).map(write_alike).collect();
    if words.is_empty() { "pass".to_owned() } else { words.join(" ") }
}
