//! Reading, checking and generating levels.

use plywood_core::random::{generator, random_move};
use plywood_core::{Game, Notation, Position as _};
use rand::seq::IndexedRandom;

use crate::open;

fn read(level: &str) -> Result<String, String> {
    let position = open("").unwrap().read_position(level, &mut Vec::new());
    position.map(|position| position.write_position()).map_err(|error| error.to_string())
}

/// As variants they are taken on trust.
#[test]
fn the_built_in_levels_pass_the_check() {
    for name in plywood_sinpin::Sinpin::ABOUT.variants {
        assert!(open(&format!("level={name}")).is_ok(), "{name}");
    }
}

#[test]
fn a_level_reads_alike_however_it_is_saved() {
    let expected = read("..*../A.H.O/#####").unwrap();
    for text in [
        "..*..\nA.H.O\n#####\n",
        "\u{feff}; mine\r\n..*  \r\n\r\nA.H.O \r\n#####",
        "\n    *\n  α h ω\n  █████\n\n",
    ] {
        assert_eq!(read(text), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn a_row_of_spaces_is_a_row_of_air() {
    let expected = read("...../..*../A.H.O/#####").unwrap();
    for text in ["     \n  *  \nA H O\n#####\n", "     \n..*..\nA.H.O\n#####\n "] {
        assert_eq!(read(text), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn a_fault_has_its_line_and_column() {
    for (text, fault) in [
        ("; note\nA.?.O\n", "line 2, column 3: '?' is no field"),
        ("A.A.O", "line 1, column 3: a second door"),
        ("A...", "there is no exit"),
        ("A.T.O", "line 1, column 3: this teleporter has no other"),
        ("A+++++O", "line 1, column 6: a level has at most 4 hearts"),
        ("A*#O", "line 1, column 4: the exit cannot be reached"),
        ("A^^^^*O", "line 1, column 7: the exit cannot be reached alive"),
        ("....*\nA...O\n##.##\n##.##\n##.##", "column 3: this pit cannot be left"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_seed_gives_one_level_and_it_passes_the_checker() {
    let start = |seed| open(&format!("level={seed}")).unwrap().start().write_position();
    let levels: std::collections::HashSet<_> = (0..25).map(start).collect();
    assert_eq!(levels.len(), 25);
    assert!(levels.contains(&start(7)));
}

#[test]
fn games_on_odd_levels_end_and_every_position_reads_back() {
    let game = open("check=false place=false players=3").unwrap();
    let mut played = 0;
    for seed in 0..300 {
        let mut rng = generator(seed, 0);
        let mut fields: Vec<_> =
            (0..20).map(|_| *b"#....H^XSSTT".choose(&mut rng).unwrap() as char).collect();
        (fields[2], fields[19]) = ('A', 'O');
        let rows: Vec<String> = fields.chunks(5).map(String::from_iter).collect();
        let Ok(mut position) = game.read_position(&rows.join("/"), &mut Vec::new()) else {
            continue;
        };
        let mut plies = 0;
        while let Some(mv) = random_move(&position, &mut rng) {
            assert_eq!(position.read_move(&position.display_move(mv)), Ok(mv));
            position.play(mv);
            let again = game.read_position(&position.write_position(), &mut Vec::new());
            assert_eq!(again.unwrap().key(), position.key());
            plies += 1;
            assert!(plies < 20_000, "{rows:?}");
        }
        assert!(position.outcome(&[]).is_some());
        played += 1;
    }
    assert!(played > 200);
}
