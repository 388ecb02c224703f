//! What each line of a file is.

use plywood_core::InputError;

pub enum Kind<'a> {
    Blank,
    Comment(&'a str),
    Tag(&'a str, &'a str),
    /// The board of eXtreme Gammon's `; Set Pos=`, and the cube after it.
    Board(&'a str, &'a str),
    Length(&'a str),
    Game(&'a str),
    Other,
}

pub fn kind(line: &str) -> Kind<'_> {
    if let Some(comment) = line.trim().strip_prefix([';', '#']).map(str::trim) {
        if let Some(set) = comment.strip_prefix("Set Pos=") {
            let (board, cube) = set.split_once('/').unwrap_or((set, "0"));
            return Kind::Board(board, cube);
        }
        let tag =
            comment.strip_prefix('[').and_then(|tag| tag.strip_suffix("\"]")?.split_once(" \""));
        return tag.map_or(Kind::Comment(comment), |(name, value)| Kind::Tag(name, value));
    }
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is = |word: &str, wanted| word.eq_ignore_ascii_case(wanted);
    match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [] => Kind::Blank,
        [points, unit, "match" | "Match"]
            if is_number(points) && (is(unit, "point") || is(unit, "points")) =>
        {
            Kind::Length(points)
        }
        [game, number] if is(game, "game") && is_number(number) => Kind::Game(number),
        _ => Kind::Other,
    }
}

/// The names and the scores of `Ann : 0        Bob : 4`.
pub fn players(line: &str) -> Result<([&str; 2], [u64; 2]), InputError> {
    let read = |(colon, _)| {
        let (left, rest) = (&line[..colon], line[colon + 1..].trim_start());
        let (left_score, rest) = rest.split_once(char::is_whitespace)?;
        let left_score = left_score.parse().ok()?;
        let (right, right_score) = rest.rsplit_once(':')?;
        Some(([left.trim(), right.trim()], [left_score, right_score.trim().parse().ok()?]))
    };
    let found = line.match_indices(':').take(8).find_map(read);
    found.ok_or_else(|| InputError::new("the players and their scores are missing"))
}

/// Whether a word is the `12)` in front of a row.
pub fn is_row_number(word: &str) -> bool {
    word.strip_suffix(')').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Whether a word is the first of what one player did.
pub fn opens_entry(word: &str) -> bool {
    const ACTIONS: [&str; 13] = [
        "Doubles", "Takes", "Accepts", "Drops", "Passes", "Rejects", "Beavers", "Raccoons", "Wins",
        "Losses", "Resign", "Resigns", "Resigned",
    ];
    word.ends_with(':') && word.starts_with(|c: char| c.is_ascii_digit()) || ACTIONS.contains(&word)
}

pub fn is_row(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| is_row_number(word) || opens_entry(word))
}
