//! One player's errors over many games.

use serde::Serialize;

use super::{Grade, Judged, Review};

/// The times left that are told apart, each with the seconds that it lies below.
const CLOCKS: [(&str, f64); 5] = [
    ("under 10 s", 10.0),
    ("10 to 30 s", 30.0),
    ("30 s to 2 min", 120.0),
    ("2 to 10 min", 600.0),
    ("over 10 min", f64::INFINITY),
];

/// The kind of an error that has no reason.
const UNEXPLAINED: &str = "other";

/// Where and how a player errs.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Habits {
    /// The name that was asked for.
    pub player: String,
    /// The games in which it played.
    pub games: usize,
    /// All its moves.
    #[serde(flatten)]
    pub all: Errors,
    /// Its moves in each part of the game.
    pub by_phase: Vec<Heading>,
    /// Its errors of each kind, the commonest first.
    pub by_kind: Vec<Heading>,
    /// Its moves in each family of openings from each seat, those with the most errors first.
    pub by_opening: Vec<Heading>,
    /// Its moves by the time left on its clock, the least first.
    pub by_clock: Vec<Heading>,
}

/// The moves that have something in common.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Heading {
    /// What that is.
    pub name: String,
    /// How they were played.
    #[serde(flatten)]
    pub errors: Errors,
}

/// Some moves, and the errors among them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Errors {
    /// The moves at which there was a choice.
    pub moves: usize,
    /// Those of each grade.
    pub inaccuracies: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub mistakes: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub blunders: usize,
    /// Their mean, from 0 to 100.
    pub accuracy: f64,
}

impl Errors {
    /// The errors of all grades.
    pub fn count(&self) -> usize {
        self.inaccuracies + self.mistakes + self.blunders
    }

    fn add(&mut self, grade: Option<Grade>, accuracy: f64) {
        self.moves += 1;
        self.accuracy += (100.0 * accuracy - self.accuracy) / self.moves as f64;
        match grade {
            Some(Grade::Inaccuracy) => self.inaccuracies += 1,
            Some(Grade::Mistake) => self.mistakes += 1,
            Some(Grade::Blunder) => self.blunders += 1,
            None => {}
        }
    }
}

impl Habits {
    /// Those of a player of whom no game is known yet.
    pub fn new(player: &str) -> Self {
        Self { player: player.to_owned(), ..Self::default() }
    }

    /// Adds the player's moves in a review, if it has any.
    pub fn add(&mut self, review: &Review) {
        self.add_seats(review, &review.seats_of(&self.player));
    }

    pub(super) fn add_seats(&mut self, review: &Review, seats: &[usize]) {
        self.games += usize::from(!seats.is_empty());
        let family = review.opening.as_ref().and_then(|name| name.split(':').next());
        for judged in review.moves.iter().filter(|judged| seats.contains(&judged.seat)) {
            let seat = review.players[judged.seat].seat;
            self.add_move(judged, family.map(|family| format!("{family}, as {seat}")));
        }
        for headings in [&mut self.by_kind, &mut self.by_opening] {
            headings.sort_by_key(|heading| std::cmp::Reverse(heading.errors.count()));
        }
        self.by_clock.sort_by_key(|it| CLOCKS.iter().position(|&(name, _)| name == it.name));
    }

    fn add_move(&mut self, judged: &Judged, opening: Option<String>) {
        let Some(accuracy) = judged.accuracy else { return };
        let clock = judged.seconds_left.and_then(|left| CLOCKS.iter().find(|clock| left < clock.1));
        self.all.add(judged.grade, accuracy);
        for (headings, name) in [
            (&mut self.by_phase, Some(judged.phase)),
            (&mut self.by_kind, judged.grade.map(|_| judged.kind.unwrap_or(UNEXPLAINED))),
            (&mut self.by_opening, opening.as_deref()),
            (&mut self.by_clock, clock.map(|&(name, _)| name)),
        ] {
            let Some(name) = name else { continue };
            let place = headings.iter().position(|heading| heading.name == name);
            let place = place.unwrap_or_else(|| {
                headings.push(Heading { name: name.to_owned(), errors: Errors::default() });
                headings.len() - 1
            });
            headings[place].errors.add(judged.grade, accuracy);
        }
    }

    /// Each way of sorting the moves that has found any, with its name.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &[Heading])> {
        let all = [
            ("Phase", &self.by_phase),
            ("Kind", &self.by_kind),
            ("Opening", &self.by_opening),
            ("Time left", &self.by_clock),
        ];
        all.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(name, rows)| (name, &rows[..]))
    }

    /// What to practise, in a sentence, if there are errors.
    pub fn advice(&self) -> Option<String> {
        let grave = |heading: &&Heading| heading.errors.mistakes + 2 * heading.errors.blunders;
        let rate = |heading: &&Heading| 1000 * heading.errors.count() / heading.errors.moves;
        let phase = self.by_phase.iter().max_by_key(rate).filter(|it| it.errors.count() > 0)?;
        let kinds = self.by_kind.iter().filter(|kind| kind.name != UNEXPLAINED);
        let kind =
            kinds.max_by_key(grave).map(|it| format!("The costliest kind of error: {}. ", it.name));
        Some(format!("{}The weakest phase: {}.", kind.unwrap_or_default(), phase.name))
    }
}
