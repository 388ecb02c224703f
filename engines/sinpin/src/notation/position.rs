//! A position as one line: the players, the mover, the round, how far the turn has come, and the level.

use std::sync::Arc;

use plywood_core::InputError;
use plywood_core::grid::{read_fields, read_side};
use plywood_core::text::quoted;

use crate::Position;
use crate::dungeon::{Dungeon, Tile};
use crate::items::Item;
use crate::level::{Level, Sketch};
use crate::position::{FULL_HAND, SEATS};
use crate::rules::{Rules, Rulings};
use crate::runner::{MOST_LUCKY_ROLLS, Motion, Pause, Runner, Step};

const SEAT_LETTERS: &str = "rbgy";
const MOST_GEMS: u16 = 999;

/// In the order of [`Motion::flags`].
const FLAG_LETTERS: [char; 4] = ['f', 'j', 's', 't'];
const PAUSES: [(Pause, &str); 4] = [
    (Pause::Steps, "steps"),
    (Pause::Blades, "blades"),
    (Pause::Teleporter, "teleporter"),
    (Pause::Fainted, "fainted"),
];

pub fn write_position(position: &Position) -> String {
    let player = |(seat, runner): (usize, &Runner)| {
        let cards: String = position.cards(seat).map(|card| card.to_string()).collect();
        let Runner { field, health, gems, motion, .. } = *runner;
        match motion.pause {
            Pause::Out => format!("out:{gems}"),
            _ => format!("{}:{health}:{gems}:{cards}", position.dungeon.square(field)),
        }
    };
    let players: Vec<_> = position.runners().iter().enumerate().map(player).collect();
    let (mover, round) = (&SEAT_LETTERS[position.mover..=position.mover], position.round);
    let level = Sketch::of(&position.dungeon, &position.items).write("/");
    format!("{} {mover} {round} {} {level}", players.join(","), write_turn(position))
}

fn write_turn(position: &Position) -> String {
    if position.is_placing() {
        return format!("place:{}", position.stock.map(|count| count.to_string()).join(":"));
    }
    let motion = position.runner().motion;
    let Some((_, pause)) = PAUSES.iter().find(|(pause, _)| *pause == motion.pause) else {
        return "-".to_owned();
    };
    let facing = motion.facing.map(|step| if step == Step::Left { 'l' } else { 'r' });
    let flags =
        FLAG_LETTERS.into_iter().zip(motion.flags()).filter_map(|(flag, set)| set.then_some(flag));
    let flags: String = facing.into_iter().chain(flags).collect();
    format!("{pause}:{}:{}:{flags}", motion.points, motion.lucky_rolls)
}

pub fn read_position(text: &str, rules: Rules, rulings: Rulings) -> Result<Position, InputError> {
    let names = ["the players", "the mover", "the round", "the turn", "the level"];
    let [players, mover, round, turn, level] = read_fields(text, names)?;
    let Level { dungeon, items } =
        Sketch::read(level)?.level(rulings).map_err(|fault| fault.at("the level"))?;
    let mut position = Position::new(Arc::new(dungeon), items, [0; 4], rules);
    let players: Vec<_> = players.split(',').collect();
    if players.len() != rules.seats {
        let (given, seats) = (players.len(), rules.seats);
        let cause = format!("the position has {given} players, and the rule players is {seats}");
        return Err(InputError::new(cause).adding(format_args!("give --rule players={given}")));
    }
    for (seat, player) in players.into_iter().enumerate() {
        (position.runners[seat], position.hands[seat]) =
            read_player(player, &position.dungeon).map_err(|fault| fault.at(SEATS[seat]))?;
    }
    position.mover = read_side(mover, &SEAT_LETTERS[..rules.seats])?;
    position.round = read_number(round, "the round", 1, rules.rounds + 1)?;
    read_turn(turn, &mut position)?;
    validate(&position).map_err(InputError::new)?;
    Ok(position)
}

fn read_number<T>(text: &str, name: &str, least: T, most: T) -> Result<T, InputError>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let number = text.parse().ok().filter(|number| least <= *number && *number <= most);
    number.ok_or_else(|| {
        InputError::new(format!("{name} is {least} to {most}, not {}", quoted(text)))
    })
}

