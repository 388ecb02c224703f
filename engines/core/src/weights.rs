//! The one container of weights, and how an engine comes by other weights than its own.
//!
//! A container is a header, the weights as little-endian `i16`, and a CRC-32 of both.

use crate::{EngineOptions, InputError};

const CHECKSUM: usize = size_of::<u32>();

/// What a container must look like to suit an engine.
pub struct Layout<'a> {
    /// What such weights are called, as in "it is not ...".
    pub name: &'a str,
    /// How the header begins, whatever the shape.
    pub mark: &'a [u8],
    /// The rest of the header.
    pub shape: &'a [u32],
    /// The number of weights.
    pub count: usize,
}

impl Layout<'_> {
    /// A container of these weights.
    pub fn write(&self, weights: impl IntoIterator<Item = i16>) -> Vec<u8> {
        let mut bytes = self.header();
        bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The weights of a file that is one container.
    pub fn read<'f>(&self, mut file: &'f [u8]) -> Result<&'f [[u8; 2]], InputError> {
        let weights = self.take(&mut file)?;
        file.is_empty()
            .then_some(weights)
            .ok_or_else(|| InputError::new("other data follows the weights"))
    }

    /// The weights of the container at the front of `file`, which then goes on after it.
    pub fn take<'f>(&self, file: &mut &'f [u8]) -> Result<&'f [[u8; 2]], InputError> {
        let (whole, header) = (*file, self.header());
        let container = file.split_off(..header.len() + 2 * self.count + CHECKSUM);
        let fault = match container.and_then(verified).and_then(|body| body.strip_prefix(&*header))
        {
            Some(weights) => return Ok(weights.as_chunks().0),
            None if !whole.starts_with(self.mark) => format!("it is not {}", self.name),
            None if verified(whole).is_some()
                || !whole.starts_with(&header) && whole.len() > header.len() =>
            {
                "the weights have another shape than this engine's, or are of another variant"
                    .to_owned()
            }
            None => {
                "the weights are cut short or damaged: their checksum does not match".to_owned()
            }
        };
        Err(InputError::new(fault))
    }

    fn header(&self) -> Vec<u8> {
        self.mark
            .iter()
            .copied()
            .chain(self.shape.iter().flat_map(|size| size.to_le_bytes()))
            .collect()
    }
}

/// All before the checksum, if that matches.
fn verified(container: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = container.split_last_chunk()?;
    (crc32fast::hash(body).to_le_bytes() == *checksum).then_some(body)
}

impl EngineOptions {
    /// The weights that were handed over, or else those of the file that the option `name` gives.
    pub fn read_weights<T>(
        &self,
        name: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        match (&self.weights, self.get(name)) {
            (Some(_), Some(_)) => Err(InputError::new(format!("give weights or {name}, not both"))),
            (Some(bytes), None) => decode(bytes).map(Some),
            #[cfg(feature = "os")]
            (None, Some(path)) => crate::files::read_weights(path.as_ref(), decode).map(Some),
            #[cfg(not(feature = "os"))]
            (None, Some(_)) => Err(InputError::new(format!(
                "{name} names a file, which needs the feature `os`; hand over the bytes as `weights`"
            ))),
            (None, None) => Ok(None),
        }
    }
}
