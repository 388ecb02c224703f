use plywood_core::epd::split_at_first_operation;
use plywood_core::random::{generator, random_move};
use plywood_core::{Game, History, Notation, Position as _};
use plywood_go::{Position, Rules};

use crate::{after, game, read, small};

/// Go as the rules state it, with every earlier board in full.
#[derive(Clone)]
struct Plain {
    size: usize,
    rules: Rules,
    /// Each with the side to move. A pass repeats the last.
    boards: Vec<(Vec<char>, char)>,
    mover: char,
    passes: u8,
}

impl Plain {
    fn of(position: &Position) -> Self {
        let board = position
            .picture()
            .points
            .iter()
            .map(|point| point.piece.map_or('.', |piece| piece.letter))
            .collect();
        let mover = position.write_position().split(' ').nth(1).unwrap().parse().unwrap();
        Self {
            size: position.size().into(),
            rules: position.rules(),
            boards: vec![(board, mover)],
            mover,
            passes: 0,
        }
    }

    /// A position of 9x9, after a board that taking its ko would bring back.
    fn read(text: &str) -> Self {
        let mut plain = Self::of(&read(text).unwrap());
        if let &[column, row] = text.split(' ').nth(2).unwrap().as_bytes() {
            let point = 9 * usize::from(b'9' - row) + "ABCDEFGHJ".find(char::from(column)).unwrap();
            let mut boards =
                plain.successors().into_iter().filter_map(|mut next| next.boards.pop());
            plain.boards.insert(0, boards.find(|board| board.0[point] != '.').unwrap());
        }
        plain
    }

    /// Whether a path over points like this one leads to `goal`.
    fn reaches(&self, board: &[char], point: usize, goal: char) -> bool {
        let (mut found, mut done, size) = (vec![point], 0, self.size);
        while let Some(&at) = found.get(done) {
            done += 1;
            let steps = [
                (at % size > 0, usize::MAX),
                (at % size < size - 1, 1),
                (at >= size, size.wrapping_neg()),
                (at + size < size * size, size),
            ];
            for next in steps.into_iter().filter(|step| step.0).map(|step| at.wrapping_add(step.1))
            {
                if board[next] == goal {
                    return true;
                }
                found.extend(
                    (board[next] == board[point] && !found.contains(&next)).then_some(next),
                );
            }
        }
        false
    }

    /// In the order of the picture, with the pass last.
    fn successors(&self) -> Vec<Self> {
        let (now, mover) =
            (&self.boards.last().unwrap().0, if self.mover == 'b' { 'w' } else { 'b' });
        let next = |board, passes| Self {
            boards: [&self.boards[..], &[(board, mover)]].concat(),
            mover,
            passes,
            ..*self
        };
        let cleared = |board: &[char], side| {
            let after = |at| {
                if board[at] == side && !self.reaches(board, at, '.') { '.' } else { board[at] }
            };
            Vec::from_iter((0..board.len()).map(after))
        };
        let place = |point: usize| {
            let mut board = now.clone();
            board[point] = self.mover;
            let board = cleared(&cleared(&board, mover), self.mover);
            let allows_suicide =
                matches!(self.rules, Rules::NewZealand | Rules::TrompTaylor) && board != *now;
            let is_repeated = match self.rules {
                Rules::Japanese => {
                    self.boards.iter().nth_back(1).is_some_and(|before| before.0 == board)
                }
                Rules::Aga | Rules::NewZealand => self.boards.contains(&(board.clone(), mover)),
                _ => self.boards.iter().any(|before| before.0 == board),
            };
            ((board[point] != '.' || allows_suicide) && !is_repeated).then(|| next(board, 0))
        };
        let pass = next(now.clone(), self.passes + 1);
        let all = (0..now.len()).filter(|&point| now[point] == '.').filter_map(place).chain([pass]);
        all.take_while(|_| self.passes < 2).collect()
    }

    fn leaves(&self, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            self.successors().iter().map(|next| next.leaves(depth - 1)).sum()
        }
    }

    fn lead(&self) -> f64 {
        let board = &self.boards.last().unwrap().0;
        let is_near = |point: usize, stone| {
            board[point] == stone || board[point] == '.' && self.reaches(board, point, stone)
        };
        (0..board.len())
            .map(|point| f64::from(is_near(point, 'b')) - f64::from(is_near(point, 'w')))
            .sum()
    }
}

