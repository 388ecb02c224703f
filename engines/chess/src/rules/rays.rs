//! Attacks found by walking square by square: slow, plain, and the source of every table.

/// Files to the right and ranks upward.
pub type Step = (i8, i8);

pub const STRAIGHT: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The squares reached by repeating each step, up to and including the first blocker.
pub const fn slide(square: usize, steps: &[Step], blockers: u64) -> u64 {
    let mut reached = 0;
    let mut index = 0;
    while index < steps.len() {
        let (mut file, mut rank) = ((square % 8) as i8, (square / 8) as i8);
        loop {
            (file, rank) = (file + steps[index].0, rank + steps[index].1);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if blockers & bit != 0 {
                break;
            }
        }
        index += 1;
    }
    reached
}
