//! Entering a move on the picture, one motion of the hand at a time.

use plywood_core::picture::{Cell, Picture, Piece, Point, Shape, Stroke};

use crate::{AnyState, MoveText};

/// A motion of the hand: from one place to another, or a touch of one place.
pub type Leg = [Cell; 2];

/// Where the entry of a move stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board with the motions so far carried out.
    pub picture: Picture,
    /// The motions that may come next. One that leaves no more choice has the move that it makes.
    pub next: Vec<(Leg, Option<MoveText>)>,
    /// The moves that the motions so far spell in full.
    pub complete: Vec<MoveText>,
}

/// One way to enter a move, of whose strokes some are done.
#[derive(Clone, Copy)]
struct Way<'a> {
    mv: &'a MoveText,
    strokes: &'a [Stroke],
    done: usize,
}

impl Entry {
    /// The entry after `legs`. One leg may stand for several jumps in a row by one piece.
    pub fn new(state: &AnyState, legs: &[Leg]) -> Self {
        let entries = state.entries();
        let all = entries.iter().map(|(mv, strokes)| Way { mv, strokes, done: 0 }).collect();
        let ways: Vec<_> = legs.iter().fold(all, |ways: Vec<_>, &leg| follow(&ways, leg));
        let mut next: Vec<_> = ways.iter().flat_map(|way| way.offers()).collect();
        next.sort_unstable_by_key(|leg| leg.map(|cell| (cell.row, cell.column)));
        next.dedup();
        let mut entry = Self {
            picture: state.picture(),
            next: next.into_iter().map(|leg| (leg, only_move(&follow(&ways, leg)))).collect(),
            complete: Vec::new(),
        };
        for way in ways.iter().filter(|way| way.is_complete()) {
            if !entry.complete.contains(way.mv) {
                entry.complete.push(way.mv.clone());
            }
        }
        if let Some(Way { mv, strokes, done }) = ways.first().filter(|_| !legs.is_empty()) {
            let after = state.after(&mv.text).map(|after| after.picture()).unwrap_or_default();
            for &stroke in &strokes[..*done] {
                carry_out(&mut entry.picture, stroke, &after);
            }
        }
        entry
    }
}

impl Way<'_> {
    fn is_complete(self) -> bool {
        self.done == self.strokes.len()
    }

    /// A round trip is no leg, or a touch of its piece would play it.
    fn offers(self) -> impl Iterator<Item = Leg> {
        let is_carried = matches!(self.strokes.get(self.done), Some(Stroke::Carry(..)));
        self.legs().filter(move |[from, to]| !is_carried || from != to)
    }

    /// The legs that stand for its next stroke, its next two, and so on while one piece goes on.
    fn legs(self) -> impl Iterator<Item = Leg> {
        let rest = &self.strokes[self.done..];
        let is_linked = |one: &Stroke, other: &Stroke| matches!((one, other), (Stroke::Carry(_, to), Stroke::Carry(from, _)) if to == from);
        let chain = rest.chunk_by(is_linked).next().unwrap_or_default();
        chain.iter().map(|stroke| [chain[0].ends()[0], stroke.ends()[1]])
    }
}

/// The ways that go on with this leg. A hand means the fewest strokes that it could stand for.
fn follow<'a>(ways: &[Way<'a>], leg: Leg) -> Vec<Way<'a>> {
    let length = |way: &Way<'_>| way.legs().position(|own| own == leg).map(|place| place + 1);
    let Some(least) = ways.iter().filter_map(length).min() else { return Vec::new() };
    let shortest = ways.iter().filter(|way| length(way) == Some(least));
    shortest.map(|way| Way { done: way.done + least, ..*way }).collect()
}

fn only_move(ways: &[Way<'_>]) -> Option<MoveText> {
    let first = ways.first()?;
    ways.iter().all(|way| way.is_complete() && way.mv == first.mv).then(|| first.mv.clone())
}

/// `after` is the board after the whole move, which tells what is put and where the hit go.
fn carry_out(picture: &mut Picture, stroke: Stroke, after: &Picture) {
    let [Some(from), Some(to)] = stroke.ends().map(|cell| picture.index_of(cell)) else { return };
    let piece = match stroke {
        Stroke::Put(_) => after.points.get(to).and_then(|point| point.piece),
        _ => lift(&mut picture.points[from]),
    };
    let Some(piece) = piece.filter(|_| !matches!(stroke, Stroke::Take(_))) else { return };
    let Some(hit) = set_down(&mut picture.points[to], piece) else { return };
    let gains_it = |(now, then): &(&mut Point, &Point)| {
        now.shape == Shape::Tray && then.piece == Some(hit) && then.count > now.count
    };
    if let Some((bar, _)) = picture.points.iter_mut().zip(&after.points).find(gains_it) {
        set_down(bar, hit);
    }
}

fn lift(point: &mut Point) -> Option<Piece> {
    let piece = point.piece;
    point.count = point.count.saturating_sub(1);
    if point.count == 0 {
        (point.piece, point.plight) = (point.others.pop(), None);
        point.count = point.piece.is_some().into();
    }
    piece
}

/// Returns any piece that had to make way.
fn set_down(point: &mut Point, piece: Piece) -> Option<Piece> {
    let earlier = point.piece.replace(piece);
    point.count = if earlier == Some(piece) { point.count + 1 } else { 1 };
    earlier.filter(|&earlier| earlier != piece)
}
