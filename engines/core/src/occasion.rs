//! Where a game stands that is played with dice and a doubling cube, alone or in a match.

/// What a review and a board need to know of such a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occasion {
    /// What is to be done.
    pub task: Task,
    /// The dice that have fallen.
    pub dice: Option<String>,
    /// The score of the match, in seat order: `2-5 to 7`.
    pub match_score: Option<String>,
    /// The points that a plain win would bring.
    pub stake: u32,
}

/// What is to be done next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// The dice fall.
    Roll,
    /// The dice are played.
    Play,
    /// The side on roll doubles, or does not.
    Double,
    /// A double is answered.
    Answer,
    /// A game of a match is over, and a lot decides who begins the next.
    NextGame,
}
