//! Entering a move on the picture, one motion of the hand at a time.

use plywood_core::picture::{Cell, Picture, Point, Stroke};

use crate::{AnyState, MoveText};

/// A motion of the hand: from one place to another, or a touch of one place.
pub type Leg = [Cell; 2];

/// Where the entry of a move stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board with the motions so far carried out.
    pub picture: Picture,
    /// The motions that may come next.
    pub next: Vec<Leg>,
    /// The moves that the motions so far spell in full.
    pub complete: Vec<MoveText>,
}

impl Entry {
    /// The entry after `legs`. One leg may stand for a whole chain of jumps by one piece.
    pub fn new(state: &AnyState, legs: &[Leg]) -> Self {
        let mut entry = Self { picture: state.picture(), next: Vec::new(), complete: Vec::new() };
        let mut example = None;
        for (mv, strokes) in state.entries() {
            let Some(done) = follow(&strokes, legs) else { continue };
            let rest = &strokes[done..];
            if let Some(first) = rest.first() {
                let [from, to] = first.ends();
                entry.next.extend([[from, to], [from, rest[chain(rest) - 1].ends()[1]]]);
            } else if !entry.complete.contains(&mv) {
                entry.complete.push(mv.clone());
            }
            example.get_or_insert_with(|| (mv, strokes[..done].to_vec()));
        }
        entry.next.sort_unstable_by_key(|leg| leg.map(|cell| (cell.row, cell.column)));
        entry.next.dedup();
        if let Some((mv, strokes)) = example.filter(|_| !legs.is_empty()) {
            let after = state.after(&mv.text).map(|after| after.picture()).unwrap_or_default();
            strokes.into_iter().for_each(|stroke| carry_out(&mut entry.picture, stroke, &after));
        }
        entry
    }
}

/// How many of the first strokes move one piece on and on.
fn chain(strokes: &[Stroke]) -> usize {
    let is_linked = |pair: &&[Stroke]| matches!(**pair, [Stroke::Carry(_, to), Stroke::Carry(from, _)] if to == from);
    1 + strokes.windows(2).take_while(is_linked).count()
}

/// How many of the strokes the legs stand for, if they fit.
fn follow(strokes: &[Stroke], legs: &[Leg]) -> Option<usize> {
    legs.iter().try_fold(0, |done, &[from, to]| {
        let rest = &strokes[done..];
        (rest.first()?.ends()[0] == from).then_some(())?;
        let length =
            [1, chain(rest)].into_iter().find(|length| rest[length - 1].ends()[1] == to)?;
        Some(done + length)
    })
}

fn carry_out(picture: &mut Picture, stroke: Stroke, after: &Picture) {
    let is_at = |cell: Cell| move |point: &Point| point.cell() == cell;
    let [from, to] = stroke.ends().map(|cell| picture.points.iter().position(is_at(cell)));
    let (Some(from), Some(to)) = (from, to) else { return };
    let piece = match stroke {
        Stroke::Put(_) => after.points.get(to).and_then(|point| point.piece),
        _ => {
            let source = &mut picture.points[from];
            source.count = source.count.saturating_sub(1);
            let piece = source.piece;
            if source.count == 0 {
                source.piece = source.others.pop();
                source.count = source.piece.is_some().into();
            }
            piece
        }
    };
    if !matches!(stroke, Stroke::Take(_)) {
        let target = &mut picture.points[to];
        target.count = if target.piece == piece { target.count + 1 } else { 1 };
        target.piece = piece;
    }
}
