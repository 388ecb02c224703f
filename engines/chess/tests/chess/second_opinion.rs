//! Our rules against cozy-chess's, along random games.

use plywood_chess::Chess;
use plywood_core::random::{generator, random_move};
use plywood_core::{Game, Notation, Position};

#[test]
fn random_games_of_chess960_agree_with_cozy_chess() {
    for seed in 0..400 {
        let mut rng = generator(seed.into(), 0);
        let mut theirs =
            cozy_chess::Board::double_chess960_startpos(seed * 7 % 960, seed * 131 % 960);
        let mut ours =
            Chess::CHESS960.read_position(&format!("{theirs:#}"), &mut Vec::new()).unwrap();
        while ours.outcome(&[]).is_none() {
            let mut their_moves = Vec::new();
            theirs.generate_moves(|moves| {
                their_moves.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let mut our_moves: Vec<_> =
                ours.moves().iter().map(|&mv| ours.write_move(mv)).collect();
            their_moves.sort();
            our_moves.sort();
            assert_eq!(our_moves, their_moves, "{theirs:#}");
            assert_eq!(
                Chess::CHESS960.read_position(&format!("{theirs:#}"), &mut Vec::new()).as_ref(),
                Ok(&ours)
            );

            let mv = random_move(&ours, &mut rng).unwrap();
            theirs.play(ours.write_move(mv).parse().unwrap());
            ours.play(mv);
        }
        let is_mate = ours.outcome(&[]).unwrap().reason() == "checkmate";
        assert_eq!(is_mate, theirs.status() == cozy_chess::GameStatus::Won, "{theirs:#}");
    }
}
