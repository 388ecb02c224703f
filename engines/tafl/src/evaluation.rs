//! What the engine looks at: the king's ways out, the guard of each corner, how far the ring has
//! closed, room, and pieces that hang.

use plywood_core::Position as _;
use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{Board, SQUARES, Squares, THRONE, enclosure, for_each, neighbours, reach};
use crate::position::{Move, Moves, Position};
use crate::sites::{GUARD_PATTERNS, KINDS, Site, guard_pattern};

/// What a square behind the attackers' lines is worth. One on the edge counts twice.
const SHUT_SQUARE: i32 = 42;

/// Counts the pieces. A defender is worth two attackers, so that the start is level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    const STYLE: Style =
        Style { margin: 80, breadth: 12, quiescence: 6, pass_reduction: 200, ..Style::USUAL };

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        let count = |pieces: Squares| pieces.count_ones() as i32;
        let lead = 100 * count(position.attackers) - 200 * (count(position.defenders) - 1);
        if position.attackers_to_move { lead } else { -lead }
    }

    #[inline(always)]
    fn gain(&self, _position: &Position, mv: Move) -> i32 {
        100 * i32::from(mv.is_sharp)
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from(mv.from) << 7 | u16::from(mv.to)
    }

    /// The king sees a corner.
    #[inline(always)]
    fn is_forced(&self, position: &Position) -> bool {
        position.attackers_to_move
            && position.king & position.rules.board.edge != 0
            && position.king & position.exits() != 0
    }

    #[inline(always)]
    fn passed(&self, position: &Position) -> Option<Position> {
        Some(Position { attackers_to_move: !position.attackers_to_move, ..*position })
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &Position, out: &mut Moves) {
        let (empty, traps) = (position.empty(), position.traps(position.attackers_to_move));
        let (is_forced, mut targets) = (self.is_forced(position), traps);
        if is_forced {
            targets = position.exits() & reach(position.king, empty);
        } else if !position.attackers_to_move {
            let sharp = traps | position.exits();
            position.list(position.king, sharp, sharp, out);
        }
        targets &= empty & !position.rules.board.restricted();
        let near = reach(targets, empty) | targets;
        position.list(position.own() & !position.king & neighbours(near), targets, traps, out);
        if is_forced && out.is_empty() {
            position.legal_moves(out);
            out.truncate(1);
        }
    }
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "tafl";
    const SCALE: f32 = 250.0;
    const BANKS: usize = 1;
    const IS_UNEVEN: bool = true;
    // A siege is long, and one random move ends it.
    const EXPLORATION: f64 = 0.03;

    /// The siege: each square that the attackers have shut off is a step toward closing the ring.
    #[inline(always)]
    fn urge(position: &Position) -> i32 {
        let board = position.rules.board;
        if board.size < Board::LARGE.size {
            return 0;
        }
        let shut = shut_off(position);
        let lead = SHUT_SQUARE * (shut.count_ones() + (shut & board.edge).count_ones()) as i32;
        if position.attackers_to_move { lead } else { -lead }
    }

    fn image(position: &Position, random: u32) -> Position {
        let sites = Site::all(position.rules.board);
        let [attackers, defenders, king] = [position.attackers, position.defenders, position.king]
            .map(|pieces| {
                let mut image = 0;
                for_each(pieces, |at| {
                    image |= 1 << sites[usize::from(at)].images[random as usize % 8]
                });
                image
            });
        Position { attackers, defenders, king, ..*position }
    }

    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        let mut terms =
            ForAttackers { terms, sign: if position.attackers_to_move { 1 } else { -1 } };
        describe_places(position, &mut terms);
        let reached = Reached::of(position);
        describe_king(position, reached, &mut terms);
        describe_room(position, reached, &mut terms);
        describe_ring(position, reached, &mut terms);
    }
}

/// The squares that one move could reach.
#[derive(Clone, Copy)]
struct Reached {
    by_king: Squares,
    by_attackers: Squares,
    by_defenders: Squares,
}

impl Reached {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let empty = position.empty();
        Self {
            by_king: reach(position.king, empty),
            by_attackers: reach(position.attackers, empty),
            by_defenders: reach(position.defenders, empty),
        }
    }
}

/// All terms are the attackers', and count against the defenders.
struct ForAttackers<'a, T> {
    terms: &'a mut T,
    sign: i32,
}

impl<T: Terms> Terms for ForAttackers<'_, T> {
    #[inline(always)]
    fn table(&mut self, size: usize) {
        self.terms.table(size);
    }

    #[inline(always)]
    fn add(&mut self, index: usize, amount: i32) {
        self.terms.add(index, self.sign * amount);
    }

    #[inline(always)]
    fn squares(&mut self, set: u64) {
        self.terms.squares(set);
    }

    #[inline(always)]
    fn hints(&mut self, shown: impl Iterator<Item = u32>, values: u32) {
        self.terms.hints(shown, values);
    }
}

