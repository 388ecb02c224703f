//! `train`

use std::fs;

use crate::{json, run};

#[test]
fn self_play_alone_makes_a_network_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let args = [
        "train",
        "chess",
        "--json",
        "--out",
        out,
        "--rounds",
        "2",
        "--positions",
        "3000",
        "--epochs",
        "3",
        "--nodes",
        "60",
    ];
    let first = run(&args).json();
    assert_eq!(first.len(), 7);
    assert!(first[5]["loss"].as_f64() < first[3]["loss"].as_f64());
    let option = format!("EvalFile={}", first[6]["weights"].as_str().unwrap());
    assert!(json(&["analyze", "chess", "--depth", "3", "--option", &option])["best"].is_string());

    fs::remove_file(folder.path().join("round-2-epoch-3.nnue")).unwrap();
    let resumed = run(&args).json();
    assert!(resumed.len() == 2 && resumed[0]["round"] == 2 && resumed[0]["epoch"] == 3);
    run(&[&args[..], &["--seed", "9"]].concat()).assert_refused(&["another plan"]);
    run(&[&args[..], &["--teacher", "Cargo.toml"]].concat())
        .assert_refused(&["Cargo.toml", "export_net"]);
}