#[test]
fn random_games_have_the_moves_and_the_count_of_a_plain_twin() {
    let mut superkos = 0;
    // Boards repeat often when they are small.
    let all = [Rules::Chinese, Rules::Japanese, Rules::Aga, Rules::NewZealand, Rules::TrompTaylor];
    for (size, games) in [(2, 1000), (3, 1000), (4, 300), (9, 5)] {
        for (seed, rules) in (0..games).zip(all.into_iter().cycle()) {
            let (mut position, mut rng) =
                (Position::new(size, 0.0).unwrap().with_rules(rules), generator(seed, 0));
            let mut plain = Plain::of(&position);
            while let Some(mv) =
                random_move(&position, &mut rng).filter(|_| plain.boards.len() < 200)
            {
                let (moves, mut successors) = (position.moves(), plain.successors());
                assert_eq!(moves.len(), successors.len(), "{}", position.write_position());
                plain =
                    successors.swap_remove(moves.iter().position(|&known| known == mv).unwrap());
                position.play(mv);
                assert_eq!(Plain::of(&position).boards.last(), plain.boards.last());
                assert!(rules == Rules::Japanese || position.lead_without(&[]) == plain.lead());
                superkos += usize::from(position.write_position().contains(','));
            }
        }
    }
    assert!(superkos > 0);
}

#[test]
fn the_plain_twin_agrees_with_the_perft_suite() {
    let suite = include_str!("../../../../positions/go/perft.epd")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let mut checked = 0;
    for (position, counts) in suite.map(split_at_first_operation) {
        let counts =
            counts.split(';').filter_map(|count| count.trim().strip_prefix('D')?.split_once(' '));
        for (depth, leaves) in counts.filter(|(_, leaves)| leaves.len() < 6) {
            assert_eq!(Plain::read(position).leaves(depth.parse().unwrap()).to_string(), leaves);
            checked += 1;
        }
    }
    assert!(checked > 5);
}

#[test]
fn a_ko_is_retaken_only_after_a_threat() {
    let ko = after(small().start(), "D5 E5 E6 F6 E4 F4 A1 G5 F5").unwrap();
    assert_eq!(ko.write_position(), "9/9/9/4bw3/3b1bw2/4bw3/9/9/b8 w E5");
    for position in [ko.clone(), read(&ko.write_position()).unwrap()] {
        assert!(after(position.clone(), "E5").unwrap_err().to_string().contains("ko rule"));
        assert!(after(position, "J9 J1 E5").is_ok());
    }
}

#[test]
fn two_passes_end_the_game_with_every_stone_alive() {
    let scores = |game: plywood_go::Go, moves| {
        after(game.start(), moves).unwrap().outcome(&[]).map(|end| end.scores().to_vec())
    };
    assert_eq!(scores(small(), "E5 pass pass"), Some(vec![1.0, 0.0]));
    assert_eq!(scores(small(), "E5 A1 pass pass"), Some(vec![0.0, 1.0]));
    assert_eq!(scores(small(), "pass E5 pass"), None);
    assert_eq!(scores(game("9x9", &[("komi", "0")]).unwrap(), "pass pass"), Some(vec![0.5, 0.5]));
}

#[test]
fn handicap_stones_stand_on_the_usual_points() {
    for (variant, count, points) in [
        ("19x19", "3", "D16 Q16 D4"),
        ("13x13", "5", "D10 K10 G7 D4 K4"),
        ("9x9", "6", "C7 G7 C5 G5 C3 G3"),
    ] {
        let start = game(variant, &[("handicap", count)]).unwrap().start();
        assert_eq!(
            start.stones().map(|point| point.to_string()).collect::<Vec<_>>().join(" "),
            points
        );
        assert!(start.write_position().ends_with(" w -"));
    }
    assert!(
        game("9x9", &[("handicap", "10")]).is_err() && game("9x9", &[("komi", "inf")]).is_err()
    );
}

