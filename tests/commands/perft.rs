//! `perft`

use serde_json::json;

use crate::{json, run, run_with_input};

const KINGS: &str = "k7/8/8/8/8/8/8/K7 w - -";

#[test]
fn threads_and_hash_tables_change_no_count() {
    for options in [["--threads", "1"], ["--threads", "3"], ["--hash", "1"]] {
        assert_eq!(
            json(&[&["perft", "chess", "--depth", "5"][..], &options].concat())["nodes"],
            4_865_609
        );
    }
    assert_eq!(json(&["perft", "chess", "--depth", "0", "--divide"])["nodes"], 1);
}

#[test]
fn divide_is_sorted_and_adds_up() {
    let counted = json(&["perft", "chess", "--moves", "e4", "--depth", "3", "--divide"]);
    let divide = counted["divide"].as_object().unwrap();
    assert!(divide.keys().is_sorted());
    assert_eq!(divide.values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 13_160);
    assert_eq!(counted["nodes"], 13_160);
    assert!(
        run(&["perft", "chess", "--depth", "2", "--divide"]).out.contains("a2a3: 20\na2a4: 20\n")
    );
}

#[test]
fn a_mismatch_exits_with_1_and_names_the_shallowest_depth() {
    let suite = format!("{KINGS} ;D1 3 ;D2 9\n{KINGS} ;D3 1 ;D2 10 ;D1 3\n");
    let run = run_with_input(&["perft", "chess", "--json", "--suite", "-"], suite);
    let failure = &run.json()[1];
    assert_eq!(
        [&failure["line"], &failure["depth"], &failure["nodes"], &failure["expected"]],
        [2, 2, 9, 10]
    );
    assert_eq!((run.code, run.last()), (Some(1), json!({ "passed": 1, "failed": 1 })));
}

#[test]
fn a_suite_cannot_pass_unchecked() {
    let check = |line: &str| {
        run_with_input(
            &["perft", "chess", "--depth", "2", "--suite", "-"],
            format!("{KINGS} {line}"),
        )
    };
    check("").assert_refused(&["line 1", "no counts"]);
    check(";D1 3 ;D2 nine").assert_refused(&["line 1", "'nine'"]);
    check(";D1 3 ;E2 9").assert_refused(&["line 1", "'E2'"]);
    let too_deep = check(";D3 54");
    assert_eq!(too_deep.code, Some(1));
    assert!(too_deep.errors.contains("not checked"));
}

#[test]
fn a_count_beyond_64_bits_is_an_error_on_every_path() {
    let kings = "k7/8/8/8/8/8/8/7K w - -";
    let perft = |more: &[&str], input: &str| {
        run_with_input(&[&["perft", "chess", "--hash", "16", "--json"], more].concat(), input)
    };
    // Counted apart from Plywood, as walks of two kings that never touch.
    assert_eq!(
        perft(&["--fen", kings, "--depth", "24"], "").last()["nodes"],
        9_642_192_050_662_659_700_u64
    );
    for (more, input) in [
        (&["--fen", kings, "--depth", "25"][..], String::new()),
        (&["--fen", kings, "--depth", "25", "--divide"], String::new()),
        (&["--file", "-", "--depth", "200"], kings.to_owned()),
        (&["--suite", "-"], format!("{kings} ;D26 1")),
    ] {
        perft(more, &input).assert_refused(&["above 18446744073709551615", "less depth"]);
    }
}

#[test]
fn the_built_in_suites_pass_and_cover_every_variant_and_switch() {
    let checked = run(&["perft", "--check", "--json"]);
    assert_eq!(checked.code, Some(0), "{}", checked.errors);
    let suites = checked.json();
    for about in plywood::games() {
        let own =
            || suites.iter().filter(|suite| suite["game"] == about.game && suite["passed"] != 0);
        for variant in about.variants {
            assert!(own().any(|suite| suite["variant"] == *variant), "{} {variant}", about.game);
        }
        for rule in about.rules {
            let is_switched =
                |value: &serde_json::Value| value.is_string() && value != rule.default;
            assert!(own().any(|suite| is_switched(&suite["rules"][rule.name])), "{}", rule.name);
        }
    }
}

#[test]
fn a_baseline_names_its_rules_and_every_command_heeds_them() {
    let rules = ["mills", "--variant", "six", "--rule", "flying=false"];
    let baseline =
        run(&[&["perft"], &rules[..], &["--baseline", "20", "--depth", "3"]].concat()).out;
    assert!(baseline.contains("\n3/3/4/3/3 w 6 6 ;D1 16 ;D2 240 ;D3 3360\n"), "{baseline}");
    let check = |more: &[&str], suite: &str| {
        run_with_input(&[&["perft", "mills", "--json", "--suite", "-"], more].concat(), suite)
    };
    let [tight, wide] =
        ["#", "#\u{A0}"].map(|mark| baseline.replace("# rule", &format!("{mark}rule")));
    for saved in [tight, wide, format!("\u{FEFF}{}", baseline.replace('\n', "\r\n"))] {
        assert_eq!(check(&[], &saved).last(), json!({ "passed": 20, "failed": 0 }));
    }
    assert_eq!(check(&["--rule", "flying=true"], &baseline).code, Some(1));
    check(&[], &baseline.replace("six", "sox")).assert_refused(&["no variant 'sox'"]);
    check(&[], "# rule: flying\n").assert_refused(&["line 1", "KEY=VALUE"]);
    for command in [&["show"][..], &["analyze", "--depth", "1"], &["perft", "--depth", "1"]] {
        let all =
            run_with_input(&[command, &["mills", "--json", "--file", "-"]].concat(), &*baseline);
        assert_eq!((all.code, all.json().len()), (Some(0), 20), "{}", all.errors);
    }
}
