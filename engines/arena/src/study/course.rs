//! How one game went, as its players saw it.

use plywood_core::{InputError, Seat, Turn};
use plywood_view::AnyGame;

use crate::played::PlayedGame;

/// A side leads from this share of the win on, and is winning from the next.
const LEAD: f64 = 0.6;
const WINNING: f64 = 0.75;

/// So many of the first games are kept whole.
const KEPT_GAMES: u64 = 200;

#[derive(Debug)]
pub struct Course {
    /// Each side's share of the win.
    pub shares: Vec<f64>,
    pub plies: f64,
    /// The legal moves at a player's move, and the nodes spent on it, on average.
    pub choices: f64,
    pub nodes: f64,
    /// The side that moved first, and its move after any dice.
    pub first_move: Option<(usize, String)>,
    pub lead_changes: f64,
    /// If a side won: the ply from which it was always winning, and whether another was before.
    pub decided_at: Option<f64>,
    pub is_comeback: Option<bool>,
    pub whole: Option<PlayedGame>,
}

/// What a player expected of its move.
#[derive(Clone, Copy)]
struct Opinion {
    ply: usize,
    side: usize,
    share: f64,
}

impl Course {
    pub fn of(game: &AnyGame, played: &PlayedGame) -> Result<Self, InputError> {
        let mut state = game.read_position(&played.start, &mut Vec::new())?;
        let (mut opinions, mut choices, mut first_move) = (Vec::new(), Vec::new(), None);
        for (at, mv) in played.moves.iter().enumerate() {
            if let Turn::Player(seat) = state.turn() {
                let side = game.side(seat);
                if first_move.is_none() {
                    let shown = state.read_move(mv)?.display().to_owned();
                    first_move = Some((side, [&played.moves[..at], &[shown]].concat().join(": ")));
                }
                choices.push(state.count_moves() as f64);
                let percent = played.notes.percents.get(at).copied().flatten();
                opinions.extend(percent.map(|it| Opinion {
                    ply: at + 1,
                    side,
                    share: f64::from(it) / 100.0,
                }));
            }
            state.play(mv)?;
        }
        let sides: Vec<_> =
            (0..game.seats().len()).map(|seat| game.side(Seat(seat as u8))).collect();
        let shares: Vec<_> =
            (0..game.count_sides()).map(|side| played.result.share_of_side(&sides, side)).collect();
        let (moves, plies) = (choices.len().max(1) as f64, played.moves.len());
        let (opinions, winner) = (Opinions::steadied(opinions, shares.len()), winner(&shares));
        Ok(Self {
            plies: plies as f64,
            choices: choices.iter().sum::<f64>() / moves,
            nodes: played.notes.nodes.iter().flatten().sum::<u64>() as f64 / moves,
            first_move,
            lead_changes: opinions.lead_changes() as f64,
            decided_at: winner.map(|side| opinions.winning_from(side).unwrap_or(plies) as f64),
            is_comeback: winner.map(|side| opinions.was_another_winning(side)),
            whole: (played.index < KEPT_GAMES).then(|| played.clone()),
            shares,
        })
    }

    pub fn winner(&self) -> Option<usize> {
        winner(&self.shares)
    }

    pub fn is_draw(&self) -> bool {
        self.shares.iter().all(|share| (share - self.shares[0]).abs() < 1e-9)
    }
}

fn winner(shares: &[f64]) -> Option<usize> {
    shares.iter().position(|&share| share > 0.999)
}

/// Each opinion, on each side that it says something about.
struct Opinions(Vec<Opinion>);

impl Opinions {
    /// A search tends to favour one of two sides by who moves last in it, so each opinion there is
    /// the mean of the last two.
    fn steadied(opinions: Vec<Opinion>, sides: usize) -> Self {
        if sides > 2 {
            return Self(opinions);
        }
        let of_first = |it: &Opinion| if it.side == 0 { it.share } else { 1.0 - it.share };
        let both = opinions.windows(2).flat_map(|pair| {
            let (ply, share) = (pair[1].ply, (of_first(&pair[0]) + of_first(&pair[1])) / 2.0);
            [Opinion { ply, side: 0, share }, Opinion { ply, side: 1, share: 1.0 - share }]
        });
        Self(both.collect())
    }

    fn lead_changes(&self) -> usize {
        let leaders: Vec<_> =
            self.0.iter().filter(|it| it.share >= LEAD).map(|it| it.side).collect();
        leaders.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    fn winning_from(&self, side: usize) -> Option<usize> {
        let own = self.0.iter().rev().filter(|it| it.side == side);
        own.take_while(|it| it.share >= WINNING).last().map(|it| it.ply)
    }

    fn was_another_winning(&self, side: usize) -> bool {
        self.0.iter().any(|it| it.side != side && it.share >= WINNING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From what each mover expects of the first side.
    fn opinions(shares: &[f64]) -> Opinions {
        let opinion = |(at, &share): (usize, &f64)| Opinion {
            ply: at + 1,
            side: at % 2,
            share: if at % 2 == 0 { share } else { 1.0 - share },
        };
        Opinions::steadied(shares.iter().enumerate().map(opinion).collect(), 2)
    }

    #[test]
    fn a_game_that_turns_once() {
        let turned = opinions(&[0.5, 0.8, 0.8, 0.5, 0.1, 0.1, 0.1]);
        assert_eq!((turned.lead_changes(), turned.winning_from(1)), (1, Some(6)));
        assert!(turned.was_another_winning(1) && turned.winning_from(0).is_none());
    }

    #[test]
    fn two_optimists_make_no_lead() {
        assert_eq!(opinions(&[0.7, 0.3, 0.7, 0.3, 0.7]).lead_changes(), 0);
    }
}
