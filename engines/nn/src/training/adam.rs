//! Adam: steps scaled by the running size of each weight's gradient.

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.998;

/// Added to every gradient, so that the averages of an unused weight never sink into the
/// subnormal numbers, which are slow.
const FLOOR: f32 = 1e-15;

pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0 }
    }

    /// Replaces each gradient by the change that its weight should take.
    #[inline(always)]
    pub fn turn_into_step(&mut self, gradients: &mut [f32], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let unbiased_rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powi(self.steps));
        for ((gradient, mean), square) in
            gradients.iter_mut().zip(&mut self.means).zip(&mut self.squares)
        {
            let floored = *gradient + FLOOR;
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * floored;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * floored * floored;
            *gradient = -unbiased_rate * *mean / (square.sqrt() + 1e-5);
        }
    }
}
