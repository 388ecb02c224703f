//! A board as the networks see it: the checkers, and what a small network is slow to count itself.

use std::sync::LazyLock;

use plywood_nn::dense::{INPUT_UNIT, INPUTS, Inputs};

use crate::rules::board::{BAR, Board, HOME, PLACES, POINTS, Side, highest, mirrored, opposite};
use crate::rules::dice::Dice;

/// Each side has half of the inputs, and its features follow its four planes of checkers.
const HALF: usize = INPUTS / 2;
const FEATURES: usize = 4 * PLACES;

/// The checkers alone: blots, points, spares and stacks.
#[inline(always)]
pub fn checkers(board: &Board) -> Inputs {
    let mut inputs = [0; INPUTS];
    for (half, side) in
        inputs.as_chunks_mut::<HALF>().0.iter_mut().zip([&board.mover, &board.other])
    {
        let planes = [
            plane(side, |count| if count == 1 { INPUT_UNIT } else { 0 }),
            plane(side, |count| if count >= 2 { INPUT_UNIT } else { 0 }),
            plane(side, |count| if count >= 3 { INPUT_UNIT } else { 0 }),
            plane(side, |count| count.saturating_sub(3).wrapping_mul(INPUT_UNIT / 2)),
        ];
        // Each plane's padding is overwritten by the next.
        for (index, plane) in planes.iter().enumerate() {
            half[index * PLACES..][..32].copy_from_slice(plane);
        }
    }
    inputs
}

#[inline(always)]
fn plane(side: &Side, input: impl Fn(u8) -> u8) -> [u8; 32] {
    let mut plane = side.0;
    for count in &mut plane {
        *count = input(*count);
    }
    plane
}

/// The checkers and the state of the race.
#[inline(always)]
pub fn race(board: &Board) -> Inputs {
    let mut inputs = checkers(board);
    let sides = [(&board.mover, &board.other), (&board.other, &board.mover)];
    for (half, (own, other)) in inputs.as_chunks_mut::<HALF>().0.iter_mut().zip(sides) {
        let crossings: u16 =
            [6, 12, 18].map(|edge| own.pips_to(edge) - own.pips_to(edge + 1)).iter().sum();
        let features = [
            own.pips() / 2,
            other.pips().saturating_sub(own.pips()) * 2,
            own.pips_to(HOME),
            crossings * 8,
            u16::from(own.rearmost()) * 2,
        ];
        put(half, &features);
    }
    inputs
}

/// The checkers, and the shots, blockades and timing of each side.
#[inline(always)]
pub fn contact(board: &Board) -> Inputs {
    let (mut inputs, escapes) = (checkers(board), &*ESCAPES);
    let (mover, other) = (Army::of(&board.mover), Army::of(&board.other));
    let sides = [(&mover, &other), (&other, &mover)];
    for (half, (own, other)) in inputs.as_chunks_mut::<HALF>().0.iter_mut().zip(sides) {
        put(half, &own.features(other, escapes));
    }
    inputs
}

#[inline(always)]
fn put(half: &mut [u8; HALF], features: &[u16]) {
    for (input, &feature) in half[FEATURES..].iter_mut().zip(features) {
        *input = feature.min(255) as u8;
    }
}

/// For each set of blocks in the 12 points ahead, the nearest in the top bit: the rolls out of 36
/// that one checker can play in full, and those of them that take it past all the blocks.
type Escapes = [[u8; 2]; 1 << 12];

static ESCAPES: LazyLock<Escapes> = LazyLock::new(|| {
    std::array::from_fn(|blocks| {
        let is_open = |pips: u8| blocks >> (12 - pips) & 1 == 0;
        let mut counts = [0; 2];
        for dice @ Dice { high, low } in Dice::ALL {
            if is_open(high + low) && (is_open(high) || is_open(low)) {
                let throws = 2 - u8::from(dice.is_double());
                counts[0] += throws;
                counts[1] +=
                    throws * u8::from(blocks.trailing_zeros() > u32::from(12 - high - low));
            }
        }
        counts
    })
});

