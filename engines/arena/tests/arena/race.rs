//! A small game with a die, for one to four seats, alone or in teams.
//!
//! The mover rolls, and then walks that far or rests. The first to the goal wins.

use plywood_core::picture::{Picture, Piece, Rgb};
use plywood_core::{
    About, EngineOptions, Error, Game, InputError, MoveFault, Notation, Outcome, Position, Search,
    Seat, Setup, Turn,
};

const GOAL: u8 = 20;

#[derive(Clone)]
pub struct Race {
    seats: usize,
    teams: bool,
    places: [u8; 4],
    mover: u8,
    /// Zero until it is rolled.
    die: u8,
}

impl Position for Race {
    /// The roll, or the steps to walk.
    type Move = u8;
    type Moves = Vec<u8>;

    fn turn(&self) -> Turn {
        if self.die == 0 { Turn::Chance } else { Turn::Player(Seat(self.mover)) }
    }

    fn legal_moves(&self, out: &mut Vec<u8>) {
        out.extend(if self.die == 0 { (1..=6).collect() } else { vec![0, self.die] });
    }

    fn play(&mut self, mv: u8) {
        if self.die == 0 {
            self.die = mv;
        } else {
            self.places[usize::from(self.mover)] += mv;
            (self.mover, self.die) = ((self.mover + 1) % self.seats as u8, 0);
        }
    }

    fn side(&self, seat: Seat) -> usize {
        if self.teams { seat.index() % 2 } else { seat.index() }
    }

    fn key(&self) -> u64 {
        u64::from(u32::from_le_bytes(self.places)) << 8 | u64::from(self.mover << 4 | self.die)
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        let first = self.places.iter().position(|&place| place >= GOAL)?;
        let share = |seat| f64::from(self.side(Seat(seat as u8)) == self.side(Seat(first as u8)));
        Some(Outcome::new((0..self.seats).map(share), "goal"))
    }
}

impl Notation for Race {
    fn write_position(&self) -> String {
        format!("{:?} {} {}", self.places, self.mover, self.die)
    }

    fn write_move(&self, mv: u8) -> String {
        format!("{}{mv}", if self.die == 0 { "roll" } else { "walk" })
    }

    fn read_move(&self, text: &str) -> Result<u8, MoveFault<u8>> {
        self.moves()
            .into_iter()
            .find(|&mv| self.write_move(mv) == text)
            .ok_or(MoveFault::Unreadable)
    }

    fn strokes(&self, _mv: Self::Move) -> Vec<plywood_core::picture::Stroke> {
        Vec::new()
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(GOAL, 1);
        for place in 0..GOAL {
            let runner = self.places.contains(&place).then_some(Piece::new('o', 'o', Rgb::BLACK));
            picture.add(place, 0, Rgb::LIGHT_SQUARE, runner);
        }
        picture
    }
}

impl Game for Race {
    type Position = Self;

    const ABOUT: &'static About =
        &About { name: "race", title: "Race", variants: &["1", "2", "3", "teams"], rules: &[] };

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let seats = setup.variant.as_deref().and_then(|name| name.parse().ok()).unwrap_or(4);
        Ok(Self { seats, teams: seats == 4, places: [0; 4], mover: 0, die: 0 })
    }

    fn seats(&self) -> &[&'static str] {
        &["a", "b", "c", "d"][..self.seats]
    }

    fn start(&self) -> Self {
        self.clone()
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Self, InputError> {
        let is_start = text == self.write_position();
        is_start.then(|| self.start()).ok_or_else(|| InputError::new("only the start is read"))
    }

    fn engine(&self, _: &EngineOptions) -> Result<Box<dyn Search<Self>>, Error> {
        Ok(Box::new(Unfinished))
    }

    fn bench_suite(&self) -> &'static str {
        ""
    }

    fn opening_plies(&self) -> usize {
        0
    }
}

/// An engine that panics.
struct Unfinished;

impl Search<Race> for Unfinished {
    fn search(
        &mut self,
        _: &plywood_core::History<Race>,
        _: &plywood_core::Request<'_, u8>,
        _: &mut dyn FnMut(&plywood_core::Report<u8>),
    ) -> plywood_core::Report<u8> {
        panic!("a planted bug")
    }

    fn reset(&mut self, _seed: u64) {}
}
