//! The six faces and their 18 turns.

/// A face, in the order of the facelets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    U,
    R,
    F,
    D,
    L,
    B,
}

impl Face {
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];

    pub const fn index(self) -> usize {
        self as usize
    }

    /// 0 for up and down, 1 for right and left, 2 for front and back.
    pub const fn axis(self) -> usize {
        self.index() % 3
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 3) % 6]
    }

    pub const fn letter(self) -> char {
        b"URFDLB"[self.index()] as char
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// Its name in a sentence.
    pub const fn name(self) -> &'static str {
        ["top", "right", "front", "bottom", "left", "back"][self.index()]
    }
}

/// A turn of one face. They are numbered `U U2 U' R R2 R'` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn(u8);

impl Turn {
    pub const COUNT: usize = 18;

    /// One to three quarter turns, clockwise.
    pub const fn new(face: Face, quarters: u8) -> Self {
        Self(face as u8 * 3 + quarters - 1)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    pub const fn inverse(self) -> Self {
        Self(self.0 + 2 - 2 * (self.0 % 3))
    }
}

/// A set of turns, which iterates in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnSet(u32);

impl TurnSet {
    pub const ALL: Self = Self((1 << Turn::COUNT) - 1);

    /// Any turn of the top or bottom, and half turns of the sides: the moves of a Rubik's Domino.
    pub const DOMINO: Self = Self(0b010_010_111_010_010_111);

    pub const UP_RIGHT_FRONT: Self = Self(0b111_111_111);

    pub const fn of_face(face: Face) -> Self {
        Self(0b111 << (3 * face.index()))
    }

    pub const fn of_axis(axis: usize) -> Self {
        Self(0b111_000_000_111 << (3 * axis))
    }

    /// What may follow `turn`: never the same face, and opposite faces in one order only.
    #[inline(always)]
    pub const fn after(turn: Turn) -> Self {
        const BY_FACE: [TurnSet; 6] = [
            TurnSet::of_face(Face::U),
            TurnSet::of_face(Face::R),
            TurnSet::of_face(Face::F),
            TurnSet::of_axis(0),
            TurnSet::of_axis(1),
            TurnSet::of_axis(2),
        ];
        Self::ALL.without(BY_FACE[turn.index() / 3])
    }

    /// All turns but those of the face that was turned last.
    pub fn other_faces(last: Option<Turn>) -> Self {
        last.map_or(Self::ALL, |last| Self::ALL.without(Self::of_face(last.face())))
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for TurnSet {
    type Item = Turn;

    #[inline(always)]
    fn next(&mut self) -> Option<Turn> {
        let first = (self.0 != 0).then(|| Turn(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for TurnSet {}

/// Up to 25 turns in one word, so that a node of a search can carry the way to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail(u128);

impl Trail {
    #[inline(always)]
    pub fn then(self, turn: Turn) -> Self {
        Self(self.0 << 5 | u128::from(turn.0 + 1))
    }

    /// The turns, the last one first.
    #[inline(always)]
    pub fn backwards(mut self) -> impl Iterator<Item = Turn> {
        std::iter::from_fn(move || {
            let last = (self.0 as u8 & 31).checked_sub(1)?;
            self.0 >>= 5;
            Some(Turn(last))
        })
    }

    pub fn to_vec(self) -> Vec<Turn> {
        let mut turns: Vec<_> = self.backwards().collect();
        turns.reverse();
        turns
    }
}

/// The turns that undo `turns`.
pub fn inverted(turns: &[Turn]) -> Vec<Turn> {
    turns.iter().rev().map(|turn| turn.inverse()).collect()
}

/// The same effect, with turns of one face merged and opposite faces in the usual order.
pub fn simplified(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let mut kept: Vec<Turn> = Vec::new();
    for turn in turns {
        let face = turn.face();
        let run = kept.iter().rposition(|earlier| earlier.face().axis() != face.axis());
        let run = run.map_or(0, |before| before + 1);
        let same = (run..kept.len()).find(|&index| kept[index].face() == face);
        let quarters =
            (turn.quarters() + same.map_or(0, |index| kept.remove(index).quarters())) % 4;
        if quarters > 0 {
            kept.push(Turn::new(face, quarters));
            kept[run..].sort_by_key(|turn| turn.face());
        }
    }
    kept
}
