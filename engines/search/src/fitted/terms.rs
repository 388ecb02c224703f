//! The description of a position: amounts of the weights in a row of tables, and inputs of the net.

use arrayvec::ArrayVec;

use super::Features;

pub(super) const MOST_SETS: usize = 16;
const MOST_HINTS: usize = 96;

/// Hears a description. Once it is inlined, the tables' places are constants.
///
/// The net sees the first 16 sets of squares, and the first 96 hints.
pub trait Terms {
    /// Begins the next table, of so many weights.
    fn table(&mut self, size: usize);

    /// Adds a multiple of one weight of the current table.
    fn add(&mut self, index: usize, amount: i32);

    /// Shows the net a set of up to 64 squares. Only those that have changed cost time.
    #[inline(always)]
    fn squares(&mut self, _set: u64) {}

    /// Shows the net some of `values` values. Each costs time, whether it has changed or not.
    #[inline(always)]
    fn hints(&mut self, _shown: impl Iterator<Item = u32>, _values: u32) {}

    /// Shows the net one value below `values`. Higher ones count as the last.
    #[inline(always)]
    fn hint(&mut self, value: u32, values: u32) {
        self.hints(std::iter::once(value.min(values - 1)), values);
    }

    /// A table of one weight, which counts so many times.
    #[inline(always)]
    fn count(&mut self, times: u32) {
        self.table(1);
        self.add(0, times as i32);
    }

    /// A table with a weight for each value below `values`, and the same as a [`hint`](Self::hint).
    #[inline(always)]
    fn choice(&mut self, value: u32, values: u32) {
        self.hint(value, values);
        self.table(values as usize);
        self.add(value.min(values - 1) as usize, 1);
    }

    /// Like [`choice`](Self::choice), for two values together.
    #[inline(always)]
    fn pair(&mut self, [first, second]: [u32; 2], [firsts, seconds]: [u32; 2]) {
        self.choice(first.min(firsts - 1) * seconds + second.min(seconds - 1), firsts * seconds);
    }
}

/// What the net sees of a position.
#[derive(Default)]
pub(super) struct Inputs {
    pub sets: ArrayVec<u64, MOST_SETS>,
    pub hints: ArrayVec<u32, MOST_HINTS>,
    /// The values of all hints, end to end.
    values: u32,
}

/// Lays the tables end to end, and tells `sink` of each weight's place and amount.
pub(super) struct Cursor<'a, S> {
    start: usize,
    end: usize,
    sink: S,
    inputs: Option<&'a mut Inputs>,
}

impl<'a, S: FnMut(usize, i32)> Cursor<'a, S> {
    #[inline(always)]
    pub fn new(sink: S, inputs: Option<&'a mut Inputs>) -> Self {
        Self { start: 0, end: 0, sink, inputs }
    }
}

impl<S: FnMut(usize, i32)> Terms for Cursor<'_, S> {
    #[inline(always)]
    fn table(&mut self, size: usize) {
        (self.start, self.end) = (self.end, self.end + size);
    }

    #[inline(always)]
    fn add(&mut self, index: usize, amount: i32) {
        debug_assert!(self.start + index < self.end, "{index} lies outside its table");
        (self.sink)(self.start + index, amount);
    }

    #[inline(always)]
    fn squares(&mut self, set: u64) {
        if let Some(inputs) = &mut self.inputs {
            let _ = inputs.sets.try_push(set);
        }
    }

    #[inline(always)]
    fn hints(&mut self, shown: impl Iterator<Item = u32>, values: u32) {
        if let Some(inputs) = &mut self.inputs {
            for value in shown {
                debug_assert!(value < values, "{value} is no value of its hint");
                let _ = inputs.hints.try_push(inputs.values + value);
            }
            inputs.values += values;
        }
    }
}

/// The sizes of one variant's weights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The weights of the tables, in all phases.
    pub tables: usize,
    /// The net's inputs, of both kinds.
    pub squares: usize,
    pub hints: usize,
    /// Its outputs, of which a position uses one.
    pub heads: usize,
}

impl Shape {
    pub fn of<F: Features>(position: &F::Position) -> Self {
        let mut inputs = Inputs::default();
        let mut cursor = Cursor::new(|_, _| {}, Some(&mut inputs));
        F::describe(position, &mut cursor);
        Self {
            tables: F::BANKS * cursor.end,
            squares: 64 * inputs.sets.len(),
            hints: inputs.values as usize,
            heads: F::BANKS << u32::from(F::IS_UNEVEN),
        }
    }

    /// The net has a row for each square, then for each hint, then for each head's biases, and then
    /// for each head's weights.
    pub fn rows(&self) -> usize {
        self.output(self.heads)
    }

    #[inline(always)]
    pub fn bias(&self, head: usize) -> usize {
        self.squares + self.hints + head
    }

    #[inline(always)]
    pub fn output(&self, head: usize) -> usize {
        self.bias(self.heads) + head
    }
}
