//! Cubes to practise on: a whole set of cases, one case, or a cross of a given length.

use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;

use plywood_core::InputError;
use plywood_core::random::Generator;
use plywood_core::text::quoted;
use plywood_search::ida::Budget;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::algorithms::{Set, top_turns};
use crate::cube::Cube;
use crate::moves::Metric;
use crate::steps::catalogue::{BLOCKS, CMLL, CROSS, F2L, OLL, named_goal};
use crate::steps::distances::Distances;
use crate::steps::mask::Mask;
use crate::steps::move_set::MoveSet;

/// The name of each set, what is solved in its cubes, and what is not, even with a turn of the top.
const SETS: [[&str; 3]; 9] = [
    ["f2l", CROSS, F2L],
    ["last-slot", "all U-layer:any DFR+FR:any", F2L],
    ["ll", F2L, "all"],
    ["oll", F2L, OLL],
    ["pll", OLL, "all"],
    ["zbll", "all U-layer:any U-edges:oriented", "all"],
    ["ell", "all U-edges:any", "all"],
    ["cmll", BLOCKS, CMLL],
    ["lse", CMLL, "all"],
];

/// No cross takes more moves.
const LONGEST_CROSS: usize = 8;

/// The names of the sets, of the crosses, and of the single cases.
pub fn names() -> Vec<String> {
    let singles = Set::ALL.into_iter().flat_map(|set| {
        set.algorithms().iter().map(move |algorithm| single_name(set, algorithm.case))
    });
    let crosses = (1..=LONGEST_CROSS).map(|length| format!("cross-{length}"));
    SETS.iter().map(|[name, ..]| (*name).to_owned()).chain(crosses).chain(singles).collect()
}

fn single_name(set: Set, case: &str) -> String {
    format!("{}-{case}", set.title()).to_ascii_lowercase()
}

/// Any of the cubes of that name, each as likely as the others.
pub fn random(name: &str, rng: &mut Generator) -> Result<Cube, InputError> {
    let bare = |name: &str| {
        String::from_iter(name.chars().filter(char::is_ascii_alphanumeric)).to_ascii_lowercase()
    };
    let is_named = |own: &str| bare(own) == bare(name);
    if let Some([_, solved, unsolved]) = SETS.iter().find(|[own, ..]| is_named(own)) {
        let (solved, unsolved) = (Mask::named(solved), named_goal(unsolved, "U"));
        let mut cubes = std::iter::repeat_with(|| solved.random_solved(rng));
        return Ok(cubes.find(|cube| !unsolved.is_reached(cube)).unwrap_or(Cube::SOLVED));
    }
    if let Some(length) = (1..=LONGEST_CROSS).find(|length| is_named(&format!("cross-{length}"))) {
        let cross = crosses().layers()[length].choose(rng).unwrap_or(&Cube::SOLVED);
        return Ok(Mask::named(CROSS).random_solved(rng).then(cross));
    }
    let singles = Set::ALL
        .into_iter()
        .flat_map(|set| set.algorithms().iter().map(move |algorithm| (set, algorithm)));
    let is_single = |set, case: &str| {
        is_named(&single_name(set, case)) || set == Set::Pll && is_named(&format!("{case}-perm"))
    };
    let (set, algorithm) = { singles }
        .find(|(set, algorithm)| is_single(*set, algorithm.case))
        .ok_or_else(|| unknown(name))?;
    let [after, before] = [(); 2].map(|()| top_turns().nth(rng.random_range(0..4)).flatten());
    let left = set.goal().mask.random_solved(rng).played(after.as_slice());
    Ok(left.then(&Cube::SOLVED.played(&algorithm.moves).inverse()).played(before.as_slice()))
}

fn crosses() -> &'static Distances {
    static CROSSES: LazyLock<Distances> = LazyLock::new(|| {
        let mut table = Distances::new(&named_goal(CROSS, ""), &MoveSet::usual(Metric::Face));
        while table.work_ahead() > 0
            && table.deepen(&AtomicUsize::new(usize::MAX / 2), &Budget::default())
        {}
        table
    });
    &CROSSES
}

fn unknown(name: &str) -> InputError {
    let (name, sets) = (quoted(name), SETS.map(|[name, ..]| name).join(", "));
    InputError::new(format!(
        "the cube has no case {name}; it has: {sets}, cross-1 to cross-{LONGEST_CROSS}, \
         and single cases like oll-27, pll-t and cmll-sune-1"
    ))
}
