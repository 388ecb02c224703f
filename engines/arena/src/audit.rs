//! Plays a finished game through: to learn what tells it from others, and to see that it is true.

use std::hash::{DefaultHasher, Hash, Hasher};

use plywood_core::record::Termination;
use plywood_core::{InputError, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

use crate::play::{End, Offence, Ruling};
use crate::played::{Ending, PlayedGame};
use crate::schedule::Fixture;
use crate::tally::Brief;

/// What the statistics need of a game.
pub fn brief(game: &AnyGame, fixture: &Fixture, played: &PlayedGame) -> Result<Brief, InputError> {
    let (book, chosen) = played.moves.split_at_checked(played.book_plies).ok_or_else(|| {
        InputError::new(format!("it has fewer moves than its {} book_plies", played.book_plies))
    })?;
    // Two lines of a book may lead to one position.
    let mut hasher = DefaultHasher::new();
    (&fixture.line_up, replay(game, &played.start, book)?.key(), chosen).hash(&mut hasher);
    let mut state = replay(game, &played.start, &[])?;
    let mut moves = played.moves.iter();
    while state.turn() == Turn::Chance && moves.next().is_some_and(|roll| state.play(roll).is_ok())
    {
    }
    Ok(Brief {
        index: played.index,
        fingerprint: hasher.finish(),
        bots: fixture.bots.clone(),
        result: played.result.clone(),
        starter: played.starter.or(mover(&state).map(Seat::index)),
        forfeiter: played.forfeit.as_ref().map(|forfeit| fixture.bots[forfeit.seat]),
        plies: played.moves.len(),
        course: None,
    })
}

/// Refuses a stored game whose moves are not legal, or whose result does not follow from them.
pub fn check(game: &AnyGame, fixture: &Fixture, played: &PlayedGame) -> Result<(), InputError> {
    let seats = fixture.bots.len();
    let named = played.forfeit.iter().map(|forfeit| forfeit.seat).chain(played.starter);
    if let Some(seat) = named.max().filter(|&seat| seat >= seats) {
        return Err(InputError::new(format!("the game has no seat {seat}")));
    }
    let (last, earlier) = played.moves.split_last().unzip();
    let before = replay(game, &played.start, earlier.unwrap_or_default())?;
    let state =
        last.map_or(Ok(before.clone()), |mv| play(before.clone(), mv, played.moves.len()))?;
    let ends = possible_ends(game, played, mover(&before), &state);
    let results = ends.into_iter().map(|end| {
        Ending::from(end.verdict(&fixture.bots, |seat| game.can_win(&state, seat)).outcome)
    });
    match results.collect::<Vec<_>>().as_slice() {
        results if results.iter().any(|result| result.scores_as(&played.result)) => Ok(()),
        [only] => Err(InputError::new(format!(
            "its result is {}, but by its moves and its ending it is {only}",
            played.result
        ))),
        _ => Err(InputError::new(format!("its moves do not lead to the result {}", played.result))),
    }
}

/// The ways in which a game with this termination can have ended in `state`.
fn possible_ends(
    game: &AnyGame,
    played: &PlayedGame,
    last_mover: Option<Seat>,
    state: &AnyState,
) -> Vec<End> {
    let forfeiter = played.forfeit.as_ref().map(|forfeit| Seat(forfeit.seat as u8));
    let end = match (played.termination, state.outcome(), forfeiter) {
        (Termination::Normal, Some(outcome), None) => Some(End::ByRules(outcome)),
        (Termination::Normal, None, None) if played.result.reason == End::RESIGNATION => {
            mover(state).map(End::Resigned)
        }
        // The dead pieces were not stored, so any result may have been agreed on.
        (Termination::Adjudication, Some(_), None) if game.settle(state, &[]).is_some() => {
            return End::settlements(played.players.len());
        }
        // The tables need not be at hand any more.
        (Termination::Adjudication, None, None) if played.result.reason == End::KNOWN => {
            return [0.0, 0.5, 1.0].map(|share| End::Known([share, 1.0 - share])).into();
        }
        (Termination::Adjudication, None, None) => {
            let is_loss = played.result.reason == End::RULED_RESIGNATION;
            let ruling = if is_loss { Ruling::Resignation } else { Ruling::Draw("a draw") };
            last_mover.map(|seat| End::Ruled(seat, ruling))
        }
        (Termination::Time, None, Some(seat)) => {
            Some(End::Forfeit(seat, Offence::Late(Default::default())))
        }
        // Every other offence simply loses.
        (Termination::IllegalMove | Termination::Abandoned, None, Some(seat)) => {
            Some(End::Forfeit(seat, Offence::Illegal(String::new())))
        }
        _ => None,
    };
    Vec::from_iter(end)
}

fn replay(game: &AnyGame, start: &str, moves: &[String]) -> Result<AnyState, InputError> {
    let start = game.read_position(start, &mut Vec::new()).map_err(|error| error.at("start"))?;
    moves.iter().zip(1..).try_fold(start, |state, (mv, ply)| play(state, mv, ply))
}

fn play(mut state: AnyState, mv: &str, ply: usize) -> Result<AnyState, InputError> {
    state.play(mv).map(|()| state).map_err(|error| error.at_ply(ply))
}

fn mover(state: &AnyState) -> Option<Seat> {
    match state.turn() {
        Turn::Player(seat) => Some(seat),
        Turn::Chance => None,
    }
}
