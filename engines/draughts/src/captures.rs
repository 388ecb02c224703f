//! Captures. Most are single jumps of men, which whole sets of squares give at once.

use arrayvec::ArrayVec;
use plywood_core::bits::squares;

use crate::board::{Way, slide, step, step_back};
use crate::position::{Move, Moves, Position};

impl Position {
    /// The directions in which a man captures.
    #[inline(always)]
    fn ways_of_men(&self) -> usize {
        if self.variant.is_international() { 4 } else { 2 }
    }

    /// The squares right behind the pieces that `jumpers` stand next to, in one direction.
    #[inline(always)]
    fn landings(&self, jumpers: u64, way: Way) -> u64 {
        step(step(jumpers, way) & self.other, way) & self.empty()
    }

    /// Where men of the mover's that stood on `men` would land after one jump.
    #[inline(always)]
    pub(crate) fn landings_of_men(&self, men: u64) -> u64 {
        let [a, b, c, d] = self.ways();
        let backward = if self.variant.is_international() { men } else { 0 };
        self.landings(men, a)
            | self.landings(men, b)
            | self.landings(backward, c)
            | self.landings(backward, d)
    }

    #[inline(always)]
    fn can_a_king_capture(&self) -> bool {
        let (kings, mut landings) = (self.own & self.kings, 0);
        if kings != 0 {
            let open = if self.variant.has_sliding_kings() { self.empty() } else { 0 };
            for way in self.ways() {
                landings |= self.landings(kings | slide(kings, way, open), way);
            }
        }
        landings != 0
    }

    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        self.landings_of_men(self.own) != 0 || self.can_a_king_capture()
    }

    #[inline(always)]
    fn has_only_single_jumps(&self) -> bool {
        self.landings_of_men(self.landings_of_men(self.own)) == 0 && !self.can_a_king_capture()
    }

    #[inline(always)]
    pub(crate) fn count_captures(&self) -> usize {
        if !self.has_only_single_jumps() {
            let mut chains = Moves::new();
            self.list_chains(&mut chains);
            return chains.len();
        }
        self.count_first_jumps() as usize
    }

    /// The ways to begin a capture, if every piece were a man.
    #[inline(always)]
    pub(crate) fn count_first_jumps(&self) -> u32 {
        let mut jumps = 0;
        for &way in &self.ways()[..self.ways_of_men()] {
            jumps += self.landings(self.own, way).count_ones();
        }
        jumps
    }

    #[inline(always)]
    pub(crate) fn list_captures(&self, out: &mut Moves) {
        if !self.has_only_single_jumps() {
            return self.list_chains(out);
        }
        for (turns, &way) in (0..).zip(&self.ways()[..self.ways_of_men()]) {
            for to in squares(self.landings(self.own, way)) {
                let over = step_back(1 << to, way);
                out.push(Move { turns, ..Move::new(step_back(over, way), 1 << to, over) });
            }
        }
    }

    /// Whether the rules count two chains as one move.
    pub(crate) fn are_alike(&self, a: Move, b: Move) -> bool {
        a == b || self.variant.is_international() && a == Move { turns: a.turns, ..b }
    }

    fn list_chains(&self, out: &mut Moves) {
        self.each_chain(|chain, _| {
            if let Some(first) = out.first().filter(|_| self.variant.is_international()) {
                let (taken, most) = (chain.captured.count_ones(), first.captured.count_ones());
                if taken > most {
                    out.clear();
                } else if taken < most || out.iter().any(|&listed| self.are_alike(listed, chain)) {
                    return;
                }
            }
            out.push(chain);
        });
    }

    /// Calls `visit` with each chain that cannot go on, and with the squares on which it lands.
    /// Of two that differ only in where a king pauses, the one with the nearer stop comes first.
    #[inline(always)]
    pub(crate) fn each_chain(&self, mut visit: impl FnMut(Move, &[u8])) {
        let mut jumpers = self.own & self.kings;
        for &way in &self.ways()[..self.ways_of_men()] {
            jumpers |= step_back(step_back(self.landings(self.own, way), way), way);
        }
        for from in squares(jumpers) {
            let is_king = self.kings >> from & 1 != 0;
            let slides = is_king && self.variant.has_sliding_kings();
            let empty = self.empty() | 1 << from;
            let mut jumper = Jumper {
                ways: &self.ways()[..if is_king { 4 } else { self.ways_of_men() }],
                prey: self.other,
                empty,
                run_up: if slides { empty } else { 0 },
                run_out: if slides && self.variant.is_international() { empty } else { 0 },
                stops: ArrayVec::new(),
            };
            jumper.go_on(Move::new(1 << from, 1 << from, 0), &mut visit);
        }
    }
}

/// A piece on its way. What it has jumped stays on the board, and blocks it.
struct Jumper<'a> {
    ways: &'a [Way],
    prey: u64,
    empty: u64,
    /// The squares that it may slide over before a jump, and after one.
    run_up: u64,
    run_out: u64,
    stops: ArrayVec<u8, 20>,
}

impl Jumper<'_> {
    fn go_on(&mut self, so_far: Move, visit: &mut impl FnMut(Move, &[u8])) {
        let (at, mut has_ended) = (1 << so_far.to, so_far.captured != 0);
        for (turn, &way) in (0..).zip(self.ways) {
            let over = step(at | slide(at, way, self.run_up), way) & self.prey & !so_far.captured;
            let mut landing = step(over, way) & self.empty;
            while landing != 0 {
                let turns = so_far.turns << 2 | turn;
                let (to, captured) = (landing.trailing_zeros() as u8, so_far.captured | over);
                self.stops.push(to);
                self.go_on(Move { captured, turns, from: so_far.from, to }, visit);
                self.stops.pop();
                (landing, has_ended) = (step(landing, way) & self.run_out, false);
            }
        }
        if has_ended {
            visit(so_far, &self.stops);
        }
    }
}
