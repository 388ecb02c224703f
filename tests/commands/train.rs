//! `train`

use std::fs;

use crate::{json, root, run};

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

/// Trains, damages each of `files` in turn, and sees it named and made again.
fn assert_remade(command: &str, files: &[&str], results: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let words: Vec<_> = command.split(' ').collect();
    let train = || run(&[&words[..], &["--out", folder.path().to_str().unwrap()]].concat());
    assert_eq!(train().code, Some(0));
    for name in files {
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        let mut damaged = whole.clone();
        damaged[whole.len() - 6] ^= 1;
        fs::write(&path, damaged).unwrap();
        for result in results.iter().filter(|&result| result != name) {
            fs::remove_file(folder.path().join(result)).unwrap();
        }
        let resumed = train();
        assert!(resumed.code == Some(0) && resumed.errors.contains(name), "{}", resumed.errors);
        assert!(fs::read(&path).unwrap() == whole, "{name}");
    }
}

const SHORT_CHESS: &str = "train chess --rounds 1 --positions 500 --epochs 1 --nodes 30";

#[test]
fn games_start_from_a_book_which_belongs_to_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    let (out, book) = (folder.path().join("run"), folder.path().join("book.epd"));
    let train = |command: &str, openings: &str| {
        fs::write(&book, openings).unwrap();
        let paths = ["--out", out.to_str().unwrap(), "--openings", book.to_str().unwrap()];
        run(&command.split(' ').chain(paths).collect::<Vec<_>>())
    };
    let ending = "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 1 2\n";
    let crowded = "rnbqkbnr/pppppppp/n7/8/8/8/PPPPPPPP/RNBQKBNR w - -";
    train(SHORT_CHESS, &format!("{ending}4k3/8 w\n")).assert_refused(&["book.epd", "line 2"]);
    train(SHORT_CHESS, crowded).assert_refused(&["/n7/", "32 pieces"]);
    train("train mills", "3/3/3/6/3/3/3 w 9 9").assert_refused(&["takes no --openings"]);

    assert_eq!(train(SHORT_CHESS, ending).code, Some(0));
    let part = fs::read(out.join("round-1-part-0.positions")).unwrap();
    let pieces = |sample: &[u8]| sample[..8].iter().map(|rank| rank.count_ones()).sum::<u32>();
    let endings = part.rchunks_exact(28).filter(|sample| pieces(sample) <= 10).count();
    assert!(endings > 250, "{endings} of 500");
    train(SHORT_CHESS, &ending.replace('w', "b")).assert_refused(&["another plan", "openings"]);

    // A game that is cut where it reaches the same position makes the same plan.
    let game = "[FEN \"3k4/pppp4/8/8/8/8/4PPPP/4K3 b - - 0 1\"]\n\n1... Ke8 2. e4 *\n";
    assert_eq!(train(&format!("{SHORT_CHESS} --opening-plies 1"), game).code, Some(0));
    train(SHORT_CHESS, game).assert_refused(&["another plan", "openings"]);
}

#[test]
fn a_damaged_file_of_a_run_is_named_and_made_again() {
    let network = "round-1-epoch-1.nnue";
    assert_remade(SHORT_CHESS, &["round-1-part-0.positions", network], &[network]);
    assert_remade("train mills --rounds 2 --positions 500 --nodes 30", &["round-1.weights"], &[]);
    let games = "train mills --rounds 1 --positions 500 --nodes 30";
    assert_remade(games, &["round-1-part-0.games"], &["round-1.weights"]);
    assert_remade("train backgammon --rounds 1 --positions 1000", &["round-1.nets"], &[]);
}

#[test]
#[ignore = "needs gnubg"]
fn a_damaged_part_of_taught_pairs_is_named_and_made_again() {
    let train = "train backgammon --rounds 1 --positions 1000 --nodes 1 --teacher gnubg \
        --start engines/backgammon/backgammon.nets";
    assert_remade(train, &["round-1-part-3.pairs"], &["round-1.nets"]);
}

#[test]
fn a_run_without_checksums_resumes_unless_its_positions_are_impossible() {
    let folder = tempfile::tempdir().unwrap();
    let words: Vec<_> = SHORT_CHESS.split(' ').collect();
    let part = folder.path().join("round-1-part-0.positions");
    let mut positions =
        fs::read(root().join("tests/formats/training-1/round-1-part-0.positions")).unwrap();
    fs::copy(root().join("tests/formats/training-1/plan.txt"), folder.path().join("plan.txt"))
        .unwrap();
    for is_damaged in [false, true] {
        positions[2800..2828].iter_mut().filter(|_| is_damaged).for_each(|byte| *byte = 0);
        fs::write(&part, &positions).unwrap();
        let resumed = run(&[&words[..], &["--out", folder.path().to_str().unwrap()]].concat());
        assert_eq!((resumed.code, resumed.errors.contains("damaged")), (Some(0), is_damaged));
        assert_eq!(fs::read(&part).unwrap() != positions, is_damaged);
        fs::remove_file(folder.path().join("round-1-epoch-1.nnue")).unwrap();
    }
}

#[test]
fn a_run_does_not_resume_under_other_rules_or_from_a_changed_start() {
    let folder = tempfile::tempdir().unwrap();
    let (out, start) = (folder.path().join("run"), folder.path().join("start.weights"));
    let train = |more: &[&str]| {
        let paths = ["--out", out.to_str().unwrap(), "--start", start.to_str().unwrap()];
        run(&[&["train", "mills", "--rounds", "1", "--positions", "200"], &paths[..], more]
            .concat())
    };
    fs::copy(root().join("engines/mills/weights/nine.weights"), &start).unwrap();
    assert_eq!([train(&[]).code, train(&["--variant", "nine"]).code], [Some(0); 2]);
    train(&["--rule", "flying=false"]).assert_refused(&["another plan", "game mills nine"]);
    fs::copy(out.join("mills.weights"), &start).unwrap();
    train(&[]).assert_refused(&["another plan", "start-crc"]);
}
