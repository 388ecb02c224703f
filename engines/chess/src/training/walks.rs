//! A teacher's label costs far less than a searched move, so each position of a game is the start
//! of a walk. Like a search, the walk meets poor moves, and follows the better ones.

use plywood_core::Position as _;
use plywood_core::random::Generator;
use rand::seq::IndexedRandom;

use super::sample::Sample;
use super::teacher::Labeller;
use crate::evaluation::{SHAPE, output_bucket};
use crate::rules::{Move, MoveList, Position, Role, Stage};

/// The moves that are labelled at each step. The walk goes on from the best.
const CHOICES: usize = 3;

/// The steps of a walk, by the pieces on the board. Every game has an opening, and few a middlegame
/// of any one kind.
const STEPS: [u32; SHAPE.output_buckets] = [10, 12, 12, 12, 11, 9, 6, 4];

/// Labels `start` and a walk from it.
pub fn label_around(
    start: &Position,
    labeller: &mut Labeller<'_>,
    rng: &mut Generator,
    samples: &mut Vec<Sample>,
) {
    let mut label = |position: &Position| {
        let position = settled(position.clone());
        if position.in_check() || position.board().has_insufficient_material() {
            return None;
        }
        let centipawns = labeller(&position);
        samples.push(Sample::new(&position, centipawns));
        Some((centipawns, position))
    };
    let mut position = label(start).map_or_else(|| start.clone(), |(_, settled)| settled);
    for _ in 0..STEPS[output_bucket(start.board().occupied().len())] {
        let moves = legal_moves(&position);
        let for_mover = |(centipawns, next): &(i32, Position)| {
            if next.mover() == position.mover() { *centipawns } else { -centipawns }
        };
        let tried = (0..CHOICES.min(moves.len()))
            .filter_map(|_| label(&position.after(casual_among(&position, &moves, rng)?)));
        let Some((_, best)) = tried.max_by_key(for_mover) else { break };
        position = best;
    }
}

/// A random move that seldom gives material away.
pub fn casual_move(position: &Position, rng: &mut Generator) -> Option<Move> {
    casual_among(position, &legal_moves(position), rng)
}

fn casual_among(position: &Position, moves: &[Move], rng: &mut Generator) -> Option<Move> {
    let first = *moves.choose(rng)?;
    if position.exchange_reaches(first, 0) { Some(first) } else { moves.choose(rng).copied() }
}

fn legal_moves(position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(Stage::All, &mut moves);
    moves
}

/// The position once the captures that plainly win material have been made. The search leaves
/// those to quiescence, so the network need not learn them.
fn settled(mut position: Position) -> Position {
    loop {
        let mut captures = MoveList::new();
        position.generate(Stage::Noisy, &mut captures);
        captures.retain(|mv| position.exchange_reaches(*mv, 1));
        let appeal = |&mv: &Move| {
            8 * position.immediate_gain(mv) - Role::worth(position.moved_piece(mv).role())
        };
        let Some(best) = captures.into_iter().max_by_key(appeal) else { return position };
        position.play(best);
    }
}
