//! Setting checkers up by hand. Those that stand nowhere have been borne off.

use plywood_core::arranger::{Arrangement, Arranger, Setting};
use plywood_core::text::quoted;
use plywood_core::{Game, InputError, Notation, Seat};

use super::picture::{CHECKERS, cell};
use super::setup::side_of;
use crate::Backgammon;
use crate::rules::board::{BAR, Board, Side};
use crate::rules::dice::Dice;
use crate::rules::position::{Cube, MAX_DOUBLINGS, Phase};
use crate::rules::score::MatchScore;

const UNROLLED: &str = "not rolled";
const OWNERS: [&str; 3] = ["white", "black", "nobody"];
const ANSWERS: [&str; 2] = ["no", "yes"];

impl Arranger for Backgammon {
    fn settings(&self, position: &str) -> Result<Vec<Setting>, InputError> {
        let table = self.read_position(position, &mut Vec::new())?;
        let rolled = match table.phase {
            Phase::Playing(dice) => dice.to_string(),
            _ => UNROLLED.to_owned(),
        };
        let rolls = [UNROLLED.to_owned()].into_iter().chain(Dice::ALL.map(|dice| dice.to_string()));
        let mut settings = vec![Setting::new("Dice", rolled, rolls)];
        if let Some(cube) = table.cube {
            let owner = OWNERS[cube.owner.map_or(2, Seat::index)];
            settings.push(Setting::new("Cube", cube.value(), (0..=MAX_DOUBLINGS).map(|n| 1 << n)));
            settings.push(Setting::new("The cube belongs to", owner, OWNERS));
        }
        if let Some(score) = table.score {
            for (name, points) in ["White's points", "Black's points"].into_iter().zip(score.points)
            {
                settings.push(Setting::new(
                    name,
                    points.min(u16::from(score.length) - 1),
                    0..score.length,
                ));
            }
            let answer = ANSWERS[usize::from(score.is_crawford)];
            settings.push(Setting::new("The Crawford game", answer, ANSWERS));
        }
        Ok(settings)
    }

    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        let board =
            Board { mover: side(arrangement, 0, "White")?, other: side(arrangement, 1, "Black")? };
        let board = if arrangement.mover == Seat(0) { board } else { board.turned() };
        let mut like = self.read_position(arrangement.like, &mut Vec::new())?;
        if let (Some(cube), [_, value, owner, ..]) = (&mut like.cube, arrangement.settings) {
            set_cube(cube, value, owner)?;
        }
        if let (Some(score), [_, _, _, white, black, crawford]) =
            (&mut like.score, arrangement.settings)
        {
            let points = [read_points(white)?, read_points(black)?];
            *score = MatchScore { points, is_crawford: crawford == ANSWERS[1], ..*score };
        }
        let table = like.with_turn(board, arrangement.mover);
        let rolled =
            arrangement.settings.first().filter(|dice| *dice != UNROLLED && !board.is_over());
        Ok(rolled.map_or(Ok(table), |dice| table.with_dice(dice))?.write_position())
    }

    fn after_pass(&self, _position: &str) -> Option<String> {
        None
    }

    /// What the other side could do depends on its dice.
    fn has_threats(&self) -> bool {
        false
    }
}

fn read_points(text: &str) -> Result<u16, InputError> {
    text.parse().map_err(|_| InputError::new(format!("{} is no number of points", quoted(text))))
}

fn set_cube(cube: &mut Cube, value: &str, owner: &str) -> Result<(), InputError> {
    let doublings = (0..=MAX_DOUBLINGS).find(|count| value.parse() == Ok(1_u32 << count));
    cube.doublings =
        doublings.ok_or_else(|| InputError::new(format!("no cube shows {}", quoted(value))))?;
    cube.owner = (0..2).map(Seat).find(|seat| OWNERS[seat.index()] == owner);
    Ok(())
}

/// A checker is on the bar at either end of it.
fn side(arrangement: &Arrangement<'_>, seat: u8, name: &str) -> Result<Side, InputError> {
    let count = |cell| {
        let point = &arrangement.picture.points[arrangement.picture.index_of(cell)?];
        (point.piece? == CHECKERS[usize::from(seat)]).then_some(point.count)
    };
    let on = |place: u8| {
        let far_end = count(cell(Seat(1 - seat), BAR)).filter(|_| place == BAR);
        count(cell(Seat(seat), place)).unwrap_or(0) + far_end.unwrap_or(0)
    };
    side_of(std::array::from_fn(|index| on(index as u8 + 1)), name)
}
