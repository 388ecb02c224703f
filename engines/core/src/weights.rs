//! How an engine comes by weights other than its own.

use crate::{EngineOptions, InputError};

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
