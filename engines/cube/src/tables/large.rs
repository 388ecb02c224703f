//! The optimal method's table, in each of its sizes. It also knows the layers of the corners.

use plywood_core::cache::{Recipe, Spec, TableBytes, Work};
use plywood_core::{Error, InputError};

use super::coordinates::CornerLayout;
use super::coset::{Cosets, Edges};
use super::packing::{FULL_DENSITY, Form, Packing};
use super::symmetry::Classes;

const LAYOUT_CLASSES: usize = 9930;
const DEFAULT_MIB: usize = 1024;

/// What the build of a table that is 12 moves deep takes. The others take little.
const DEEP_LISTS_BYTES: usize = 2500 << 20;
const DEEP_CORE_SECONDS: f64 = 900.0;

/// The sizes in MiB of the first version, with their deepest distances.
const FIRST_VERSION: [(usize, u8); 7] =
    [(32, 10), (64, 10), (128, 10), (256, 10), (512, 11), (1024, 11), (2432, 11)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Large {
    mib: usize,
    edges: Edges,
    form: Form,
    deepest: u8,
}

impl Large {
    /// The more cells there are, the deeper a distance that most of them still lie beyond.
    /// 1408 MiB hold a cell for every layout, so larger tables must know more of the edges.
    pub const SIZES: [Self; 12] = [
        Self::new(32, Edges::Placed, 10),
        Self::new(64, Edges::Placed, 10),
        Self::new(128, Edges::Placed, 10),
        Self::new(256, Edges::Placed, 10),
        Self::new(512, Edges::Placed, 11),
        Self::new(768, Edges::Placed, 11),
        Self::new(1024, Edges::Placed, 11),
        Self::new(1408, Edges::Placed, 11),
        Self::new(2432, Edges::Ordered, 11),
        Self::new(4096, Edges::Ordered, 11),
        Self::new(8192, Edges::Ordered, 12),
        Self::new(16384, Edges::Ordered, 12),
    ];

    pub(super) const fn new(mib: usize, edges: Edges, deepest: u8) -> Self {
        Self { mib, edges, form: Form::Sieve, deepest }
    }

    /// The largest table that fits in `mib`.
    pub fn within(mib: Option<usize>) -> Result<Self, InputError> {
        let mib = mib.unwrap_or(DEFAULT_MIB);
        Self::SIZES.into_iter().rfind(|size| size.mib <= mib).ok_or_else(|| {
            let least = Self::SIZES[0].mib;
            InputError::new(format!("--memory is {mib} MiB, and the smallest table takes {least}"))
        })
    }

    /// What 0.1.0 stored under the same name.
    pub fn first_version(self) -> Option<Self> {
        let (mib, deepest) = FIRST_VERSION.into_iter().find(|&(mib, _)| mib == self.mib)?;
        (self.form == Form::Sieve).then_some(Self {
            mib,
            edges: Edges::Placed,
            form: Form::TwoBits,
            deepest,
        })
    }

    /// The versions differ in length.
    pub fn view(self, table: &TableBytes) -> Cosets<'_> {
        let stored =
            self.first_version().filter(|first| first.bytes() == table.len()).unwrap_or(self);
        Cosets::new(table, stored.edges, stored.packing())
    }

    /// The densest that fits, with rows of whole bytes.
    fn packing(self) -> Packing {
        let room = ((self.mib as u64) << 20) - self.edges.index_bytes() as u64;
        let (row, blocks) =
            ((room / LAYOUT_CLASSES as u64) as usize, self.edges.columns() / FULL_DENSITY);
        let density = match self.form {
            Form::Sieve => row / 8 * self.form.cells_a_word() / blocks,
            _ => row / blocks * self.form.cells_a_word() / 8,
        };
        Packing::new(self.edges.columns(), density.min(FULL_DENSITY), self.form, self.deepest)
    }

    /// Where it cannot be counted, it cannot be had either.
    fn bytes(self) -> usize {
        LAYOUT_CLASSES
            .saturating_mul(self.packing().row_bytes())
            .saturating_add(self.edges.index_bytes())
    }
}

impl Recipe for Large {
    fn spec(&self) -> Spec {
        let purpose = format!("the optimal method with --memory {}", self.mib);
        let version = if self.form == Form::Sieve { 2 } else { 1 };
        let mut spec =
            Spec::new(format!("cube-optimal-{}", self.mib), &purpose, version, self.bytes());
        spec.earlier = self.first_version().map(|first| Box::new(first.spec()));
        spec.on_request = true;
        if self.deepest >= 12 {
            spec.memory = spec.bytes.saturating_add(DEEP_LISTS_BYTES);
            spec.core_seconds = DEEP_CORE_SECONDS;
        }
        spec
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        self.edges.fill(bytes, &Classes::of::<CornerLayout>(), self.packing(), work)
    }
}
