//! Builds the attack table of the sliding pieces, so that the program starts with it in place.
//!
//! For each square it tries seeded random factors until one maps every set of blockers to a slot
//! that holds the right attacks ("magic bitboards").
//!
//! It also says which network is built in: ours, or the one at the full path `PLYWOOD_EVALFILE`.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

#[path = "src/rules/rays.rs"]
mod rays;

use rays::{DIAGONAL, STRAIGHT, Step, slide};

/// A power of two, so that a mask can stand in for a bounds check.
const SLOTS: usize = 1 << 17;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/rules/rays.rs");
    println!("cargo::rerun-if-env-changed=PLYWOOD_EVALFILE");
    let given = env::var("PLYWOOD_EVALFILE").ok().filter(|path| !path.is_empty());
    let network = given.as_deref().unwrap_or("../../chess.nnue");
    println!("cargo::rustc-env=BUILT_IN_NETWORK={network}");

    let mut table = Vec::new();
    let mut source = String::from("[");
    for steps in [DIAGONAL, STRAIGHT] {
        source.push('[');
        for square in 0..64 {
            let mask = blocker_mask(square, &steps);
            let (factor, attacks) = find_factor(square, &steps, mask);
            let (shift, offset) = (mask.count_zeros(), table.len());
            let _ = writeln!(
                source,
                "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, offset: {offset} }},"
            );
            table.extend(attacks);
        }
        source.push_str("],");
    }
    source.push(']');
    table.resize(SLOTS, 0);

    let big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|endian| endian == "big");
    let to_bytes = if big_endian { u64::to_be_bytes } else { u64::to_le_bytes };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("magics.rs"), source)?;
    fs::write(
        out.join("slider_attacks.bin"),
        table.into_iter().flat_map(to_bytes).collect::<Vec<_>>(),
    )
}

/// The squares on which a piece changes the attacks.
fn blocker_mask(square: usize, steps: &[Step]) -> u64 {
    let open = slide(square, steps, 0);
    (0..64)
        .map(|blocker| 1 << blocker)
        .filter(|&blocker| slide(square, steps, blocker) != open)
        .sum()
}

fn find_factor(square: usize, steps: &[Step], mask: u64) -> (u64, Vec<u64>) {
    let subsets =
        std::iter::successors(Some(mask), |&subset| (subset != 0).then(|| (subset - 1) & mask));
    let cases: Vec<_> =
        subsets.map(|blockers| (blockers, slide(square, steps, blockers))).collect();
    let mut state = mask;
    let mut random = || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    };
    loop {
        // Factors with few bits, which carry much of the mask to the top, succeed far more often.
        let factor = random() & random() & random();
        if (mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        let mut slots = vec![0; cases.len()];
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let earlier =
                &mut slots[(blockers.wrapping_mul(factor) >> mask.count_zeros()) as usize];
            [0, attacks].contains(&std::mem::replace(earlier, attacks))
        });
        if fits {
            return (factor, slots);
        }
    }
}
