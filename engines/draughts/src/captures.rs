//! Captures. Most are single jumps of men, which whole sets of squares give at once.

use arrayvec::ArrayVec;
use plywood_core::bits::squares;

use crate::board::{Way, slide, step, step_back};
use crate::position::{Move, Moves, Position};

impl Position {
    /// The directions in which a man captures.
    #[inline(always)]
    fn ways_of_men(&self) -> usize {
        if self.variant.captures_freely() { 4 } else { 2 }
    }

    /// The pieces that a man may capture.
    #[inline(always)]
    fn prey_of_men(&self) -> u64 {
        if self.variant.honours_kings() { self.other & !self.kings } else { self.other }
    }

    /// The squares right behind the prey that `men` stand next to, in one direction.
    #[inline(always)]
    fn landings(&self, men: u64, way: Way) -> u64 {
        step(step(men, way) & self.prey_of_men(), way) & self.empty()
    }

    /// Where men of the mover's that stood on `men` would land after one jump.
    #[inline(always)]
    pub(crate) fn landings_of_men(&self, men: u64) -> u64 {
        let [a, b, c, d] = self.ways();
        let backward = if self.variant.captures_freely() { men } else { 0 };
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
                landings |= step(step(kings | slide(kings, way, open), way) & self.other, way);
            }
        }
        landings & self.empty() != 0
    }

    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        self.landings_of_men(self.own) != 0 || self.can_a_king_capture()
    }

    /// Empty if no man that has jumped to one of `landings` can go on.
    #[inline(always)]
    pub(crate) fn sequels(&self, landings: u64) -> u64 {
        self.landings_of_men(landings) | landings & self.crowning_in_passing()
    }

    #[inline(always)]
    fn crowning_in_passing(&self) -> u64 {
        if self.variant.crowns_in_passing() { self.far_rank() } else { 0 }
    }

    #[inline(always)]
    fn has_only_single_jumps(&self) -> bool {
        self.sequels(self.landings_of_men(self.own)) == 0 && !self.can_a_king_capture()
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
        a == b || self.variant.ignores_routes() && a == Move { turns: a.turns, ..b }
    }

    /// Only the chains of the highest precedence are legal.
    #[inline(always)]
    pub(crate) fn precedence(&self, chain: Move, stops: &[u8]) -> u32 {
        let length = if self.variant.must_take_most() { chain.captured.count_ones() } else { 0 };
        if !self.variant.honours_kings() {
            return length;
        }
        // Then comes a capture by a king, then one of more kings, then one that meets them sooner.
        let is_king = |square: u8| (self.kings >> square & 1) as u32;
        let (mut at, mut order) = (chain.from, 0);
        for &stop in stops {
            (at, order) = (stop, order << 1 | is_king(at.midpoint(stop)));
        }
        length << 24 | is_king(chain.from) << 20 | order.count_ones() << 16 | order
    }

    fn list_chains(&self, out: &mut Moves) {
        let mut highest = 0;
        self.each_chain(|chain, stops| {
            let precedence = self.precedence(chain, stops);
            if precedence > highest {
                highest = precedence;
                out.clear();
            }
            if precedence == highest && !out.iter().any(|&listed| self.are_alike(listed, chain)) {
                out.push(chain);
            }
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
            let (ways, empty) = (self.ways(), self.empty() | 1 << from);
            let king = Gait {
                ways: &ways,
                prey: self.other,
                run_up: if self.variant.has_sliding_kings() { empty } else { 0 },
                run_out: if self.variant.captures_freely() { empty } else { 0 },
            };
            let man = Gait {
                ways: &ways[..self.ways_of_men()],
                prey: self.prey_of_men(),
                run_up: 0,
                run_out: 0,
            };
            let (gait, crowning) = if self.kings >> from & 1 != 0 {
                (king, 0)
            } else {
                (man, self.crowning_in_passing())
            };
            let mut jumper =
                Jumper { gaits: [gait, king], crowning, empty, stops: ArrayVec::new() };
            jumper.go_on(Move::new(1 << from, 1 << from, 0), &mut visit);
        }
    }
}

/// How a piece captures.
#[derive(Clone, Copy)]
struct Gait<'a> {
    ways: &'a [Way],
    prey: u64,
    /// The squares that it may slide over before a jump, and after one.
    run_up: u64,
    run_out: u64,
}

/// A piece on its way. What it has jumped stays on the board, and blocks it.
struct Jumper<'a> {
    /// Its own, and that which it has once it has landed on one of `crowning`.
    gaits: [Gait<'a>; 2],
    crowning: u64,
    empty: u64,
    stops: ArrayVec<u8, 20>,
}

impl Jumper<'_> {
    /// Visits the chains that go on from `so_far`, and tells whether there are any.
    fn go_on(&mut self, so_far: Move, visit: &mut impl FnMut(Move, &[u8])) -> bool {
        let Gait { ways, prey, run_up, run_out } = self.gaits[usize::from(so_far.is_crowned)];
        let (at, mut has_jumped) = (1 << so_far.to, false);
        for (turn, &way) in (0..).zip(ways) {
            let over = step(at | slide(at, way, run_up), way) & prey & !so_far.captured;
            let first = step(over, way) & self.empty;
            if first == 0 {
                continue;
            }
            has_jumped = true;
            let next =
                |&landing: &u64| Some(step(landing, way) & run_out).filter(|&next| next != 0);
            let is_crowned = so_far.is_crowned || first & self.crowning != 0;
            let chains = std::iter::successors(Some(first), next).map(|landing| Move {
                captured: so_far.captured | over,
                turns: so_far.turns << 2 | turn,
                to: landing.trailing_zeros() as u8,
                is_crowned,
                ..so_far
            });
            let mut goes_on = false;
            for chain in chains.clone() {
                self.stops.push(chain.to);
                goes_on |= self.go_on(chain, visit);
                self.stops.pop();
            }
            // A king may stop behind its prey only if no landing there lets it go on.
            for chain in chains.take_while(|_| !goes_on) {
                self.stops.push(chain.to);
                visit(chain, &self.stops);
                self.stops.pop();
            }
        }
        has_jumped
    }
}
