//! Watches the players' scores, to end games whose result is plain.

use crate::plan::Adjudication;
use crate::played::Eval;

#[derive(Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The seat that has just moved gives up.
    Resignation,
    Draw(&'static str),
}

pub struct Adjudicator<'a> {
    rules: &'a Adjudication,
    seats: Vec<Opinion>,
}

/// What a seat has thought of late.
#[derive(Default)]
struct Opinion {
    side: usize,
    moves: u32,
    last: Option<i64>,
    moves_lost: u32,
    moves_level: u32,
}

impl<'a> Adjudicator<'a> {
    pub fn new(rules: &'a Adjudication, sides: impl Iterator<Item = usize>) -> Self {
        Self { rules, seats: sides.map(|side| Opinion { side, ..Opinion::default() }).collect() }
    }

    /// Takes in the score that came with a move. A move without one breaks every run.
    pub fn observe(&mut self, seat: usize, eval: Option<Eval>) -> Option<Ruling> {
        let Adjudication { resign, draw, max_plies, .. } = *self.rules;
        let (score, own) = (eval.map(Eval::centipawns), &mut self.seats[seat]);
        let lost = resign.zip(score).is_some_and(|(rule, cp)| -cp >= rule.score.into());
        let level = draw.zip(score).is_some_and(|(rule, cp)| cp.abs() <= rule.score.into());
        own.moves += 1;
        own.last = score;
        own.moves_lost = if lost { own.moves_lost + 1 } else { 0 };
        own.moves_level = if level { own.moves_level + 1 } else { 0 };

        let (own, seats) = (&self.seats[seat], || self.seats.iter());
        let mut rivals = seats().filter(|other| other.side != own.side);
        let plies = seats().map(|seat| seat.moves as usize).sum::<usize>();
        if resign.is_some_and(|rule| {
            let agrees = |rival: &Opinion| rival.last.is_none_or(|cp| cp >= rule.score.into());
            own.moves_lost >= rule.moves && rivals.all(agrees)
        }) {
            Some(Ruling::Resignation)
        } else if draw.is_some_and(|rule| {
            seats().all(|seat| seat.moves >= rule.after && seat.moves_level >= rule.moves)
        }) {
            Some(Ruling::Draw("adjudication: draw"))
        } else {
            max_plies.filter(|&most| plies >= most).map(|_| Ruling::Draw("adjudication: length"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply and the ruling at which these scores, by two seats in turn, end a game.
    fn first_ruling(scores: &str) -> Option<(usize, Ruling)> {
        let rules = Adjudication {
            resign: "score=500,moves=2".parse().ok(),
            draw: "score=10,moves=2,after=3".parse().ok(),
            max_plies: Some(9),
            ..Adjudication::default()
        };
        let mut adjudicator = Adjudicator::new(&rules, 0..2);
        scores.split(' ').enumerate().find_map(|(ply, score)| {
            Some((ply + 1, adjudicator.observe(ply % 2, score.parse().ok().map(Eval::Cp))?))
        })
    }

    #[test]
    fn a_bot_resigns_unless_its_rival_disagrees() {
        assert_eq!(first_ruling("-500 500 -900"), Some((3, Ruling::Resignation)));
        assert_eq!(first_ruling("-500 none -900"), Some((3, Ruling::Resignation)));
        assert_eq!(first_ruling("-500 499 -900"), None);
        assert_eq!(first_ruling("-500 500 -499 500 -500"), None);
    }

    #[test]
    fn a_draw_needs_all_to_agree_late_enough() {
        let draw = |ply, reason| Some((ply, Ruling::Draw(reason)));
        assert_eq!(first_ruling("0 0 10 -10 0 0"), draw(6, "adjudication: draw"));
        assert_eq!(first_ruling("0 0 0 11 0 0 0 0"), draw(8, "adjudication: draw"));
        assert_eq!(first_ruling("0 none 0 none 0 none 0 none 0"), draw(9, "adjudication: length"));
    }
}
