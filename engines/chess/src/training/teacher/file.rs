//! Stockfish's `.nnue` files.

use std::array::from_fn;

use plywood_core::memory::Huge;
use plywood_nn::Row;
use plywood_nn::bytes::{Line, SUMS, Weights};

use super::network::{INPUTS, Network, STACKS, SmallLayer, Stack};

const FORMAT: u32 = 0x7AF3_2F20;
const PACKED: &[u8] = b"COMPRESSED_LEB128";

/// None unless the file holds a network of this width.
pub fn read<const UNITS: usize>(bytes: &[u8]) -> Option<Network<UNITS>> {
    Reader(bytes).network()
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn numbers<T, const BYTES: usize>(
        &mut self,
        count: usize,
        read: fn([u8; BYTES]) -> T,
    ) -> Option<Vec<T>> {
        Some(
            self.0
                .split_off(..count.checked_mul(BYTES)?)?
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| read(bytes))
                .collect(),
        )
    }

    fn word(&mut self) -> Option<u32> {
        self.numbers(1, u32::from_le_bytes)?.pop()
    }

    fn small_layer<const N: usize>(&mut self) -> Option<SmallLayer<N>> {
        let biases = self.numbers(N, |bytes| i32::from_le_bytes(bytes) as f32)?.try_into().ok()?;
        let weights = self.numbers(N * 32, |[byte]| f32::from(byte as i8))?;
        let by_input = from_fn(|input| from_fn(|unit| weights[unit * 32 + input]));
        Some(SmallLayer { biases, by_input })
    }

    fn byte_layer(&mut self, inputs: usize) -> Option<Vec<Weights>> {
        let (lines, by_sum) = (inputs / 64, self.numbers(SUMS * inputs / 64, Line)?);
        Some((0..lines).map(|line| from_fn(|sum| by_sum[sum * lines + line])).collect())
    }

    fn stack(&mut self, inputs: usize) -> Option<Stack> {
        self.word()?;
        Some(Stack {
            first_biases: self.numbers(16, i32::from_le_bytes)?,
            first_weights: vec![self.byte_layer(inputs)?, self.byte_layer(inputs)?],
            second: self.small_layer()?,
            last: self.small_layer()?,
        })
    }

    /// Numbers that are stored as they are, or else packed as signed LEB128.
    fn packed<T: TryFrom<i32>, const BYTES: usize>(
        &mut self,
        count: usize,
        read: fn([u8; BYTES]) -> T,
    ) -> Option<Vec<T>> {
        let Some(rest) = self.0.strip_prefix(PACKED) else { return self.numbers(count, read) };
        self.0 = rest;
        let length = self.word()? as usize;
        let unpack = |bytes: &[u8]| {
            let (last, earlier) = bytes.split_last().filter(|_| bytes.len() <= 4)?;
            let top = i32::from((last << 1) as i8 >> 1);
            earlier.iter().rfold(top, |high, low| high << 7 | i32::from(low & 127)).try_into().ok()
        };
        let numbers =
            self.0.split_off(..length)?.split_inclusive(|byte| byte & 128 == 0).map(unpack);
        numbers.collect::<Option<Vec<T>>>().filter(|numbers| numbers.len() == count)
    }

    fn network<const UNITS: usize>(&mut self) -> Option<Network<UNITS>> {
        let [format, _hash, description_length] = [self.word()?, self.word()?, self.word()?];
        self.0.split_off(..description_length as usize).filter(|_| format == FORMAT)?;
        // A hash of its shape stands before each part.
        self.word()?;
        let bias = rows(&self.packed(UNITS, i16::from_le_bytes)?).pop()?;
        let inputs = Huge::of(rows(&self.packed(INPUTS * UNITS, i16::from_le_bytes)?).into_iter());
        let shortcuts = self.packed(INPUTS * STACKS, i32::from_le_bytes)?.as_chunks().0.to_vec();
        let stacks = (0..STACKS).map(|_| self.stack(UNITS)).collect::<Option<_>>()?;
        self.0.is_empty().then_some(Network { bias, inputs, shortcuts, stacks })
    }
}

fn rows<const UNITS: usize>(numbers: &[i16]) -> Vec<Row<UNITS>> {
    numbers.as_chunks().0.iter().copied().map(Row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two of them are too wide for a byte, and the last for 16 bits.
    #[test]
    fn packed_numbers_keep_their_signs() {
        let bytes = [PACKED, &[8, 0, 0, 0, 0x7E, 0xFF, 0x7E, 0xFF, 0, 0xC0, 0xBB, 0x78]].concat();
        assert_eq!(
            Reader(&bytes).packed(4, i32::from_le_bytes),
            Some(vec![-2, -129, 127, -123_456])
        );
        assert_eq!(Reader(&bytes).packed(4, i16::from_le_bytes), None);
        assert_eq!(Reader(&bytes).packed(5, i32::from_le_bytes), None);
    }
}
