//! Nim: take any number of sticks from one heap. Whoever takes the last stick wins.

use plywood_core::picture::{Cell, Picture, Piece, Rgb, Stroke};
use plywood_core::random::mix;
use plywood_core::text::quoted;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, MoveFault, Notation, Outcome,
    Position, Search, Seat, Setup, Turn,
};
use plywood_search::fitted::{Bare, Described, Fitted, Terms};

const START: [u8; 3] = [3, 4, 5];

#[derive(Clone)]
pub struct Heaps {
    sticks: [u8; 3],
    mover: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    heap: u8,
    sticks: u8,
}

impl Position for Heaps {
    type Move = Take;
    type Moves = Vec<Take>;

    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.mover))
    }

    fn legal_moves(&self, out: &mut Vec<Take>) {
        for (heap, &size) in (0..).zip(&self.sticks) {
            out.extend((1..=size).map(|sticks| Take { heap, sticks }));
        }
    }

    fn play(&mut self, Take { heap, sticks }: Take) {
        self.sticks[usize::from(heap)] -= sticks;
        self.mover ^= 1;
    }

    fn key(&self) -> u64 {
        let [a, b, c] = self.sticks;
        mix(u32::from_le_bytes([a, b, c, self.mover]).into())
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        (self.sticks == [0; 3]).then(|| Outcome::win(Seat(self.mover ^ 1), 2, "the last stick"))
    }
}

impl Notation for Heaps {
    /// The heaps and the mover: `3 4 5 0`.
    fn write_position(&self) -> String {
        let [a, b, c] = self.sticks;
        format!("{a} {b} {c} {}", self.mover)
    }

    /// The heap and the sticks: `b2`.
    fn write_move(&self, Take { heap, sticks }: Take) -> String {
        format!("{}{sticks}", char::from(b'a' + heap))
    }

    fn read_move(&self, text: &str) -> Result<Take, MoveFault<Take>> {
        self.moves()
            .into_iter()
            .find(|&mv| self.write_move(mv) == text)
            .ok_or(MoveFault::Unreadable)
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(3, 5);
        for (heap, &size) in (0..).zip(&self.sticks) {
            for height in 0..5 {
                let stick = (height < size).then_some(Piece::disc('o', Rgb::WHITE));
                picture.add(heap, 4 - height, Rgb::WOOD, stick);
            }
        }
        picture
    }

    fn strokes(&self, Take { heap, sticks }: Take) -> Vec<Stroke> {
        vec![Stroke::Take(Cell::new(heap, 4 + sticks - self.sticks[usize::from(heap)]))]
    }
}

/// This gives the game a net, its training and a search.
impl Described for Heaps {
    const NAME: &'static str = "nim";

    fn describe(&self, terms: &mut impl Terms) {
        for size in self.sticks {
            terms.choice(size.into(), 6);
        }
    }
}

pub struct Nim;

impl Nim {
    /// No weights are built in. A game of yours would give those that it has trained.
    fn fitted(&self) -> Fitted<Bare<Heaps>> {
        Fitted::new(self.start(), &[])
    }
}

impl Game for Nim {
    type Position = Heaps;

    const ABOUT: &'static About =
        &About { name: "nim", title: "Nim", variants: &["standard"], rules: &[] };

    fn new(_setup: &Setup) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn seats(&self) -> &[&'static str] {
        &["first", "second"]
    }

    fn start(&self) -> Heaps {
        Heaps { sticks: START, mover: 0 }
    }

    fn read_position(&self, text: &str, _warnings: &mut Vec<String>) -> Result<Heaps, InputError> {
        match text.split_whitespace().map(str::parse).collect::<Result<Vec<u8>, _>>().as_deref() {
            Ok(&[a @ ..=5, b @ ..=5, c @ ..=5, mover @ ..=1]) => {
                Ok(Heaps { sticks: [a, b, c], mover })
            }
            _ => Err(InputError::new(format!("{} is not a position like 3 4 5 0", quoted(text)))),
        }
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Heaps>>, Error> {
        self.fitted().engine(options)
    }

    fn capabilities(&self) -> Capabilities<Heaps> {
        Capabilities { trainer: Some(Box::new(self.fitted())), ..Capabilities::default() }
    }

    fn bench_suite(&self) -> &'static str {
        "3 4 5 0 ;acd 12"
    }

    fn opening_plies(&self) -> usize {
        0
    }
}
