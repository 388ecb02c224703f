//! The dungeon, seen from the side.

use plywood_core::picture::{Picture, Piece, Rgb};

use crate::Position;
use crate::dungeon::Tile;
use crate::items::Item;
use crate::level::{Sketch, Symbol};
use crate::position::SEATS;
use crate::runner::{Pause, Runner};

const STONE: Rgb = Rgb(104, 96, 92);
const AIR: Rgb = Rgb(238, 230, 212);
const STEEL: Rgb = Rgb(112, 124, 140);
const TIMBER: Rgb = Rgb(164, 112, 56);
const PLAYERS: [(char, Rgb); 4] = [
    ('R', Rgb(214, 48, 40)),
    ('B', Rgb(36, 100, 214)),
    ('G', Rgb(28, 144, 64)),
    ('Y', Rgb(214, 160, 0)),
];

const PAWN: &str = "M50 10a15 15 0 1 1-.1 0zM38 42h24l16 14-6 8-10-7v15l8 24h-14l-6-18-6 18h-14l8-24v-15l-10 7-6-8z";
const DOOR: &str = "M16 99v-58a34 34 0 0 1 68 0v58zM34 80l16-46 16 46M40 64h20";
const EXIT: &str =
    "M16 99v-58a34 34 0 0 1 68 0v58zM30 78h13v-6a19 19 0 1 1 14 0v6h13h-13v-6a19 19 0 1 0-14 0v6z";
const LADDER: &str =
    "M22 0h8v100h-8zM70 0h8v100h-8zM30 13h40v7h-40zM30 46h40v7h-40zM30 80h40v7h-40z";
const SPIKES: &str = "M2 99l12-52 12 52 12-62 12 62 12-62 12 62 12-52 12 52z";
const BLADES: &str =
    "M50 6l12 26 30-6-18 24 18 24-30-6-12 26-12-26-30 6 18-24-18-24 30 6zM50 43a7 7 0 1 0 .1 0z";
const SPRINGBOARD: &str =
    "M10 50h80v10h-80zM30 60h40l-28 10 28 9-28 10 28 10h-40l-0-4 16-6-16-10 16-9-16-7z";
const TELEPORTER: &str = "M50 6a32 44 0 1 1-.1 0zM50 22a18 28 0 1 0 .1 0zM50 38a7 12 0 1 1-.1 0z";
const GEM: &str = "M34 28h32l14 18-30 34-30-34zM20 46h60M34 28l6 18 10 34 10-34 6-18";
const HEART: &str = "M50 82c-40-26-34-56-16-56 8 0 14 5 16 12 2-7 8-12 16-12 18 0 24 30-16 56z";
const CHEST: &str = "M14 96v-36q0-20 20-20h32q20 0 20 20v36zM14 64h72M45 58h10v16h-10z";
const OPENED_CHEST: &str = "M14 96v-32h72v32zM14 64l8-36h56l8 36z";
const WEB: &str = "M50 8l30 12 12 30-12 30-30 12-30-12-12-30 12-30zM50 28l16 6 6 16-6 16-16 6-16-6-6-16 6-16zM50 2v96M2 50h96M16 16l68 68M84 16l-68 68";

