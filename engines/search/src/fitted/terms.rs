//! The description of a position, as amounts of the weights in a row of tables.

use super::Features;

/// Hears a description. Once it is inlined, the tables' places are constants.
pub trait Terms {
    /// Begins the next table, of so many weights.
    fn table(&mut self, size: usize);

    /// Adds a multiple of one weight of the current table.
    fn add(&mut self, index: usize, amount: i32);

    /// A table of one weight, which counts so many times.
    #[inline(always)]
    fn count(&mut self, times: u32) {
        self.table(1);
        self.add(0, times as i32);
    }

    /// A table with a weight for each value below `values`. Higher ones count as the last.
    #[inline(always)]
    fn choice(&mut self, value: u32, values: u32) {
        self.table(values as usize);
        self.add(value.min(values - 1) as usize, 1);
    }

    /// Like [`choice`](Self::choice), for two values together.
    #[inline(always)]
    fn pair(&mut self, [first, second]: [u32; 2], [firsts, seconds]: [u32; 2]) {
        self.choice(first.min(firsts - 1) * seconds + second.min(seconds - 1), firsts * seconds);
    }
}

/// Lays the tables end to end, and tells `sink` of each weight's place and amount.
pub(super) struct Cursor<S> {
    start: usize,
    end: usize,
    sink: S,
}

impl<S: FnMut(usize, i32)> Cursor<S> {
    #[inline(always)]
    pub fn new(sink: S) -> Self {
        Self { start: 0, end: 0, sink }
    }
}

impl<S: FnMut(usize, i32)> Terms for Cursor<S> {
    #[inline(always)]
    fn table(&mut self, size: usize) {
        (self.start, self.end) = (self.end, self.end + size);
    }

    #[inline(always)]
    fn add(&mut self, index: usize, amount: i32) {
        debug_assert!(self.start + index < self.end, "{index} lies outside its table");
        (self.sink)(self.start + index, amount);
    }
}

/// The weights that one phase takes.
pub(super) fn bank_size<F: Features>(position: &F::Position) -> usize {
    let mut cursor = Cursor::new(|_, _| {});
    F::describe(position, &mut cursor);
    cursor.end
}
