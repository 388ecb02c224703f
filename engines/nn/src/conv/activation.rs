//! What a unit makes of its sum.

/// A function of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// `x`
    Identity,
    /// `max(x, 0)`
    Relu,
    /// `x * tanh(ln(1 + exp(x)))`
    Mish,
}

impl Activation {
    #[inline(always)]
    pub(super) fn apply(self, numbers: &mut [f32]) {
        match self {
            Self::Identity => {}
            Self::Relu => {
                for number in numbers {
                    *number = if *number > 0.0 { *number } else { 0.0 };
                }
            }
            Self::Mish => {
                for number in numbers {
                    let power = exp(*number);
                    let rise = power * (power + 2.0);
                    *number *= rise / (rise + 2.0);
                }
            }
        }
    }
}

/// Right to six digits between -20 and 20, and flat beyond. Unlike the library's, it runs in vectors.
#[inline(always)]
fn exp(number: f32) -> f32 {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let number = number.clamp(-20.0, 20.0);
    let rounded = number * std::f32::consts::LOG2_E + ROUNDER;
    let rest = number - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let mut series = 1.0;
    for order in [6.0, 5.0, 4.0, 3.0, 2.0, 1.0] {
        series = 1.0 + series * rest * (1.0 / order);
    }
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}