#[inline(always)]
fn describe_places(position: &Position, terms: &mut impl Terms) {
    let &Position { attackers, defenders, king, rules, .. } = position;
    let (sites, mut guards) = (Site::all(rules.board), 0);
    let seat = &sites[king.trailing_zeros() as usize % SQUARES];
    terms.choice(attackers.count_ones(), 25);
    terms.choice(defenders.count_ones(), 14);
    terms.choice(seat.kind.into(), KINDS as u32);
    for (pieces, is_guard) in [(attackers, true), (defenders ^ king, false)] {
        // A piece's square counts by itself, and as the king sees it.
        terms.table(KINDS + KINDS * SQUARES);
        let mut view = 0u128;
        for_each(pieces, |at| {
            let site = &sites[usize::from(at)];
            let seen = usize::from(site.images[usize::from(seat.symmetry)]);
            terms.add(site.kind.into(), 1);
            terms.add(KINDS + usize::from(seat.kind) * SQUARES + seen, 1);
            guards |= if is_guard { site.guards } else { 0 };
            view |= 1 << (seen % 128);
        });
        terms.squares(view as u64);
        terms.squares((view >> 64) as u64);
    }
    terms.table(2 * GUARD_PATTERNS);
    for corner in 0..4 {
        terms.add(guard_pattern(guards, corner), 1);
    }
    terms.add(GUARD_PATTERNS + guard_pattern(guards, seat.symmetry % 4), 1);
}

#[inline(always)]
fn describe_king(position: &Position, reached: Reached, terms: &mut impl Terms) {
    let &Position { attackers, defenders, king, rules, .. } = position;
    let (empty, exits, turn) =
        (position.empty(), position.exits(), position.attackers_to_move.into());
    let beside = |pieces: Squares| (neighbours(king) & pieces).count_ones();
    terms.pair([beside(attackers | THRONE) * 2 + turn, beside(defenders)], [10, 5]);
    let near = king | reached.by_king;
    for room in [near, near | reach(near, empty)] {
        terms.pair([(room & exits).count_ones(), turn], [5, 2]);
        terms.pair([(room & rules.board.edge).count_ones(), turn], [8, 2]);
        terms.choice(room.count_ones().isqrt(), 9);
    }
    // Its own men can make way.
    let mut lines = king;
    for _ in 0..2 {
        lines |= reach(lines, empty | defenders);
        terms.choice((lines & exits).count_ones(), 6);
        terms.choice((lines & rules.board.edge).count_ones(), 16);
    }
}

#[inline(always)]
fn describe_room(position: &Position, reached: Reached, terms: &mut impl Terms) {
    let &Position { attackers, defenders, king, rules, .. } = position;
    let (empty, edge, turn) =
        (position.empty(), rules.board.edge, position.attackers_to_move.into());
    let (attacked, defended) = (reached.by_attackers, reached.by_defenders);
    for (side, room) in [(true, attacked), (false, defended)] {
        let threats = room & position.traps(side) & !rules.board.restricted();
        terms.pair([threats.count_ones(), turn], [4, 2]);
        terms.choice(room.count_ones() / 4, 24);
    }
    terms.choice((defended & edge).count_ones(), 16);
    terms.choice((attacked & !defended).count_ones() / 4, 24);
    terms.pair([(neighbours(king) & attacked).count_ones(), position.gaps().count_ones()], [4, 5]);
    // The defenders that the ring has not cut off from the edge, in a straight line or with a bend.
    let mut outside = edge & !attackers;
    for _ in 0..2 {
        outside |= reach(outside, empty | defenders);
        terms.choice((outside & defenders).count_ones(), 14);
    }
}

/// The free squares that no defender can get to while the attackers stand still.
#[inline(always)]
fn shut_off(position: &Position) -> Squares {
    let open = position.rules.board.squares & !position.attackers;
    open & !enclosure(position.defenders, open, 0).unwrap_or(open)
}

#[inline(always)]
fn describe_ring(position: &Position, reached: Reached, terms: &mut impl Terms) {
    let (board, shut) = (position.rules.board, shut_off(position));
    let closed = (shut & board.corners).count_ones();
    let open_edge = board.edge & !(shut | position.attackers);
    let (room, lines) = (reached.by_king, position.empty() | position.defenders);
    let (ways, exits) = (position.king | room | reach(room, lines), position.exits() & !shut);
    terms.hint(shut.count_ones() / 3, 32);
    terms.hint(open_edge.count_ones() / 2, 20);
    terms.hint(5 * (ways & exits).count_ones().min(5) + closed, 30);
    terms.hint((position.defenders & board.edge).count_ones(), 6);
    // Guards that a defender could close in at once.
    let hanging = neighbours(reached.by_defenders & position.traps(false));
    terms.hint((hanging & position.attackers & neighbours(shut)).count_ones(), 3);
}
