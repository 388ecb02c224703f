//! A number for each hidden unit of a slice.

use bytemuck::{Pod, Zeroable};

/// The hidden units of a slice.
pub const UNITS: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; UNITS]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Integers(pub [i16; UNITS]);

impl Floats {
    #[inline(always)]
    pub fn from_integers<T: Copy + Into<f32>>(integers: &[T], one: f32) -> Self {
        let mut floats = Self::zeroed();
        for (float, &integer) in floats.0.iter_mut().zip(integers) {
            *float = integer.into() / one;
        }
        floats
    }

    #[inline(always)]
    pub fn times(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(product, factor)| *product *= factor);
        self
    }

    #[inline(always)]
    pub fn rounded(&self, one: f32) -> Integers {
        // Adding this leaves the nearest whole number in the low bits. A cast would not vectorise.
        const SHIFT: f32 = 1.5 * (1 << 23) as f32;
        let mut rounded = Integers::zeroed();
        for (integer, float) in rounded.0.iter_mut().zip(&self.0) {
            *integer = (float * one + SHIFT).to_bits() as i16;
        }
        rounded
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.add_times(other, 1.0);
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: &Self, factor: f32) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += term * factor;
        }
    }

    #[inline(always)]
    pub fn clip(&mut self, most: f32) {
        for weight in &mut self.0 {
            *weight = weight.clamp(-most, most);
        }
    }
}
