//! Whatever is written is read back the same.

use plywood_core::Setup;
use plywood_core::random::{Generator, generator};
use plywood_core::record::{Record, RecordedMove};
use plywood_core::text::Lines;
use plywood_view::{AnyGame, AnyState};
use rand::Rng;
use rand::seq::IndexedRandom;

/// What means something in one format or another.
const AWKWARD: [&str; 20] = [
    "#", ";", "//", "%", "[", "]", "(", ")", "{", "}", "\\", "\"", "*", ",", "1", "1-0", "Game",
    "é", "能", "a b",
];

fn for_each_variant(check: impl Fn(&AnyGame, &mut Generator)) {
    for entry in plywood::GAMES {
        for (number, variant) in (0..).zip(entry.about().variants) {
            let setup = Setup { variant: Some((*variant).to_owned()), rules: Vec::new() };
            check(&entry.open(&setup).unwrap(), &mut generator(19, number));
        }
    }
}

/// Shows each state to `visit`, with the move that is played in it.
fn random_game(
    game: &AnyGame,
    rng: &mut Generator,
    mut visit: impl FnMut(&AnyState, &str),
) -> Record {
    let mut state = game.random_start(rng);
    let mut record = Record::new(state.position());
    for _ in 0..rng.random_range(1..120) {
        let Some(mv) = state.random_move(rng).filter(|_| state.outcome().is_none()) else { break };
        visit(&state, &mv);
        state.play(&mv).unwrap();
        record.moves.push(RecordedMove::new(mv));
    }
    record.scores = state.outcome().map(|outcome| outcome.scores().to_vec());
    record
}

#[test]
fn positions_and_moves() {
    for_each_variant(|game, rng| {
        random_game(game, rng, |state, mv| {
            let text = state.position();
            let listed = game.list(Lines::of_text(&text)).next().unwrap().text.unwrap();
            assert_eq!(game.read_epd(&listed, &mut Vec::new()).unwrap().0.position(), text);
            let shown = state.read_move(mv).unwrap();
            assert_eq!(state.read_move(shown.display()).unwrap().text, mv, "{text}");
        });
    });
}

#[test]
fn records() {
    for_each_variant(|game, rng| {
        let Some(format) = game.record_format() else { return };
        let mut session = format.session().unwrap_or(Box::new(|record| format.write(record)));
        let (mut file, mut written) = (String::new(), Vec::new());
        for _ in 0..60 {
            let mut record = random_game(game, rng, |_, _| {});
            let mut name = || AWKWARD.choose_multiple(rng, 3).copied().collect();
            record.players = vec![name(), name()];
            file += &session(&record).unwrap();
            written.push(record);
        }
        let read: Vec<_> = format.read(Lines::of_text(&file)).map(Result::unwrap).collect();
        assert_eq!(read.len(), written.len());
        let essence = |game: Record| (game.players, game.start, game.moves, game.scores);
        for (read, written) in read.into_iter().zip(written) {
            assert_eq!(essence(read), essence(written));
        }
    });
}

#[test]
fn odd_records() {
    for (name, text) in [
        ("go", "(;SZ[9]HA[2]AB[aa][bb]PL[B])"),
        ("go", "(;SZ[9]\nPB[a\0]PW[b];B[aa])"),
        ("draughts", "[FEN \"W:W29,\u{B}13:B4\"] 29-25 *"),
    ] {
        let game = plywood::find_game(name).unwrap().open(&Setup::default()).unwrap();
        let format = game.record_format().unwrap();
        let read = |text: &str| format.read(Lines::of_text(text)).next().unwrap().unwrap();
        let record = read(text);
        let again = read(&format.write(&record).unwrap());
        assert_eq!((again.start, again.moves), (record.start, record.moves), "{text}");
    }
}
