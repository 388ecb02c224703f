//! Memory for numbers that are read at random, and too many for the processor's map of small pages.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::Pages;

const HUGE_PAGE: usize = 2 << 20;

/// Like a `Box<[T]>`, but on huge pages where the system has them.
#[derive(Debug)]
pub struct Huge<T> {
    pages: Pages,
    length: usize,
    items: PhantomData<T>,
}

impl<T: Copy + Zeroable> Huge<T> {
    /// So many zeros.
    pub fn zeroed(length: usize) -> Self {
        const { assert!(align_of::<T>() <= 64) };
        let bytes = size_of::<T>().saturating_mul(length);
        // Only a mapping of whole huge pages starts on one.
        let grain = if bytes > HUGE_PAGE / 2 { HUGE_PAGE } else { 64 };
        let pages = Pages::new(bytes.max(1).div_ceil(grain).saturating_mul(grain))
            .unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()));
        Self { pages, length, items: PhantomData }
    }

    /// The items of an iterator.
    pub fn of(items: impl ExactSizeIterator<Item = T>) -> Self {
        let mut huge = Self::zeroed(items.len());
        huge.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        huge
    }
}

impl<T> Deref for Huge<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the pages are ours, aligned and long enough, and began as zeros, which are a `T`.
        unsafe { std::slice::from_raw_parts(self.pages.start().cast(), self.length) }
    }
}

impl<T> DerefMut for Huge<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` rules out any other access.
        unsafe { std::slice::from_raw_parts_mut(self.pages.start().cast(), self.length) }
    }
}

impl<T: Copy + Zeroable> Clone for Huge<T> {
    fn clone(&self) -> Self {
        Self::of(self.iter().copied())
    }
}

impl<T: PartialEq> PartialEq for Huge<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Huge<T> {}
