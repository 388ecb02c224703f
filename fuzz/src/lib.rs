//! What the fuzz targets share: the games, and what must hold of anything that is read.

use std::io::Cursor;
use std::sync::LazyLock;

use plywood::base::record::Record;
use plywood::base::text::Lines;
use plywood::view::{AnyGame, AnyState};
use plywood::{GAMES, Setup};

/// Every variant of every game, and backgammon with its cube.
static VARIANTS: LazyLock<Vec<AnyGame>> = LazyLock::new(|| {
    let variants = GAMES.iter().flat_map(|entry| {
        let setup = |name: &&str| Setup { variant: Some(name.to_string()), rules: Vec::new() };
        entry.about().variants.iter().map(move |name| entry.open(&setup(name)).unwrap())
    });
    let cube = Setup { variant: None, rules: vec![("cube".into(), "true".into())] };
    variants.chain(plywood::find_game("backgammon").unwrap().open(&cube)).collect()
});

/// The game that the first letter chooses, and the rest of the text.
pub fn choose(text: &str) -> Option<(&'static AnyGame, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    Some((&VARIANTS[usize::from(letter.as_bytes()[0]) % VARIANTS.len()], rest))
}

pub fn lines(bytes: &[u8]) -> Option<Lines> {
    Lines::new(Cursor::new(bytes.to_vec())).ok()
}

/// A position that was read can be drawn and played in, and its text reads back.
pub fn check_position(game: &AnyGame, state: &AnyState) {
    state.picture();
    if let Some(mv) = state.legal_moves().first() {
        state.after(&mv.text).unwrap();
    }
    let text = state.position();
    assert_eq!(game.read_position(&text, &mut Vec::new()).unwrap().position(), text);
}

/// A game that was read can be replayed, and what is written of it reads back as the same game.
pub fn check_records(name: &str, bytes: &[u8]) {
    let essence = |record: &Record| {
        let moves = record.moves.iter().map(|mv| mv.text.clone());
        (record.start.clone(), moves.collect::<Vec<_>>())
    };
    for game in VARIANTS.iter().filter(|game| game.about().name == name) {
        let (Some(lines), Some(format)) = (lines(bytes), game.record_format()) else { return };
        for record in format.read(lines).flatten() {
            game.replay(&record, usize::MAX).unwrap();
            let written = format.write(&record).unwrap();
            let again: Vec<_> = format.read(Lines::of_text(&written)).collect();
            let [Ok(again)] = &again[..] else { panic!("{written}\n{again:?}") };
            assert_eq!(essence(again), essence(&record), "{written}");
        }
    }
}