fn read_player(text: &str, dungeon: &Dungeon) -> Result<(Runner, u8), InputError> {
    let read_gems = |gems| read_number(gems, "the number of gems", 0, MOST_GEMS);
    match text.split(':').collect::<Vec<_>>()[..] {
        ["out", gems] => {
            let motion = Motion { pause: Pause::Out, ..Motion::default() };
            Ok((Runner { gems: read_gems(gems)?, motion, ..Runner::at(dungeon.exit) }, FULL_HAND))
        }
        [name, health, gems, cards] if !cards.is_empty() => {
            let is_open = |&field: &_| !matches!(dungeon.tile(field), Tile::Wall | Tile::Exit);
            let field = dungeon.field(name).filter(is_open);
            let field = field
                .ok_or_else(|| InputError::new(format!("no one can stand on {}", quoted(name))))?;
            let mut hand = 0;
            for card in cards.chars() {
                hand |= 1 << read_number(&card.to_string(), "a card", 1_u8, 6)?;
            }
            let health = read_number(health, "health", 0, dungeon.rulings.most_health)?;
            Ok((Runner { health, gems: read_gems(gems)?, ..Runner::at(field) }, hand))
        }
        _ => Err(InputError::new(format!(
            "a player is FIELD:HEALTH:GEMS:CARDS or out:GEMS, not {}",
            quoted(text)
        ))),
    }
}

fn read_turn(text: &str, position: &mut Position) -> Result<(), InputError> {
    let unreadable =
        || InputError::new(format!("cannot read {} as the state of a turn", quoted(text)));
    match text.split(':').collect::<Vec<_>>()[..] {
        ["-"] => {}
        ["place", ref counts @ ..] if counts.len() == Item::ALL.len() => {
            for (item, count) in Item::ALL.into_iter().zip(counts) {
                let left = item.most() - position.items.fields(item).count() as u8;
                let name = format!("the number of {}s to place", item.name());
                position.stock[item as usize] = read_number(count, &name, 0, left)?;
            }
        }
        [pause, points, rolls, flags] if position.runner().motion.pause != Pause::Out => {
            let &(pause, _) =
                PAUSES.iter().find(|(_, name)| *name == pause).ok_or_else(unreadable)?;
            let (facing, flags) = match flags.split_at_checked(1) {
                Some(("l", rest)) => (Some(Step::Left), rest),
                Some(("r", rest)) => (Some(Step::Right), rest),
                _ => (None, flags),
            };
            if !flags.chars().all(|flag| FLAG_LETTERS.contains(&flag)) {
                return Err(unreadable());
            }
            let [owes_fall, is_thrown, has_sprung, has_teleported] =
                FLAG_LETTERS.map(|flag| flags.contains(flag));
            position.runners[position.mover].motion = Motion {
                pause,
                points: read_number(
                    points,
                    "the number of points",
                    (pause == Pause::Steps).into(),
                    6,
                )?,
                lucky_rolls: read_number(rolls, "the number of lucky rolls", 0, MOST_LUCKY_ROLLS)?,
                facing,
                owes_fall,
                is_thrown,
                has_sprung,
                has_teleported,
                climbed: [0; 2],
            };
        }
        _ => return Err(unreadable()),
    }
    Ok(())
}

fn validate(position: &Position) -> Result<(), String> {
    for (runner, seat) in position.runners().iter().zip(SEATS) {
        let (pause, tile) = (runner.motion.pause, position.dungeon.tile(runner.field));
        if (runner.health == 0) != (pause == Pause::Fainted) {
            return Err(format!("{seat} has no health exactly when the turn is `fainted`"));
        } else if pause == Pause::Blades && tile != Tile::Blades
            || pause == Pause::Teleporter && tile != Tile::Teleporter
        {
            return Err(format!("{seat} does not stand on the field that the turn names"));
        }
    }
    if position.runner().motion.pause == Pause::Out && position.inside() > 0 {
        Err(format!("{} is out, and cannot be the one to move", SEATS[position.mover]))
    } else if position.is_placing() && position.inside() < position.rules.seats {
        Err("no one is out before the race".to_owned())
    } else if position.is_placing()
        && !position.dungeon.fields().any(|field| position.is_free(field))
    {
        Err("no field is free for the items to place".to_owned())
    } else {
        Ok(())
    }
}
