//! The 16 bytes that end a table.
//!
//! Each 16 MiB of what comes before them has a hash of 256 bits, and they are the hash of those
//! hashes. Both are of Google's CityHash 1.0.3, whose form with CRC-32C no crate offers.

use std::num::Wrapping;

const PIECE_BYTES: usize = 1 << 24;
const PRIME: Word = Wrapping(0xC3A5_C85C_97CB_3127);
/// The hash takes in five words a step, and six steps a round.
const STEP_BYTES: usize = 40;
const ROUND_BYTES: usize = 6 * STEP_BYTES;
/// The steps whose words go to the CRC in one call.
const STEPS_A_BATCH: usize = 90;

type Word = Wrapping<u64>;

/// Whether a whole file ends in the checksum of the rest.
pub fn matches(file: &[u8]) -> bool {
    file.split_last_chunk().is_some_and(|(contents, stored)| of(contents) == *stored)
}

/// The checksum that follows `contents`.
pub fn of(contents: &[u8]) -> [u8; 16] {
    let words = contents.chunks(PIECE_BYTES).flat_map(hash_256);
    let hashes: Vec<_> = words.flat_map(|word| word.0.to_le_bytes()).collect();
    let sum = if hashes.len() <= 900 {
        // The crate has the first word in the high half.
        cityhash_rs::cityhash_103_128(&hashes).rotate_left(64)
    } else {
        let [.., low, high] = hash_256(&hashes);
        u128::from(high.0) << 64 | u128::from(low.0)
    };
    sum.to_le_bytes()
}

fn hash_256(bytes: &[u8]) -> [Word; 4] {
    if bytes.len() >= ROUND_BYTES {
        return hash_long(bytes, 0);
    }
    let mut padded = [0; ROUND_BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    hash_long(&padded, !(bytes.len() as u32))
}

/// The hash of at least one round.
fn hash_long(bytes: &[u8], seed: u32) -> [Word; 4] {
    let (word, length) = (|at: usize| word_at(bytes, at), Wrapping(bytes.len() as u64));
    let second = word(96) + PRIME;
    let (third, fourth) = (blend(second, length), word(120) * PRIME + length);
    let mut state = State {
        lanes: [word(56) + PRIME, second, third, fourth, word(184) + Wrapping(seed.into())],
        spare: third + fourth,
        crcs: [seed, 0, 0, 0, 0],
    };
    let (rounds, rest) = bytes.split_at(bytes.len() / ROUND_BYTES * ROUND_BYTES);
    for batch in rounds.as_chunks().0.chunks(STEPS_A_BATCH) {
        state.absorb(batch, true);
    }
    let (steps, tail) = rest.as_chunks();
    state.absorb(steps, false);
    if !tail.is_empty() {
        state.absorb(bytes[bytes.len() - STEP_BYTES..].as_chunks().0, false);
    }
    state.finish(third, fourth)
}

struct State {
    lanes: [Word; 5],
    spare: Word,
    /// For each lane, the CRC-32C of all the values that it has had.
    crcs: [u32; 5],
}

impl State {
    /// Within `rounds`, every other step is a light one, which does not multiply.
    fn absorb(&mut self, steps: &[[u8; STEP_BYTES]], rounds: bool) {
        let mut values = [[[0; 8]; STEPS_A_BATCH]; 5];
        for (index, step) in steps.iter().enumerate() {
            let is_light = rounds && index % 2 == 0;
            let [first, b, c, d, e] = self.lanes;
            for (lane, (from, turn)) in
                [(b, 41), (c, 27), (d, 41), (e, 33), (self.spare, 25)].into_iter().enumerate()
            {
                let turned = Wrapping(from.0.rotate_right(turn ^ u32::from(is_light)));
                self.lanes[lane] =
                    if is_light { turned } else { turned * PRIME } + word_at(step, 8 * lane);
                values[lane][index] = self.lanes[lane].0.to_le_bytes();
            }
            self.spare = first;
        }
        // The crate inverts the CRC before and after, and CityHash does not.
        for (crc, values) in self.crcs.iter_mut().zip(&values) {
            *crc = !crc32c::crc32c_append(!*crc, values[..steps.len()].as_flattened());
        }
    }

    /// It takes what the third and the fourth lane began with.
    fn finish(self, third: Word, fourth: Word) -> [Word; 4] {
        let ([a, b, c, d, e], [f, g, h, i, j]) =
            (self.lanes, self.crcs.map(|crc| Wrapping(crc.into())));
        let (h, j): (Word, Word) = (h + (g << 32), j + (i << 32));
        let (a, b, c, d) = (blend(a, j), b + h, blend(c, f) + i, blend(d, e + third));
        let (i, j) = (i + blend(h, self.spare), j + e);
        let (e, f, g) = (blend(a, d) + j, blend(b, c) + a, blend(j, i) + c);
        let stir = |word: Word| fold(word * PRIME) * PRIME;
        let one = stir(a + g) + b;
        let two = stir(one) + c;
        let mut sum = Wrapping(0);
        [e + f + g + h, fourth + one, two, stir(two + e)].map(|word| {
            sum += word;
            sum
        })
    }
}

fn word_at(bytes: &[u8], at: usize) -> Word {
    Wrapping(u64::from_le_bytes(std::array::from_fn(|index| bytes[at + index])))
}

fn fold(word: Word) -> Word {
    word ^ word >> 47
}

fn blend(low: Word, high: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9DDF_EA08_EB38_2D69);
    fold((high ^ fold((low ^ high) * FACTOR)) * FACTOR) * FACTOR
}