/// The colour of a field, and what is drawn on it.
pub fn look(symbol: Symbol) -> (Rgb, Option<Piece>) {
    let (glyph, colour, path) = match symbol {
        Symbol::Tile(Tile::Air) => return (AIR, None),
        Symbol::Tile(Tile::Wall) => return (STONE, Some(Piece::outlined('#', ' ', STONE, ""))),
        Symbol::Tile(Tile::Door) => ('α', Rgb(196, 150, 96), DOOR),
        Symbol::Tile(Tile::Exit) => ('Ω', Rgb(72, 176, 96), EXIT),
        Symbol::Tile(Tile::Ladder) => ('╫', TIMBER, LADDER),
        Symbol::Tile(Tile::Spikes) => ('▲', STEEL, SPIKES),
        Symbol::Tile(Tile::Blades) => ('✕', STEEL, BLADES),
        Symbol::Tile(Tile::Springboard) => ('↥', Rgb(226, 120, 24), SPRINGBOARD),
        Symbol::Tile(Tile::Teleporter) => ('◎', Rgb(150, 84, 210), TELEPORTER),
        Symbol::Item(Item::Gem) => ('◆', Rgb(24, 180, 210), GEM),
        Symbol::Item(Item::Heart) => ('♥', Rgb(232, 72, 120), HEART),
        Symbol::Item(Item::Chest) => ('▣', TIMBER, CHEST),
        Symbol::OpenedChest => ('□', TIMBER, OPENED_CHEST),
        Symbol::Item(Item::Web) => ('✱', Rgb(190, 186, 182), WEB),
    };
    (AIR, Some(Piece::outlined(symbol.letter(), glyph, colour, path)))
}

pub fn pawn(seat: usize) -> Piece {
    let (letter, colour) = PLAYERS[seat];
    Piece::outlined(letter, '♟', colour, PAWN)
}

/// Items are marks too, so that a printed level shows them.
pub fn draw(sketch: &Sketch) -> Picture {
    let mut picture = Picture::lettered(sketch.rows[0].len() as u8, sketch.rows.len() as u8);
    picture.is_upright = true;
    for (row, symbols) in (0..).zip(&sketch.rows) {
        for (column, &symbol) in (0..).zip(symbols) {
            let (ground, mark) = look(symbol);
            picture.add(column, row, ground, None).mark = mark;
        }
    }
    picture
}

pub fn of(position: &Position) -> Picture {
    let mut picture = draw(&Sketch::of(&position.dungeon, &position.items));
    // The mover comes first, so that it is the one seen where several share a field.
    for seat in
        (0..position.rules.seats).map(|place| (position.mover + place) % position.rules.seats)
    {
        let (runner, piece) = (position.runners[seat], pawn(seat));
        let is_there = |cell| cell == runner.field.cell() && runner.motion.pause != Pause::Out;
        match picture.points.iter_mut().find(|point| is_there(point.cell())) {
            Some(point) if point.piece.is_some() => point.others.push(piece),
            Some(point) => (point.piece, point.count) = (Some(piece), 1),
            None => {}
        }
    }
    picture.notes.extend((0..position.rules.seats).map(|seat| standing(position, seat)));
    picture.notes.extend(task(position));
    picture
}

fn standing(position: &Position, seat: usize) -> String {
    let Runner { field, health, gems, motion, .. } = position.runners[seat];
    let name = format!("{}{}", PLAYERS[seat].0, &SEATS[seat][1..]);
    let gems = format!("{gems} gem{}", if gems == 1 { "" } else { "s" });
    let cards: String = position.cards(seat).map(|card| format!(" {card}")).collect();
    let cards = if position.rules.rolls_points { String::new() } else { format!(", cards{cards}") };
    match motion.pause {
        Pause::Out => format!("{name} is out with {gems}"),
        _ => {
            format!("{name} on {}: {gems}, health {health}{cards}", position.dungeon.square(field))
        }
    }
}

fn task(position: &Position) -> Option<String> {
    let (motion, round) = (
        position.runner().motion,
        format!("Round {} of {}", position.round, position.rules.rounds),
    );
    Some(match motion.pause {
        _ if position.is_over() => return None,
        _ if position.is_placing() => {
            let left =
                Item::ALL.map(|item| format!("{}s {}", item.name(), position.stock[item as usize]));
            format!("Left to place: {}", left.join(", "))
        }
        Pause::Steps => format!("{round}; points to spend: {}", motion.points),
        Pause::Blades => format!("{round}; the die decides at the blades"),
        Pause::Teleporter => format!("{round}; {}", super::moves::destination_wanted(position)),
        Pause::Fainted => format!("{round}; go back to the door, or pay for health"),
        _ => round,
    })
}
