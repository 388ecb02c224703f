//! A tournament once all is settled: its game, its bots and which games it has.

use std::sync::Arc;

use plywood_core::record::RecordFormat;
use plywood_core::text::quoted;
use plywood_core::{InputError, Seat, Setup};
use plywood_view::{AnyGame, GameEntry};

use crate::audit;
use crate::plan::{Bot, Plan};
use crate::played::PlayedGame;
use crate::schedule::{Fixture, Schedule, count_sides};
use crate::study::Course;
use crate::tally::Brief;

pub struct Event {
    pub game: AnyGame,
    pub setup: Setup,
    pub plan: Plan,
    pub schedule: Schedule,
}

impl Event {
    pub fn new(entry: &GameEntry, setup: &Setup, plan: Plan) -> Result<Self, InputError> {
        let (game, plan) = (entry.open(setup)?, plan.settled()?);
        let schedule = Schedule::new(&plan, sides(&game, &plan)?, &pins(&game, &plan)?)?;
        Ok(Self { game, setup: setup.clone(), plan, schedule })
    }

    pub fn extension(&self) -> Option<&'static str> {
        self.game.record_format().map(RecordFormat::extension)
    }

    /// What counts of a game.
    pub fn brief(&self, fixture: &Fixture, played: &PlayedGame) -> Result<Brief, InputError> {
        let course = self.plan.is_for_study.then(|| Course::of(&self.game, played)).transpose()?;
        Ok(Brief { course: course.map(Arc::new), ..audit::brief(&self.game, fixture, played)? })
    }

    /// What counts of a stored game, if it has a place in `schedule` and its result is true.
    pub fn admit(&self, schedule: &Schedule, game: &PlayedGame) -> Result<Brief, InputError> {
        let fits = |fixture: &Fixture| {
            let names = fixture.bots.iter().map(|&bot| &self.plan.bots[bot].name);
            fixture.round == game.round && names.eq(&game.players)
        };
        let fixture = schedule.owns(game.index).then(|| schedule.fixture(game.index));
        let fixture = fixture.filter(fits).ok_or_else(|| {
            InputError::new(format!(
                "game {} has no place in a tournament of {} games a pairing; give --games and --shard as \
                 before, or another --out",
                game.number(), self.plan.games
            ))
        })?;
        audit::check(&self.game, &fixture, game)
            .and_then(|()| self.brief(&fixture, game))
            .map_err(|fault| InputError::new(format!("{fault}; delete the line to play it again")))
    }
}

/// The side of each seat, if the game can be played as planned.
fn sides(game: &AnyGame, plan: &Plan) -> Result<Vec<usize>, InputError> {
    let sides: Vec<_> = (0..game.seats().len()).map(|seat| game.side(Seat(seat as u8))).collect();
    let name = game.about().name;
    match count_sides(&sides) {
        0 | 1 => {
            Err(InputError::new(format!("{name} has no opponent; use `plywood solve {name}`")))
        }
        3.. if plan.adjudication.resign.is_some() => {
            Err(InputError::new("a bot can resign only in a game of two sides"))
        }
        _ => Ok(sides),
    }
}

/// For each bot, the side that it is pinned to.
fn pins(game: &AnyGame, plan: &Plan) -> Result<Vec<Option<usize>>, InputError> {
    let pin = |bot: &Bot| {
        let seat = bot.seat.as_deref().map(|name| game.seat_named(name)).transpose();
        let seat = seat.map_err(|error| error.at(format_args!("bot {}", quoted(&bot.name))))?;
        Ok(seat.map(|seat| game.side(seat)))
    };
    plan.bots.iter().map(pin).collect()
}
