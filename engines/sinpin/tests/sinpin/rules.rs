//! Each line of the rules, on a tiny level.

use plywood_core::{Game, History, Notation, Position as _, Turn};
use plywood_sinpin::Position;

use crate::open;

/// Red alone in a level, or a whole position, after `moves`.
fn try_play(rules: &str, level: &str, moves: &str) -> Result<Position, String> {
    let game = open(&format!("check=false place=false {rules}")).unwrap();
    let mut position = game.read_position(level, &mut Vec::new()).unwrap();
    if !level.contains(':') && rules.is_empty() {
        let mut fields: Vec<_> = position.write_position().split(' ').map(String::from).collect();
        fields[0] = format!("{},out:0", fields[0].split(',').next().unwrap());
        position = game.read_position(&fields.join(" "), &mut Vec::new()).unwrap();
    }
    let mut history = History::new(position);
    history.play_text(moves).map_err(|error| error.to_string())?;
    Ok(history.position().clone())
}

fn field(position: &Position, index: usize) -> String {
    position.write_position().split(' ').nth(index).unwrap().to_owned()
}

/// Red's field, health and gems.
fn red(level: &str, moves: &str) -> String {
    let players = field(&try_play("", level, moves).unwrap(), 0);
    players.split(',').next().unwrap().split(':').take(3).collect::<Vec<_>>().join(":")
}

fn level_after(level: &str, moves: &str) -> String {
    field(&try_play("", level, moves).unwrap(), 4)
}

