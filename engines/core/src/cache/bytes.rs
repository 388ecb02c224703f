//! The contents of a table, wherever they lie.

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::memory::Pages;

/// The bytes of a table. They start on a multiple of 64. A clone shares them.
#[derive(Clone, Debug)]
pub struct TableBytes {
    store: Arc<Store>,
    /// Kept beside the store, since searches read it at every node.
    view: &'static [u8],
}

#[derive(Debug)]
enum Store {
    Built(Pages),
    #[cfg(feature = "os")]
    Mapped {
        map: memmap2::Mmap,
        start: usize,
    },
}

impl TableBytes {
    pub(super) fn built(pages: Pages) -> Self {
        Self::of(Store::Built(pages))
    }

    #[cfg(feature = "os")]
    pub(super) fn mapped(map: memmap2::Mmap, start: usize) -> Self {
        Self::of(Store::Mapped { map, start })
    }

    #[allow(unsafe_code)]
    fn of(store: Store) -> Self {
        let bytes: *const [u8] = match &store {
            Store::Built(pages) => &**pages,
            #[cfg(feature = "os")]
            Store::Mapped { map, start } => &map[*start..],
        };
        // SAFETY: the bytes do not move with their store, and are never written again. The view is
        // lent only for as long as `self`, which keeps the store alive.
        Self { view: unsafe { &*bytes }, store: Arc::new(store) }
    }

    /// Has the disk start on the bytes in `range`, without waiting for them.
    pub fn foresee(&self, range: Range<usize>) {
        match &*self.store {
            #[cfg(all(unix, feature = "os"))]
            Store::Mapped { map, start } => {
                _ = map.advise_range(memmap2::Advice::WillNeed, start + range.start, range.len());
            }
            _ => _ = range,
        }
    }
}

impl Deref for TableBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.view
    }
}
