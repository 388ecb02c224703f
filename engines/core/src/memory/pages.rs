//! Zeroed memory that starts on a multiple of 64. With `os` it costs nothing until it is touched.

use std::ops::{Deref, DerefMut};

pub use system::Pages;

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        // SAFETY: the range is ours for as long as `self` lives, and began as zeros. `Buckets`, which
        // writes through a shared reference, never takes this view.
        unsafe { std::slice::from_raw_parts(self.start(), self.length()) }
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above, and `&mut self` rules out any other access.
        unsafe { std::slice::from_raw_parts_mut(self.start(), self.length()) }
    }
}

#[cfg(feature = "os")]
mod system {
    use std::io::{self, Read};
    use std::path::Path;

    use memmap2::{MmapOptions, MmapRaw};

    /// Bytes that began as zeros.
    #[derive(Debug)]
    pub struct Pages(MmapRaw);

    impl Pages {
        pub(crate) fn new(bytes: usize) -> io::Result<Self> {
            let map = MmapOptions::new().len(bytes).map_anon()?;
            // Huge pages spare most misses in the TLB. Without them the memory is only slower.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Ok(Self(map.into()))
        }

        /// The file has no name, so nothing else can touch it, and it goes when the pages do.
        pub(crate) fn in_file(folder: &Path, bytes: usize) -> io::Result<Self> {
            let mut file = tempfile::tempfile_in(folder)?;
            // A full disk is an error now. In a file with holes it would be a crash later.
            let mut out = io::BufWriter::with_capacity(1 << 20, &mut file);
            io::copy(&mut io::repeat(0).take(bytes as u64), &mut out)?;
            out.into_inner()?;
            MmapOptions::new().len(bytes).map_raw(&file).map(Self)
        }

        #[inline(always)]
        pub(crate) fn start(&self) -> *mut u8 {
            self.0.as_mut_ptr()
        }

        #[inline(always)]
        pub(crate) fn length(&self) -> usize {
            self.0.len()
        }
    }
}

#[cfg(not(feature = "os"))]
mod system {
    use std::sync::atomic::AtomicU64;

    /// A line of the processor's cache. It is of atomics, so that it may be written while shared.
    #[derive(Debug, Default)]
    #[repr(C, align(64))]
    struct Line([AtomicU64; 8]);

    /// Bytes that began as zeros.
    #[derive(Debug)]
    pub struct Pages {
        lines: Vec<Line>,
        length: usize,
    }

    impl Pages {
        pub(crate) fn new(length: usize) -> std::io::Result<Self> {
            let (mut lines, count) = (Vec::new(), length.div_ceil(size_of::<Line>()));
            lines.try_reserve_exact(count)?;
            lines.resize_with(count, Line::default);
            Ok(Self { lines, length })
        }

        #[inline(always)]
        pub(crate) fn start(&self) -> *mut u8 {
            self.lines.as_ptr().cast_mut().cast()
        }

        #[inline(always)]
        pub(crate) fn length(&self) -> usize {
            self.length
        }
    }
}
