//! Reading single values from a table, plain or packed. Each page is checked before it is believed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use plywood_core::cache::TableBytes;

use super::Value;
use super::file::{self, PAGE};
use super::packed::{self, Detail, Page};

/// The most inflated pages that a table keeps: 64 MiB.
const KEPT_PAGES: usize = 1 << 14;

pub(super) struct Reader {
    table: TableBytes,
    stored: usize,
    form: Form,
}

/// A page with its number.
type Slot = Mutex<Option<(usize, Box<Page>)>>;

enum Form {
    /// A bit for each page that has matched its checksum.
    Plain(Vec<AtomicU64>),
    /// Each page has one slot that it may be kept in.
    Packed { detail: Detail, pages: usize, slots: Vec<Slot> },
}

impl Reader {
    pub fn new(table: TableBytes, stored: usize, detail: Detail) -> Self {
        let form = if table.len() == file::bytes(stored) {
            Form::Plain((0..stored.div_ceil(64 * PAGE)).map(|_| AtomicU64::new(0)).collect())
        } else {
            let pages = stored.div_ceil(detail.values_in_a_page());
            let slots = (0..pages.min(KEPT_PAGES)).map(|_| Mutex::new(None)).collect();
            Form::Packed { detail, pages, slots }
        };
        Self { table, stored, form }
    }

    /// The value at an offset, unless its page is damaged.
    pub fn read(&self, offset: usize) -> Option<Value> {
        match &self.form {
            Form::Plain(checked) => {
                let (word, bit) = (&checked[offset / PAGE / 64], 1 << (offset / PAGE % 64));
                if word.load(Relaxed) & bit == 0 {
                    file::is_intact(&self.table, self.stored, offset).then_some(())?;
                    word.fetch_or(bit, Relaxed);
                }
                Some(Value(self.table[offset]))
            }
            Form::Packed { detail, pages, slots } => {
                let (wanted, place) =
                    (offset / detail.values_in_a_page(), offset % detail.values_in_a_page());
                let mut slot =
                    slots[wanted % KEPT_PAGES].lock().unwrap_or_else(PoisonError::into_inner);
                let (kept, mut page) = slot.take().unwrap_or_else(|| (*pages, Box::new([0; PAGE])));
                if kept != wanted {
                    packed::inflate(&self.table, wanted, *pages, &mut page)?;
                }
                Some(detail.value(&slot.insert((wanted, page)).1, place))
            }
        }
    }

    /// Has the disk start on what comes before a page: its checksum, or its place.
    pub fn foresee_entry(&self, offset: usize) {
        match &self.form {
            Form::Plain(_) => {
                let [_, checksum] = file::page_and_checksum(self.stored, offset);
                self.table.foresee(checksum);
            }
            Form::Packed { detail, .. } => {
                let ends = packed::ends(offset / detail.values_in_a_page());
                if ends.end <= self.table.len() {
                    self.table.foresee(ends);
                }
            }
        }
    }

    /// Has the disk start on a page.
    pub fn foresee_page(&self, offset: usize) {
        let range = match self.form {
            Form::Plain(_) => file::page_and_checksum(self.stored, offset).into_iter().next(),
            Form::Packed { detail, pages, .. } => {
                packed::range(&self.table, offset / detail.values_in_a_page(), pages)
            }
        };
        range.into_iter().for_each(|range| self.table.foresee(range));
    }
}
