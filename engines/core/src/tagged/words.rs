//! The words between moves: numbers, signs and results.

use crate::record::Note;

/// A pass as UCI writes it, which is how a record stores one.
pub const NULL_MOVE: &str = "0000";

/// The result of a game that both lose. In chess it is also a way to write castling.
pub const DOUBLE_FORFEIT: &str = "0-0";

/// The signs that have a number in PGN.
const SIGNS: [(u8, &[&str]); 28] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "+/−", "±"]),
    (17, &["-/+", "−/+", "∓"]),
    (18, &["+-", "+−"]),
    (19, &["-+", "−+"]),
    (22, &["⨀", "⊙"]),
    (26, &["○"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞", "⯹"]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ"]),
    (141, &["∇"]),
    (142, &["⌓"]),
    (143, &["≤"]),
    (146, &["N"]),
];

/// Whether a word is one of PGN's results, and if so with which scores.
pub fn result(word: &str) -> Option<Option<[f64; 2]>> {
    match word {
        "1-0" | "1–0" | "1:0" => Some(Some([1.0, 0.0])),
        "0-1" | "0–1" | "0:1" => Some(Some([0.0, 1.0])),
        "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "0.5-0.5" => Some(Some([0.5, 0.5])),
        "*" => Some(None),
        _ => None,
    }
}

pub fn write_result(first: f64, second: f64) -> &'static str {
    match first.total_cmp(&second) {
        std::cmp::Ordering::Greater => "1-0",
        std::cmp::Ordering::Less => "0-1",
        std::cmp::Ordering::Equal => "1/2-1/2",
    }
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "<>" | "@@@@" | NULL_MOVE)
}

pub fn is_first_move(word: &str) -> bool {
    word.starts_with("1.") && !word.starts_with("1..")
}

/// Strips `12.` and `12...`, but not the zero of `0-0`.
pub fn without_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    // Four digits are no move number, but may be a move in numeric notation, which must not vanish.
    let is_bare_number = after_digits.is_empty() && !word.starts_with('0') && word.len() < 4;
    if is_bare_number || after_dots.len() < after_digits.len() { after_dots } else { word }
}

/// The two parts of a move with a verdict at its end, as in `Nc6±`.
pub fn split_verdict(word: &str) -> Option<(&str, &str)> {
    let spellings = SIGNS.iter().flat_map(|(_, spellings)| spellings.iter().copied());
    let verdicts = spellings.filter(|sign| sign.chars().all(is_of_verdict) && word.ends_with(sign));
    let unlisted = word.chars().next_back().filter(|&last| is_sign(last)).map(char::len_utf8);
    Some(word.split_at(word.len() - verdicts.map(str::len).max().or(unlisted)?))
}

/// Whether a letter is an arrow, a shape or a sign of mathematics, which annotators use as glyphs.
pub fn is_sign(letter: char) -> bool {
    matches!(letter, '±' | 'Δ' | '\u{2190}'..='\u{25FF}' | '\u{27C0}'..='\u{2BFF}')
}

fn is_of_verdict(letter: char) -> bool {
    "+-/=".contains(letter) || is_sign(letter)
}

/// A word as a move, which may be empty, and the sign that ends it.
pub fn split_sign(word: &str) -> (&str, Option<Note>) {
    // Nearly every word is a bare move, or was a number.
    if word.is_empty() || matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', .., b'0'..=b'9']) {
        return (word, None);
    }
    if let Some(number) = word.strip_prefix('$').and_then(|number| number.parse().ok()) {
        return ("", Some(Note::Glyph(number)));
    }
    let is_verdict = word == "N" || word.chars().all(is_of_verdict);
    let mv = if is_verdict && !is_null_move(word) {
        ""
    } else {
        word.trim_end_matches(['!', '?', '‼', '⁇', '⁈', '⁉'])
    };
    let sign = &word[mv.len()..];
    let note = || match SIGNS.iter().find(|(_, spellings)| spellings.contains(&sign)) {
        Some(&(number, _)) => Note::Glyph(number),
        None => Note::Comment(sign.to_owned()),
    };
    (mv, (!sign.is_empty()).then(note))
}