struct Army<'a> {
    side: &'a Side,
    held: u32,
    made: u32,
    pips: u16,
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn of(side: &'a Side) -> Self {
        Self { side, held: side.holding(1), made: side.holding(2) & POINTS, pips: side.pips() }
    }

    /// Each is scaled so that a large value is one or two input units.
    #[inline(always)]
    fn features(&self, other: &Self, escapes: &Escapes) -> [u16; 20] {
        let (blocks, last) = (mirrored(other.made), highest(self.held));
        let their_last = opposite(highest(other.held));
        let ways = |from: u8| escapes[((u64::from(blocks) << 12) >> from) as usize & 0xFFF];
        let hemmed = |places: std::ops::RangeInclusive<u8>| {
            36 - u16::from(places.fold(36, |fewest, from| ways(from)[0].min(fewest)))
        };
        let mut stuck = 0;
        for from in 13..=BAR {
            stuck += u16::from(self.side[from]) * u16::from(36 - ways(from)[0]);
        }
        let closed = (blocks >> opposite(HOME)).count_ones() as u16;
        let waiting = u16::from(self.side[BAR]);
        let anchors = self.made >> 18;
        let spare_pips = self.side.pips_to(HOME).saturating_sub(self.pips_of_rear());
        let [hits, double_hits, pips_sent_back] = self.shots(other);
        [
            self.pips / 4,
            other.pips.saturating_sub(self.pips),
            self.side.pips_to(their_last.saturating_sub(1)) / 4,
            u16::from(last.saturating_sub(12)) * 3,
            if anchors == 0 { 0 } else { (8 - anchors.trailing_zeros() as u16) * 6 },
            anchors.count_ones().saturating_sub(1) as u16 * 24,
            spare_pips / 2,
            hits * 2,
            double_hits * 3,
            pips_sent_back / 8,
            hits * ((self.made & 0x7E).count_ones() as u16).pow(2) / 8,
            36 - u16::from(ways(last)[0]),
            36 - u16::from(ways(last)[1]),
            hemmed(16..=BAR),
            hemmed(16..=last),
            stuck / 2,
            closed * closed * 2,
            if waiting == 0 { 0 } else { closed * closed * (waiting + 1) },
            longest_run(self.made).saturating_sub(1) * 12,
            ((self.held & !self.made & POINTS) >> their_last).count_ones() as u16 * 12,
        ]
    }

    /// The pips that the checkers in the far quarter need to come home.
    #[inline(always)]
    fn pips_of_rear(&self) -> u16 {
        (18..=BAR).map(|place| u16::from(self.side[place]) * u16::from(place - HOME)).sum()
    }

    /// Over the 36 rolls: those that can hit, those that can hit either of two blots, and the sum
    /// of the most pips that each can send back.
    #[inline(always)]
    fn shots(&self, other: &Self) -> [u16; 3] {
        let (blots, open) =
            (mirrored(other.held & !other.made & POINTS), POINTS & !mirrored(other.made));
        if blots & ((1 << highest(self.held)) - 1) == 0 {
            return [0; 3];
        }
        let waiting = self.side[BAR];
        let first_movers = if waiting > 0 { 1 << BAR } else { self.held };
        let mut sums = [0; 3];
        let mut count = |landings: u32, throws: u16| {
            let hit = landings & blots;
            sums[0] += throws * u16::from(hit != 0);
            sums[1] += throws * u16::from(hit & hit.wrapping_sub(1) != 0);
            sums[2] += throws * u16::from(highest(hit));
        };
        for high in 1..=6 {
            let by_high = first_movers >> high & open;
            for low in 1..high {
                let by_low = first_movers >> low & open;
                let then = |first: u32, die: u8| {
                    if first == 0 || waiting > 1 { 0 } else { (self.held | first) >> die & open }
                };
                count(by_high | by_low | then(by_high, low) | then(by_low, high), 2);
            }
            let mut landings = by_high;
            for _ in waiting.max(1)..if by_high == 0 { 0 } else { 4 } {
                landings |= (self.held | landings) >> high & open;
            }
            count(landings, 1);
        }
        sums
    }
}

#[inline(always)]
fn longest_run(mut points: u32) -> u16 {
    let mut length = 0;
    for _ in 0..6 {
        length += u16::from(points != 0);
        points &= points >> 1;
    }
    length
}
