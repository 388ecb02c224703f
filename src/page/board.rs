//! All that the page needs to draw a position and take a move.

use plywood_core::picture::{Picture, Stroke};
use plywood_core::{Error, InputError, Turn};
use plywood_view::drawing::Drawing;
use plywood_view::entry::{Entry, Leg};
use plywood_view::{AnyState, MoveText};
use serde::Serialize;

use super::ply::{Motion, Ply, next_seat, seat_of};
use super::query::Query;
use super::scene::Scene;
use super::solutions::Tile;
use super::standing::Standing;
use crate::board::Board;
use crate::warned::Warned;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    position: String,
    standing: Standing,
    /// Who is to move, or will be once the dice have fallen.
    seat: Option<usize>,
    /// What the dice of this game bring, if they are to be rolled.
    roll: Option<Ply>,
    /// Whether that roll begins the next game of a match.
    is_between_games: bool,
    scene: Scene,
    notes: Vec<String>,
    last: Vec<Motion>,
    next: Vec<NextLeg>,
    /// The moves that need no further motion.
    choices: Vec<Choice>,
    /// For a puzzle, its sides in space.
    tiles: Vec<Tile>,
}

/// A motion of the hand that may come next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NextLeg {
    from: usize,
    to: usize,
    /// The move that it makes, if it leaves no more choice.
    ply: Option<Ply>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    ply: Ply,
    /// What it leaves where the hand stopped, if that tells it from the others, as in a promotion.
    icon: Option<String>,
}

pub fn describe(query: &Query) -> Result<Warned<View>, Error> {
    let (board, asked) = (query.board()?, &query.asked);
    let (game, state) = (board.game(), board.state());
    let legs = legs(&state.picture(), &asked.entered)?;
    let (Entry { picture, next, complete, .. }, past) =
        (Entry::new(state, &legs), Past::of(&board)?);
    let (standing, count) = Standing::new(&board, asked.ending.as_ref(), asked.dead.as_deref());
    let picture = count.unwrap_or(picture);
    let may_move = state.outcome().is_none() || game.puzzle().is_some();
    let entered: Vec<_> = legs.iter().map(|&[from, to]| Stroke::Carry(from, to)).collect();
    let next_leg = |([from, to], mv): &(Leg, Option<MoveText>)| {
        let ply = mv.as_ref().map(|mv| Ply::new(state, mv));
        Some(NextLeg { from: picture.index_of(*from)?, to: picture.index_of(*to)?, ply })
    };
    let roll =
        (may_move && state.turn() == Turn::Chance).then(|| state.roll(asked.seed, past.rolls));
    let solid = game.puzzle().map(|puzzle| puzzle.solid(&state.position(), "")).transpose()?;
    Ok(board.warned(View {
        position: state.position(),
        standing,
        seat: next_seat(state),
        roll: roll.flatten().map(|roll| Ply::recorded(state, &roll)),
        is_between_games: state.is_between_games(),
        scene: Scene::new(
            game,
            &picture,
            asked.flip,
            if legs.is_empty() { &past.last_move } else { &entered },
        ),
        last: Motion::of_strokes(&picture, &past.last_move),
        next: next
            .iter()
            .filter(|_| may_move && seat_of(state).is_some())
            .filter_map(next_leg)
            .collect(),
        choices: choices(state, if may_move { &complete } else { &[] }, legs.last()),
        tiles: solid.iter().flat_map(|solid| &solid.tiles).map(Tile::from).collect(),
        notes: picture.notes,
    }))
}

/// Pairs of places among the points, as cells.
pub fn legs(picture: &Picture, entered: &[[usize; 2]]) -> Result<Vec<Leg>, InputError> {
    let cell = |index: usize| picture.points.get(index).map(|point| point.cell());
    let legs = entered.iter().map(|&[from, to]| Some([cell(from)?, cell(to)?]));
    legs.collect::<Option<_>>().ok_or_else(|| InputError::new("no such point"))
}

/// What the moves so far still matter for.
struct Past {
    /// That of a player, even if dice have fallen since.
    last_move: Vec<Stroke>,
    rolls: usize,
}

impl Past {
    fn of(board: &Board) -> Result<Self, InputError> {
        let (record, mut past) = (board.record(), Self { last_move: Vec::new(), rolls: 0 });
        let mut state = board.game().replay(record, 0)?;
        for (ply, recorded) in (1..).zip(&record.moves) {
            if state.turn() == Turn::Chance {
                past.rolls += 1;
                past.last_move.retain(|_| !state.is_between_games());
            } else if ply + 3 > record.moves.len() {
                let strokes = state.strokes(&recorded.text)?;
                // A word about the doubling cube leaves the last play in view, and a pass in Go does not.
                if !strokes.is_empty() || state.after(&recorded.text)?.turn() != Turn::Chance {
                    past.last_move = strokes;
                }
            }
            state.play(&recorded.text)?;
        }
        Ok(past)
    }
}

fn choices(state: &AnyState, moves: &[MoveText], last: Option<&Leg>) -> Vec<Choice> {
    let choice = |mv: &MoveText| {
        let landing = |&[_, to]: &Leg| {
            let after = state.after(&mv.text).ok()?.picture();
            let point = &after.points[after.index_of(to)?];
            point.piece.or(point.mark).map(Drawing::icon)
        };
        Choice { ply: Ply::new(state, mv), icon: last.and_then(landing) }
    };
    let mut choices: Vec<_> = moves.iter().map(choice).collect();
    if choices.windows(2).all(|pair| pair[0].icon == pair[1].icon) {
        choices.iter_mut().for_each(|choice| choice.icon = None);
    }
    choices
}