#[track_caller]
fn refuses(level: &str, moves: &str, reason: &str) {
    let error = try_play("", level, moves).map(drop).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

const HALL: &str = "O#......./##......./##A......";

#[test]
fn all_points_are_spent_and_cards_return_when_all_are_gone() {
    assert_eq!(red(HALL, "4r"), "g1:3:0");
    refuses(HALL, "4u", "3 more points must be spent");
    refuses(HALL, "1r 1r", "the card 1 has been played");
    assert!(field(&try_play("", HALL, "1r 2r 3r 4l 5r").unwrap(), 0).contains(":6,"));
    assert!(field(&try_play("", HALL, "1r 2r 3r 4l 5r 6l").unwrap(), 0).contains(":123456,"));
}

#[test]
fn the_die_can_take_the_place_of_the_cards() {
    let start = try_play("movement=die", HALL, "").unwrap();
    assert_eq!((start.turn(), start.count_moves()), (Turn::Chance, 6));
    assert!(field(&try_play("movement=die", HALL, "die3 r").unwrap(), 0).starts_with("f1:"));
}

#[test]
fn the_direction_changes_only_at_a_wall_or_a_ladder() {
    refuses(HALL, "2rl", "the direction changes only");
    assert_eq!(red("O#A..", "5rrllr"), "d1:3:0", "the edge of the grid is wall");
    assert_eq!(red("O#A.H..", "3rrl"), "d1:3:0");
    refuses("O#A.H..", "4rrlr", "the direction changes only");
}

#[test]
fn walled_in_the_point_is_spent_on_the_spot() {
    assert_eq!(red("O#A#", "2ss"), "c1:3:0");
    refuses(HALL, "1s", "there is room");
}

#[test]
fn a_jump_needs_ground_and_gravity_waits_for_one_step() {
    assert_eq!(red("O#../##A#", "2ur"), "d2:3:0");
    assert_eq!(red(HALL, "1u"), "c1:3:0");
    refuses(HALL, "2uu", "a jump needs ground");
    assert_eq!(red("O#.*./##A..", "2ur"), "d1:3:1");
    refuses("O#A.", "1u", "a wall is in the way");
}

#[test]
fn a_ladder_is_climbed_and_is_ground() {
    const TOWER: &str = "O#../##.H/##.H/##AH";
    assert_eq!(red(TOWER, "2ru"), "d2:3:0");
    assert_eq!(red(TOWER, "4ruuu"), "d4:3:0");
    assert_eq!(red(TOWER, "4ruuu 2dd"), "d2:3:0");
    refuses(TOWER, "1d", "a wall is in the way");
}

#[test]
fn a_fall_is_diagonal_with_points_and_straight_without() {
    const CLIFF: &str = "O#A..../###.*../###..*./###....";
    assert_eq!(red(CLIFF, "3r"), "f1:3:2");
    assert_eq!(red(CLIFF, "1r"), "d1:3:0");
}

#[test]
fn players_do_not_block_one_another() {
    let position = try_play("players=2", HALL, "2r 2r").unwrap();
    assert_eq!(field(&position, 0), "e1:3:0:13456,e1:3:0:13456");
}

#[test]
fn gems_and_hearts_are_taken_in_a_fall_too() {
    assert_eq!(red("O#A./###*/###.", "1r"), "d1:3:1");
    assert_eq!(level_after("O#A*+..", "3r"), "O#A....");
    assert_eq!(red("O#A*+..", "3r"), "f1:3:1");
    assert_eq!(red("O#A^+..", "3r 2r"), "f1:3:0");
}

#[test]
fn spikes_cost_a_health_and_stop() {
    assert_eq!(red("O#A^...", "4r"), "d1:2:0");
}

#[test]
fn blades_hurt_on_a_low_roll_and_replace_the_points_on_a_high_one() {
    const BLADES: &str = "O#AX.......";
    assert_eq!(try_play("", BLADES, "6r").unwrap().turn(), Turn::Chance);
    assert_eq!(red(BLADES, "6r die3"), "d1:2:0");
    assert_eq!(red(BLADES, "6r die4 r"), "e1:3:0");
    assert_eq!(red(BLADES, "1r die6 r"), "g1:3:0");
}

#[test]
fn luck_at_blades_runs_out() {
    let moves = "1r die4 r die4 l die4 r die4 l die4 r die4 l die4";
    let position = try_play("", "O#A../###XX", moves).unwrap();
    assert_eq!(field(&position, 3), "-");
}

#[test]
fn a_springboard_throws_and_a_jump_may_be_added() {
    const BOARD: &str = "O#.../##..#/##AS#";
    assert_eq!(red(BOARD, "3rur"), "e3:3:0");
    assert_eq!(red(BOARD, "1r"), "d1:3:0", "it does not fire in the last fall");
    assert_eq!(red(BOARD, "1r 2ur"), "e3:3:0", "it fires when the turn starts on it");
}

#[test]
fn a_chest_stops_stays_and_pays_only_its_first_visitor() {
    assert_eq!(red("O#AC...", "4r"), "d1:3:0");
    let position = try_play("chest-gems=2", "O#AC...", "4r 4r").unwrap();
    assert_eq!(field(&position, 0), "d1:3:2:12356,d1:3:0:12356");
}

#[test]
fn a_web_stops_and_tears() {
    assert_eq!(red("O#AW...", "4r"), "d1:3:0");
    assert_eq!(level_after("O#AW...", "4r"), "O#A....");
}

#[test]
fn a_teleporter_leads_to_another_which_does_not_fire() {
    const PAIR: &str = "O#AT#T...";
    assert_eq!(red(PAIR, "3r to-f1 r"), "h1:3:0");
    assert_eq!(red(PAIR, "1r to-f1 2r"), "h1:3:0");
    refuses(PAIR, "3r to-d1", "another teleporter");
}

#[test]
fn with_no_health_a_player_restarts_or_pays() {
    let weak = |gems| format!("e1:1:{gems}:123456,out:0 r 1 - O#A..^.");
    assert_eq!(red(&weak(4), "1r door"), "c1:3:4");
    assert_eq!(red(&weak(4), "1r pay"), "f1:1:1");
    refuses(&weak(2), "1r pay", "costs 3 gems");
}

#[test]
fn the_exit_pays_by_order_and_health_and_the_most_gems_win() {
    let position = try_play("players=3", "A*O", "2r 2r 2r").unwrap();
    assert_eq!(field(&position, 0), "out:7,out:5,out:4");
    assert_eq!(position.outcome(&[]).unwrap().scores(), [1.0, 0.0, 0.0]);
    let tie = try_play("", "b1:2:0:1,b1:3:0:1 r 1 - A.O", "1r 1r").unwrap();
    assert_eq!(tie.outcome(&[]).unwrap().scores(), [0.5, 0.5]);
}

#[test]
fn after_sixty_rounds_only_the_gems_held_count() {
    let position = try_play("", "a1:3:1:1,a1:1:2:1 r 60 - A..O", "1r").unwrap();
    assert_eq!(position.outcome(&[]), None);
    let position = try_play("", &position.write_position(), "1r").unwrap();
    assert_eq!(position.outcome(&[]).unwrap().scores(), [0.0, 1.0]);
}

#[test]
fn items_are_placed_in_turn_on_free_air_unless_the_level_has_them() {
    let game = open("gems=1 hearts=1 chests=0 webs=0").unwrap();
    let start = game.read_position("A...O", &mut Vec::new()).unwrap();
    let mut history = History::new(start);
    assert_eq!(history.position().count_moves(), 6);
    history.play_text("gem-b1").unwrap();
    assert_eq!(field(history.position(), 1), "b");
    for bad in ["gem-c1", "heart-b1", "heart-a1", "1r"] {
        assert!(history.clone().play_text(bad).is_err(), "{bad}");
    }
    history.play_text("heart-c1").unwrap();
    assert!(history.position().write_position().ends_with(" r 1 - A*+.O"));
    assert_eq!(field(&game.read_position("A.*.O", &mut Vec::new()).unwrap(), 3), "-");
}

#[test]
fn a_move_goes_up_a_ladder_or_down_it() {
    const SHAFT: &str = "O#.H./##.H./##AH.";
    refuses(SHAFT, "3rud", "never both");
    assert_eq!(red(SHAFT, "3ruu 2dd"), "d1:3:0");
    assert!(try_play("ladder-turns=true", SHAFT, "3rud").is_ok());
}

#[test]
fn each_switch_gives_the_other_reading() {
    for (rule, level, moves, usual, other) in [
        ("bounce-cost=true", "O#A..", "4r", "c1:3:0", "d1:3:0"),
        ("ladder-ground=false", "O#A../###H#/###H#", "1r", "d3:3:0", "d2:3:0"),
        ("last-fall=false", "O#A./###./###./###.", "1r", "d1:3:0", "d3:3:0"),
        ("most-health=4", "O#A+.", "1r", "d1:3:0", "d1:4:0"),
        ("blade-points=add", "O#AX.....", "3r die4 r", "e1:3:0", "g1:3:0"),
        ("chests-stay=false", "O#AU..", "2r", "d1:3:0", "e1:3:0"),
    ] {
        for (rules, red) in [("players=2", usual), (rule, other)] {
            let players = field(&try_play(rules, level, moves).unwrap(), 0);
            assert!(players.starts_with(red), "{rules}: {players}");
        }
    }
    assert!(field(&try_play("webs-tear=false", "O#AW.", "1r").unwrap(), 4).contains('W'));
    assert!(try_play("teleport=anywhere", "O#AT..T", "1r to-e1").is_ok());
    assert!(try_play("players=2", "O#AT..T", "1r to-e1").is_err());
    let dying = "c1:1:2:123456,c1:3:0:123456 r 1 - O#A^.";
    let gems = |rules| field(&try_play(rules, dying, "1r door").unwrap(), 0)[..6].to_owned();
    assert_eq!([gems("players=2"), gems("keep-gems=false")], ["c1:3:2", "c1:3:0"]);
    assert!(try_play("rounds=1", HALL, "1r 1r").unwrap().outcome(&[]).is_some());
}
