//! Plays as players write them: `24/13`, `13/11*/9*`, `6/off(2)`.

use arrayvec::ArrayVec;

use crate::rules::board::{Board, PLACES};
use crate::rules::plays::Play;

pub fn name_of(place: u8) -> &'static str {
    const NAMES: [&str; PLACES] = [
        "off", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15",
        "16", "17", "18", "19", "20", "21", "22", "23", "24", "bar",
    ];
    NAMES[usize::from(place)]
}

/// The places at which one checker stops, and whether it hits there.
type Journey = ArrayVec<(u8, bool), 5>;

pub fn write(board: &Board, play: &Play) -> String {
    let (mut board, mut journeys) = (*board, ArrayVec::<Journey, 4>::new());
    for &(from, to) in play.steps() {
        let stop = (to, board.carry(from, to));
        match journeys.iter_mut().rfind(|journey| journey[journey.len() - 1].0 == from) {
            Some(journey) if journey[journey.len() - 1].1 => journey.push(stop),
            Some(journey) => {
                journey.pop();
                journey.push(stop);
            }
            None => journeys.push([(from, false), stop].into_iter().collect()),
        }
    }
    let places = |journey: &Journey| ArrayVec::<_, 5>::from_iter(journey.iter().map(|it| it.0));
    journeys.sort_by(|a, b| (places(b), b).cmp(&(places(a), a)));
    let mut text = String::with_capacity(32);
    for alike in journeys.chunk_by(|a, b| places(a) == places(b)) {
        let mut before = if text.is_empty() { "" } else { " " };
        for &(place, hits) in &alike[0] {
            text.extend([before, name_of(place), if hits { "*" } else { "" }]);
            before = "/";
        }
        text += ["", "(2)", "(3)", "(4)"][alike.len() - 1];
    }
    if text.is_empty() { "pass".to_owned() } else { text }
}
