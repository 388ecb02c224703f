//! A list of moves as it is pasted: `1. e4 e5 2.Nf3 {book} 2...Nc6 $1 1-0`.

use plywood_core::InputError;
use plywood_core::tagged::{is_sign, without_number};

const RESULTS: [&str; 9] = ["1-0", "0-1", "1–0", "0–1", "1/2-1/2", "1/2–1/2", "½-½", "½–½", "*"];
const EN_PASSANT_MARKS: [&str; 3] = ["e.p.", "e.p", "ep"];

/// The moves alone, without numbers, comments, variations, glyphs and the result.
pub fn split(text: &str) -> Result<Vec<String>, InputError> {
    let text = without_variations(&without_comments(text)?)?.replace('$', " $");
    let mut words: Vec<_> = text
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty())
        .collect();
    if words.last().is_some_and(|last| RESULTS.contains(last)) {
        words.pop();
    }
    Ok(words
        .into_iter()
        .map(|word| without_number(word).trim_end_matches(is_sign))
        .filter(|word| !is_remark(word))
        .map(String::from)
        .collect())
}

fn without_comments(text: &str) -> Result<String, InputError> {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, comment)) = rest.split_once('{') {
        kept.extend([before, " "]);
        rest = comment
            .split_once('}')
            .ok_or_else(|| InputError::new("a comment opens with { and never closes"))?
            .1;
    }
    Ok(kept + rest)
}

fn without_variations(text: &str) -> Result<String, InputError> {
    let (mut kept, mut depth, mut rest) = (String::new(), 0_usize, text);
    while let Some(at) = rest.find(['(', ')']) {
        let (before, bracket) = rest.split_at(at);
        let promotion = bracket
            .char_indices()
            .nth(2)
            .filter(|&(_, third)| third == ')' && bracket.starts_with('('));
        let length = promotion.filter(|_| before.ends_with(['1', '8'])).map_or(1, |(at, _)| at + 1);
        if depth == 0 {
            kept.extend([before, if length > 1 { &bracket[..length] } else { " " }]);
        }
        depth = match &bracket[..length] {
            "(" => depth + 1,
            ")" => {
                depth.checked_sub(1).ok_or_else(|| InputError::new("a ) closes no variation"))?
            }
            _ => depth,
        };
        rest = &bracket[length..];
    }
    if depth > 0 {
        return Err(InputError::new("a variation opens with ( and never closes"));
    }
    Ok(kept + rest)
}

pub fn is_remark(word: &str) -> bool {
    if matches!(word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8']) {
        return false;
    }
    let is_glyph_number = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    let bare = without_marks(word);
    is_glyph_number || bare.is_empty() || EN_PASSANT_MARKS.contains(&bare)
}

/// Strips the marks of check, mate and judgement.
pub fn without_marks(word: &str) -> &str {
    word.trim_end_matches(['+', '#', '!', '?', '‼', '⁇', '⁈', '⁉', '†', '‡'])
}

/// Strips the marks, and `e.p.` before or after them.
pub fn without_suffixes(word: &str) -> &str {
    let word = without_marks(word);
    without_marks(
        EN_PASSANT_MARKS.iter().find_map(|mark| word.strip_suffix(mark)).unwrap_or(word).trim_end(),
    )
}
