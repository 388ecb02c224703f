use serde_json::{Value, json};

use crate::{CACHE, plywood, run, shared};

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

fn solve(args: &[&str]) -> Value {
    shared(&[&["solve", "cube", "--json"], args].concat()).object()
}

#[test]
fn a_solved_cube_takes_no_moves_by_any_method() {
    for method in ["fast", "optimal", "beginner"] {
        for cube in [SOLVED, "R R'", "x y"] {
            let answer = solve(&[cube, "--method", method]);
            let fields =
                ["facelets", "solution", "length", "optimal"].map(|name| answer[name].clone());
            assert_eq!(fields, [json!(SOLVED), json!(""), json!(0), json!(true)]);
        }
    }
}

#[test]
fn inputs_that_trip_other_solvers() {
    for method in ["fast", "optimal"] {
        for (cube, solution) in [
            ("R’ U’ F´", "F U R"),
            ("RUR'U'", "U R U' R'"),
            ("R2'", "R2"),
            ("R'2", "R2"),
            ("M", "R' L"),
            ("x R", "R'"),
            ("b'", "F"),
            ("wwwwwwgggwbbrrrrrrrrrggyggyyybyybyybggyooooooooowbbwbb", "U' R'"),
        ] {
            assert_eq!(solve(&[cube, "--method", method])["solution"], solution, "{cube}");
        }
        for cube in ["R L U2 R' L' F", "R2 E2 R2 E2"] {
            let length = solve(&[cube, "--method", method])["length"].as_u64().unwrap();
            assert!((1..=6).contains(&length), "{cube}");
        }
    }
}

#[test]
fn bad_input_is_refused_before_any_table_is_built() {
    let cache = tempfile::tempdir().unwrap();
    for (args, words) in [
        (&["R U 2'"][..], "2'"),
        (&["UUUUUUUURFRRRRRRRRFFUFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"], "twisted corner"),
        (&["UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"], "flipped edge"),
        (&["UUUUUUUUURFRRRRRRRFRFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"], "two pieces swapped"),
        (&["R", "--method", "quick"], "fast, optimal, beginner"),
        (&["R", "--target", "Q"], "--target: cannot read 'Q'"),
        (&["R", "--moves", "Q"], "--moves: cannot read 'Q'"),
        (&["R", "--method", "optimal", "--memory", "1"], "smallest table"),
        (&["R", "--memory", "lots"], "not a size"),
    ] {
        let ran = run(plywood(cache.path(), &["solve", "cube"]).args(args));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{args:?}");
        assert!(ran.stderr.starts_with("error: ") && ran.stderr.contains(words), "{}", ran.stderr);
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_cube_may_come_in_any_of_the_usual_ways() {
    for args in [&["R", "U"][..], &["--fen", "R U"], &["--moves", "R U"], &["R", "--moves", "U"]] {
        assert_eq!(solve(args)["solution"], "U' R'");
    }
    assert_eq!(solve(&["R", "--target", "R U"])["solution"], "U");
    assert!(shared(&["solve", "cube", "R U"]).stdout.starts_with("U' R'\n2 moves, the shortest"));
}

#[test]
fn a_file_keeps_its_order_and_reports_its_bad_lines() {
    for method in ["fast", "optimal"] {
        let args =
            ["solve", "cube", "--file", "-", "--json", "--max-length", "2", "--method", method];
        let ran =
            run(plywood(CACHE, &args).write_stdin("R\r\n\r\nR Q\r\nR U F\r\n# note\r\nF2 // last"));
        let objects = ran.objects();
        let summary: Vec<_> = objects
            .iter()
            .map(|object| object.get("line").unwrap_or(&object["solution"]))
            .collect();
        assert_eq!(json!(summary), json!(["R'", 3, 4, "F2"]));
        assert_eq!(ran.code, 2);
    }
    assert_eq!(shared(&["solve", "cube", "R U F", "--max-length", "2"]).code, 1);
}

#[test]
fn a_proof_that_runs_out_of_time_says_so() {
    let answer = solve(&[SUPERFLIP, "--method", "optimal", "--memory", "32M", "--time", "200ms"]);
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(20), &json!(false)));
}

#[test]
fn every_instruction_set_gives_the_same_search() {
    let args = [
        "solve",
        "cube",
        "R U2 F' L D B2 R' U F2 D' L2 B U",
        "--method",
        "optimal",
        "--threads",
        "1",
        "--json",
    ];
    let [scalar, best] = ["scalar", "avx512"]
        .map(|cap| run(plywood(CACHE, &args).env("PLYWOOD_SIMD", cap)).object());
    assert_eq!((&scalar["solution"], &scalar["nodes"]), (&best["solution"], &best["nodes"]));
}

#[test]
fn a_beginner_is_told_what_to_do_and_shown_the_result() {
    let text = shared(&["solve", "cube", SUPERFLIP, "--method", "beginner"]).stdout;
    let stages = solve(&[SUPERFLIP, "--method", "beginner"])["stages"].clone();
    let steps: usize = stages
        .as_array()
        .unwrap()
        .iter()
        .map(|stage| stage["steps"].as_array().unwrap().len())
        .sum();
    assert_eq!(stages[0]["name"], "white cross");
    assert_eq!(text.matches("Hold ").count(), steps);
    assert!(text.contains("7. Twist the corners") && text.contains("Y  Y  Y"), "{text}");
    let robot = solve(&[SUPERFLIP, "--method", "beginner", "--no-rotations"]);
    assert!(!robot["solution"].as_str().unwrap().contains(['x', 'y', 'z']));
}
