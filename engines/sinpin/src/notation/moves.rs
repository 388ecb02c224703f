//! Moves as text: `4rrur` or `4-g7`, `gem-c3`, `to-k9`, `die5`, `door` and `pay`.

use plywood_core::{MoveFault, Position as _, Turn};

use crate::dungeon::Field;
use crate::items::Item;
use crate::moves::Action;
use crate::runner::{PRICE_OF_HEALTH, Pause, Runner, Step};
use crate::{Move, Position};

/// In the order of [`Step::ALL`].
const STEP_LETTERS: [char; 5] = ['l', 'r', 'u', 'd', 's'];

type Reading = Result<Move, MoveFault<Move>>;

pub fn write(position: &Position, action: Action) -> String {
    let square = |field| position.dungeon.square(field);
    match action {
        Action::Place(item, field) => format!("{}-{}", item.name(), square(field)),
        Action::Run(card, path) => {
            let steps = path.steps().map(|step| STEP_LETTERS[step as usize]);
            card.map(|card| char::from(b'0' + card)).into_iter().chain(steps).collect()
        }
        Action::Roll(pips) => format!("die{pips}"),
        Action::Teleport(field) => format!("to-{}", square(field)),
        Action::Restart => "door".to_owned(),
        Action::Pay => "pay".to_owned(),
    }
}

/// A run by its card and its end, if no other run has both.
pub fn write_short(position: &Position, action: Action) -> Option<String> {
    let Action::Run(card, _) = action else { return None };
    let end = position.runner_after(action).field;
    let (square, rivals) =
        (position.dungeon.square(end), runs(position, card, |other| other.field == end));
    (rivals.len() == 1).then(|| card.map_or(square.to_string(), |card| format!("{card}-{square}")))
}

/// `card 4: up, 3 right, to g7`
pub fn describe(position: &Position, action: Action) -> String {
    const WAYS: [&str; 5] = ["left", "right", "up", "down", "wait"];
    let square = |field| position.dungeon.square(field);
    match action {
        Action::Place(item, field) => format!("{} on {}", item.name(), square(field)),
        Action::Run(card, path) => {
            let steps: Vec<_> = path.steps().map(|step| WAYS[step as usize]).collect();
            let stretches = steps.chunk_by(|one, other| one == other).map(|same| match same {
                [way] => format!("{way}, "),
                _ => format!("{} {}, ", same.len(), same[0]),
            });
            let card = card.map(|card| format!("card {card}: ")).unwrap_or_default();
            let end = square(position.runner_after(action).field);
            format!("{card}{}to {end}", stretches.collect::<String>())
        }
        Action::Roll(pips) => format!("rolls {pips}"),
        Action::Teleport(field) => format!("teleport to {}", square(field)),
        Action::Restart => "back to the door".to_owned(),
        Action::Pay => format!("pay {PRICE_OF_HEALTH} gems for health"),
    }
}

fn runs(position: &Position, card: Option<u8>, fits: impl Fn(&Runner) -> bool) -> Vec<Move> {
    let runs = position.course().runs(position.set_out(card)).into_iter();
    runs.filter(|(end, _)| fits(end)).map(|(_, path)| Move(Action::Run(card, path))).collect()
}

fn illegal(reason: impl ToString) -> Reading {
    Err(MoveFault::Illegal(reason.to_string()))
}

