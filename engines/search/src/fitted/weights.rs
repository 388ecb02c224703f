//! The file of weights: a line that names the format and the game, the weights as little-endian
//! 16-bit numbers, and the CRC-32 of both.

use plywood_core::InputError;

/// The units of a weight in a hundredth of a man.
pub(super) const PER_HUNDREDTH: i32 = 8;

const CHECKSUM: usize = size_of::<u32>();

fn header(game: &str) -> String {
    format!("plywood weights 1 {game}\n")
}

#[cfg(any(test, feature = "train"))]
pub(super) fn encode(weights: &[i16], game: &str) -> Vec<u8> {
    let mut bytes = header(game).into_bytes();
    bytes.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn decode(bytes: &[u8], game: &str, size: usize) -> Result<Vec<i16>, InputError> {
    let refuse = |cause: String| Err(InputError::new(cause));
    let Some(body) = bytes.strip_prefix(header(game).as_bytes()) else {
        return refuse(format!("these are not weights that `plywood train {game}` has made"));
    };
    if body.len() != 2 * size + CHECKSUM {
        return refuse(format!(
            "the file is cut off or of another variant: this one has {size} weights"
        ));
    }
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(checked).to_le_bytes() != checksum {
        return refuse("the weights are damaged: the checksum is wrong".to_owned());
    }
    Ok(body[..2 * size].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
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
