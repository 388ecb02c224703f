//! The file of fitted weights: a [container](Layout) whose header is a line that names the game.

use plywood_core::InputError;
use plywood_core::weights::Layout;

/// The units of a weight in a hundredth of a man.
pub(super) const PER_HUNDREDTH: i32 = 8;

fn with_layout<T>(game: &str, count: usize, job: impl FnOnce(Layout<'_>) -> T) -> T {
    let (name, mark) =
        (format!("what `plywood train {game}` makes"), format!("plywood weights 1 {game}\n"));
    job(Layout { name: &name, mark: mark.as_bytes(), shape: &[], count })
}

#[cfg(any(test, feature = "train"))]
pub(super) fn encode(weights: &[i16], game: &str) -> Vec<u8> {
    with_layout(game, weights.len(), |layout| layout.write(weights.iter().copied()))
}

pub(super) fn decode(bytes: &[u8], game: &str, size: usize) -> Result<Vec<i16>, InputError> {
    let weights = with_layout(game, size, |layout| layout.read(bytes))?;
    Ok(weights.iter().copied().map(i16::from_le_bytes).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_the_same_game_is_read() {
        let weights = [i16::MIN, -1, 0, 300];
        let mut bytes = encode(&weights, "mills");
        assert_eq!(decode(&bytes, "mills", 4).unwrap(), weights);
        let fault = |bytes: &[u8], game, size| decode(bytes, game, size).unwrap_err().to_string();
        assert!(fault(&bytes, "tafl", 4).contains("train tafl"));
        assert!(fault(&bytes, "mills", 5).contains("another variant"));
        assert!((0..bytes.len()).all(|end| decode(&bytes[..end], "mills", 4).is_err()));
        bytes[26] ^= 1;
        assert!(fault(&bytes, "mills", 4).contains("damaged"));
    }
}