pub fn read(position: &Position, text: &str) -> Reading {
    let text = text.to_ascii_lowercase().replace(['-', ':', ' ', '@'], "");
    let after = |word: &str| text.strip_prefix(word).unwrap_or(&text);
    let runner = position.runner();
    match runner.motion.pause {
        _ if position.is_over() => illegal("the game is over"),
        _ if position.is_placing() => read_placement(position, &text),
        _ if position.turn() == Turn::Chance => match after("die").parse() {
            Ok(pips @ 1..=6) => Ok(Move(Action::Roll(pips))),
            _ => illegal("the die is rolled first"),
        },
        Pause::Teleporter => {
            let named = position.dungeon.field(after("to"));
            match position.dungeon.destinations(runner.field).find(|&to| Some(to) == named) {
                Some(to) => Ok(Move(Action::Teleport(to))),
                None => illegal(format!("{} first", destination_wanted(position))),
            }
        }
        Pause::Fainted => match text.as_str() {
            "door" => Ok(Move(Action::Restart)),
            "pay" if runner.gems >= PRICE_OF_HEALTH => Ok(Move(Action::Pay)),
            "pay" => illegal(format!("one health costs {PRICE_OF_HEALTH} gems")),
            _ => illegal("with no health left, go back to the door or pay"),
        },
        Pause::Rest => match text.as_bytes().first() {
            Some(&digit @ b'1'..=b'6')
                if position.cards(position.mover).any(|card| card == digit - b'0') =>
            {
                read_run(position, Some(digit - b'0'), &text[1..])
            }
            Some(b'1'..=b'6') => illegal(format!("the card {} has been played", &text[..1])),
            Some(b'0'..=b'9') => illegal("the cards are 1 to 6"),
            _ => illegal("a turn begins with a card, as in 3-f2 or 3rur"),
        },
        _ => read_run(position, None, &text),
    }
}

pub fn destination_wanted(position: &Position) -> &'static str {
    match position.dungeon.rulings.teleport_anywhere {
        true => "pick another teleporter or a field of air",
        false => "pick another teleporter",
    }
}

fn read_placement(position: &Position, text: &str) -> Reading {
    let split = |item: Item| Some((item, position.dungeon.field(text.strip_prefix(item.name())?)?));
    match Item::ALL.into_iter().find_map(split) {
        None => illegal("the items are placed first, as in gem-c3"),
        Some((item, _)) if position.stock[item as usize] == 0 => {
            illegal(format!("no {} is left", item.name()))
        }
        Some((_, field)) if !position.is_free(field) => {
            illegal("an item goes on a free field of air")
        }
        Some((item, field)) => Ok(Move(Action::Place(item, field))),
    }
}

fn read_run(position: &Position, card: Option<u8>, text: &str) -> Reading {
    let fits = match position.dungeon.field(text) {
        Some(end) => runs(position, card, |runner| runner.field == end),
        None => {
            let end = walk(position, card, text)?;
            runs(position, card, |runner| *runner == end)
        }
    };
    match fits[..] {
        [] => illegal(format!("those points cannot end on {text}")),
        [only] => Ok(only),
        _ => Err(MoveFault::Ambiguous(fits)),
    }
}

/// Follows typed steps. Points that are left after a sideways one go straight on.
fn walk(position: &Position, card: Option<u8>, text: &str) -> Result<Runner, MoveFault<Move>> {
    let step_of = |letter| {
        let letter = if letter == 'j' { 'u' } else { letter };
        Some(Step::ALL[STEP_LETTERS.iter().position(|&known| known == letter)?])
    };
    let steps: Vec<_> =
        text.chars().map(step_of).collect::<Option<_>>().ok_or(MoveFault::Unreadable)?;
    let (mut course, mut runner) = (position.course(), position.set_out(card));
    let name = |field: Field| position.dungeon.square(field);
    for (number, &step) in (1..).zip(&steps) {
        let objection = match runner.motion.pause {
            Pause::Steps => course.objection(&runner, step),
            _ => Some("the run has already stopped"),
        };
        if let Some(objection) = objection {
            return Err(MoveFault::Illegal(format!(
                "at step {number}, on {}, {objection}",
                name(runner.field)
            )));
        }
        runner = course.step(runner, step);
    }
    let mut heading = steps.last().copied().filter(|step| matches!(step, Step::Left | Step::Right));
    while runner.motion.pause == Pause::Steps {
        let choices = heading.map(|heading| [heading, Step::Left, Step::Right, Step::Stay]);
        heading =
            choices.into_iter().flatten().find(|&step| course.objection(&runner, step).is_none());
        let left =
            || MoveFault::Illegal(format!("{} more points must be spent", runner.motion.points));
        runner = course.step(runner, heading.ok_or_else(left)?);
    }
    Ok(runner)
}