#[test]
fn bad_positions_and_moves_are_refused_with_the_reason() {
    for (text, moves, reason) in [
        ("9/9/9/9/9/9/9/9 b -", "", "8 ranks"),
        ("9/9/9/9/9/9/9/8/9 b -", "", "rank 2: it has 8 points"),
        ("9b/9/9/9/9/9/9/9/9 b -", "", "rank 9: it has 10 points"),
        ("9/9/9/9/9/9/9/9/4x4 b -", "", "'x'"),
        ("9/9/9/9/9/9/9/9/9 x -", "", "b or w"),
        ("9/9/9/9/9/9/9/w8/bw7 b -", "", "A1 has no liberty"),
        ("9/9/9/9/9/9/9/9/b8 b A1", "", "ko point 'A1'"),
        ("9/9/9/9/9/9/9/9/9 b - 3", "", "passes"),
        ("9/9/9/9/9/9/9/9/9 b - rules=ing", "", "one of chinese, japanese"),
        ("9/9/9/9/9/9/9/9/9 b - prisoners=3", "", "two counts"),
        ("9/9/9/9/9/9/9/9/9 b - handicap=-1", "", "number of stones"),
        ("9/9/9/9/9/9/9/9/9 b - kom=1", "", "'kom=1' is none of"),
        ("9/9/9/9/9/9/9/w8/1w7 b -", "A1", "suicide"),
        ("9/9/9/9/9/9/9/9/9 b -", "e5 E5", "ply 2: illegal move 'E5': the point is taken"),
        ("9/9/9/9/9/9/9/9/9 b -", "I5", "no column I"),
        ("9/9/9/9/9/9/9/9/9 b -", "K10", "off the 9x9 board"),
        ("9/9/9/9/9/9/9/9/9 b -", "é5", "cannot read"),
        ("9/9/9/9/9/9/9/9/9 b -", "pass pass A1", "ended"),
    ] {
        let error = read(text).and_then(|position| after(position, moves)).unwrap_err().to_string();
        assert!(error.contains(reason), "{text} {moves}: {error}");
    }
}

#[test]
fn a_handicap_gives_white_what_the_rules_say() {
    for (rules, points) in
        [("chinese", 4), ("aga", 3), ("new-zealand", 0), ("tromp-taylor", 0), ("plain", 0)]
    {
        let start =
            game("9x9", &[("rules", rules), ("handicap", "4"), ("komi", "0.5")]).unwrap().start();
        assert_eq!(start.lead_without(&[]), 80.5 - f64::from(points), "{rules}");
    }
}

#[test]
fn territory_counts_prisoners_and_dead_stones_but_no_eye_in_seki() {
    // Black has 32 points and White 24, less the one that Black fills.
    let walls =
        "4bw3/4bw3/1w2bw3/4bw3/bbbbbwwww/4bw3/4bw3/4bw3/4bw3 b - rules=japanese prisoners=1,3";
    let end = after(read(walls).unwrap(), "A1 pass pass").unwrap();
    assert_eq!(
        end.lead_without(&[end.read_point("B7").unwrap()]),
        (31.0 + 1.0 + 1.0) - (24.0 + 3.0 + 7.5)
    );
    assert_eq!(end.outcome(&[]).unwrap().scores(), [0.0, 1.0]);
    let won = after(read(&walls.replace("1,3", "1,2")).unwrap(), "pass pass").unwrap();
    assert_eq!(won.outcome(&[]).unwrap().scores(), [1.0, 0.0], "the dead stone is judged to be");

    // At the lower edge each side has an eye, and they share C1.
    let seki = read("2wb4/2wb4/2wb4/2wb4/2wb4/wwwbbbbb/bbbwwwwb/1b1w2wb b - komi=0 rules=japanese")
        .unwrap();
    assert_eq!(seki.lead_without(&[]), 20.0 - 10.0);
}

#[test]
fn a_long_cycle_is_a_draw_where_only_the_simple_ko_is_forbidden() {
    let kos = "1bw3bw1/bw1w1bw1w/1bw3bw1/9/1bw6/b1bw5/1bw6/9/9 b - rules=korean";
    let (mut history, cycle) = (History::new(read(kos).unwrap()), "C8 B4 H8 B8 C4 G8");
    history.play_text(cycle).unwrap();
    assert_eq!(history.outcome(), None);
    history.play_text(&format!("{cycle} C8")).unwrap();
    assert_eq!(history.outcome().unwrap().reason(), "repetition");
}

#[test]
fn a_free_handicap_fits_any_board() {
    for (size, stones) in [(2, 3), (5, 2), (7, 6), (9, 80), (19, 13)] {
        let empty = Position::new(size, 0.5).unwrap();
        let start = empty.with_handicap(&empty.free_handicap_points(stones).unwrap()).unwrap();
        assert_eq!(start.stones().count(), stones);
    }
    assert_eq!(Position::new(3, 0.5).unwrap().free_handicap_points(9), None);
}
