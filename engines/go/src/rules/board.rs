//! Stones, their chains and their captures. It knows nothing of turns or repetition.

use arrayvec::ArrayVec;
use plywood_core::random::mix;

use super::point::{Cell, Colour, Grid, MAX_POINTS, Point};
use super::point_set::PointSet;

/// A chain counts a liberty once for each stone beside it, which a move can update at once. The
/// sums tell whether all are the same point: only then is the mean of the squares the squared mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    pub stones: u16,
    contacts: u16,
    sum: u32,
    squares: u32,
}

impl Chain {
    /// Whether it has one liberty or none.
    #[inline(always)]
    pub fn is_in_atari(&self) -> bool {
        u64::from(self.contacts) * u64::from(self.squares) == u64::from(self.sum).pow(2)
    }

    /// The liberty of a chain in atari, if it has one.
    #[inline(always)]
    pub fn last_liberty(&self) -> Option<Point> {
        self.sum.checked_div(self.contacts.into()).map(|liberty| Point(liberty as u16))
    }

    #[inline(always)]
    fn absorb(&mut self, other: Self) {
        self.stones += other.stones;
        self.contacts += other.contacts;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    #[inline(always)]
    fn gain(&mut self, Point(liberty): Point) {
        self.contacts += 1;
        self.sum += u32::from(liberty);
        self.squares += u32::from(liberty).pow(2);
    }

    #[inline(always)]
    fn lose(&mut self, Point(liberty): Point) {
        self.contacts -= 1;
        self.sum -= u32::from(liberty);
        self.squares -= u32::from(liberty).pow(2);
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    size: u8,
    cells: Grid<Cell>,
    /// For a stone: the one that stands for its chain. For an empty point: its place in `empties`.
    links: Grid<u16>,
    /// The stones of a chain form a ring.
    next: Grid<Point>,
    chains: [Chain; Self::CHAINS],
    empties: ArrayVec<Point, MAX_POINTS>,
    empty_set: PointSet,
    hash: u64,
}

fn hash_of(point: Point, colour: Colour) -> u64 {
    mix(u64::from(point.0) << 1 | colour as u64)
}

impl Board {
    const CHAINS: usize = 416;

    pub fn new(size: u8) -> Self {
        let mut board = Self {
            size,
            cells: Grid::of(Cell::Edge),
            links: Grid::of(0),
            next: Grid::of(Point(0)),
            chains: [Chain::default(); Self::CHAINS],
            empties: ArrayVec::new(),
            empty_set: PointSet::default(),
            hash: 0,
        };
        Point::all(size).for_each(|point| board.clear(point));
        board
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn area(&self) -> usize {
        usize::from(self.size).pow(2)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        Point::all(self.size)
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// In an order that depends on the moves.
    #[inline(always)]
    pub fn empties(&self) -> &[Point] {
        &self.empties
    }

    pub fn empty_set(&self) -> &PointSet {
        &self.empty_set
    }

    /// The cells of a row, from the left.
    pub fn row(&self, row: u8) -> &[Cell] {
        self.cells.run(Point::new(0, row), self.size)
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> Cell {
        self.cells[point]
    }

    /// The stone that stands for the chain of this one.
    #[inline(always)]
    pub fn head(&self, stone: Point) -> Point {
        Point(self.links[stone])
    }

    #[inline(always)]
    fn chain(&self, stone: Point) -> &Chain {
        &self.chains[usize::from(self.links[stone])]
    }

    #[inline(always)]
    fn chain_mut(&mut self, stone: Point) -> &mut Chain {
        &mut self.chains[usize::from(self.links[stone])]
    }

    #[inline(always)]
    pub fn chain_size(&self, stone: Point) -> usize {
        self.chain(stone).stones.into()
    }

    /// Each chain, by the stone that stands for it.
    pub fn chains(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.points().filter_map(|point| {
            Some((point, self.at(point).colour().filter(|_| self.head(point) == point)?))
        })
    }

    /// The stones of a chain.
    #[inline(always)]
    pub fn stones(&self, first: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(first), move |&stone| {
            Some(self.next[stone]).filter(|&next| next != first)
        })
    }

    /// The chains of a colour beside a point, each once.
    #[inline(always)]
    pub fn chains_beside(&self, point: Point, colour: Colour) -> ArrayVec<Point, 4> {
        let mut heads = ArrayVec::new();
        for neighbour in point.neighbours() {
            if self.at(neighbour) == colour.stone() && !heads.contains(&self.head(neighbour)) {
                heads.push(self.head(neighbour));
            }
        }
        heads
    }

    pub fn has_liberty(&self, stone: Point) -> bool {
        self.chain(stone).contacts > 0
    }

    #[inline(always)]
    pub fn is_in_atari(&self, stone: Point) -> bool {
        self.chain(stone).is_in_atari()
    }

    /// The liberty of a chain in atari.
    #[inline(always)]
    pub fn last_liberty(&self, stone: Point) -> Point {
        self.chain(stone).last_liberty().unwrap_or_default()
    }

    /// The liberties of a chain, or the first `N` if it has more.
    #[inline]
    pub fn liberties<const N: usize>(&self, stone: Point) -> ArrayVec<Point, N> {
        let mut found = ArrayVec::new();
        for point in self.stones(stone).flat_map(Point::neighbours) {
            if self.at(point) == Cell::Empty && !found.contains(&point) {
                found.push(point);
                if found.is_full() {
                    break;
                }
            }
        }
        found
    }

    /// Whether a stone on this empty point would have a liberty, once it has made its captures.
    #[inline(always)]
    pub fn can_breathe(&self, point: Point, colour: Colour) -> bool {
        self.any_beside(point, |cell, is_in_atari| {
            (cell == Cell::Empty) | (cell != Cell::Edge) & (is_in_atari != (cell == colour.stone()))
        })
    }

    #[inline(always)]
    pub fn would_capture(&self, point: Point, colour: Colour) -> bool {
        self.any_beside(point, |cell, is_in_atari| (cell == (!colour).stone()) & is_in_atari)
    }

    /// It asks of all four neighbours, which is quicker than a wrong guess at a branch. Where there
    /// is no stone, the second argument means nothing.
    #[inline(always)]
    fn any_beside(&self, point: Point, test: impl Fn(Cell, bool) -> bool) -> bool {
        let holds = |neighbour| test(self.at(neighbour), self.is_in_atari(neighbour));
        point.neighbours().into_iter().fold(false, |found, neighbour| found | holds(neighbour))
    }

    /// The hash with one more stone, and none taken off.
    #[inline(always)]
    pub fn hash_with(&self, point: Point, colour: Colour) -> u64 {
        self.hash ^ hash_of(point, colour)
    }

    /// The hash after a stone on this empty point, and after its own chain is taken off if it is a suicide.
    pub fn hash_after(&self, point: Point, colour: Colour) -> u64 {
        let (loser, hash) = match self.can_breathe(point, colour) {
            true => (!colour, self.hash_with(point, colour)),
            false => (colour, self.hash),
        };
        let captives =
            self.chains_beside(point, loser).into_iter().filter(|&head| self.is_in_atari(head));
        captives
            .flat_map(|head| self.stones(head))
            .fold(hash, |hash, stone| hash ^ hash_of(stone, loser))
    }

    /// Puts a stone on an empty point, and makes its captures. Returns the point of a ko that it starts.
    #[inline]
    pub fn play(&mut self, point: Point, colour: Colour) -> Option<Point> {
        self.put(point, colour);
        let before = self.empties.len();
        for neighbour in point.neighbours() {
            if self.at(neighbour) == (!colour).stone() && !self.has_liberty(neighbour) {
                self.remove(neighbour, !colour);
            }
        }
        let is_ko = self.empties.len() == before + 1
            && self.chain_size(point) == 1
            && self.is_in_atari(point);
        is_ko.then(|| self.empties[before])
    }

    /// Puts a stone on an empty point, and captures nothing.
    #[inline(always)]
    pub fn put(&mut self, point: Point, colour: Colour) {
        let place = self.links[point];
        self.links[self.empties[self.empties.len() - 1]] = place;
        self.empties.swap_remove(place.into());
        self.empty_set.remove(point);
        (self.cells[point], self.links[point], self.next[point]) = (colour.stone(), point.0, point);
        self.hash ^= hash_of(point, colour);
        let mut chain = Chain { stones: 1, ..Chain::default() };
        for neighbour in point.neighbours() {
            match self.at(neighbour) {
                Cell::Empty => chain.gain(neighbour),
                Cell::Edge => {}
                _ => self.chain_mut(neighbour).lose(point),
            }
        }
        *self.chain_mut(point) = chain;
        for neighbour in point.neighbours() {
            if self.at(neighbour) == colour.stone() && self.links[neighbour] != self.links[point] {
                self.join(point, neighbour);
            }
        }
    }

    #[inline(always)]
    fn join(&mut self, one: Point, other: Point) {
        let (small, large) = if self.chain_size(one) <= self.chain_size(other) {
            (one, other)
        } else {
            (other, one)
        };
        let (added, head) = (*self.chain(small), self.links[large]);
        self.chain_mut(large).absorb(added);
        let mut stone = small;
        for _ in 0..added.stones {
            self.links[stone] = head;
            stone = self.next[stone];
        }
        (self.next[small], self.next[large]) = (self.next[large], self.next[small]);
    }

    /// Takes a chain off.
    pub fn remove(&mut self, mut stone: Point, colour: Colour) {
        for _ in 0..self.chain_size(stone) {
            self.clear(stone);
            self.hash ^= hash_of(stone, colour);
            for neighbour in stone.neighbours() {
                if self.at(neighbour) == (!colour).stone() {
                    self.chain_mut(neighbour).gain(stone);
                }
            }
            stone = self.next[stone];
        }
    }

    fn clear(&mut self, point: Point) {
        (self.cells[point], self.links[point]) = (Cell::Empty, self.empties.len() as u16);
        self.empties.push(point);
        self.empty_set.insert(point);
    }
}
