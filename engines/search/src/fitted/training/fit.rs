//! Logistic regression, a position at a time, for the tables and the net together.
//!
//! The tables learn by AdaGrad, whose own rate for each weight suits rare and common terms alike.
//! The net learns by plain descent, which touches only the rows in use and keeps rare ones small.

use plywood_core::bits::members;
use plywood_core::dispatch;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Level};
use rand::Rng;

use crate::fitted::Features;
use crate::fitted::evaluator::head;
use crate::fitted::net::{FULLY_ON, WIDTH};
use crate::fitted::terms::{Cursor, Inputs, Shape};
use crate::fitted::weights::{PER_HUNDREDTH, Weights};

/// What a weight's sum of squared gradients starts at, so that a few samples cannot move it far.
const CAUTION: f32 = 0.5;

/// The pull of a table's weight toward zero each time that it is used. It leaves to the plain count
/// what the games do not tell.
const SHRINKAGE: f32 = 0.0005;

/// The rates at which a fit begins.
const TABLE_RATE: f32 = 0.02;
const INPUT_RATE: f32 = 0.03;
const OUTPUT_RATE: f32 = 0.01;

/// The sizes of a new net's weights. Each unit begins partly on, and half of them pull each way.
const FIRST_INPUT: f32 = 0.05;
const FIRST_BIAS: f32 = 0.3;
const FIRST_OUTPUT: f32 = 0.2;

type Row = [f32; WIDTH];

/// A quiet position, and the share of the win that its mover can expect.
pub(super) struct Sample<P> {
    pub position: P,
    pub share: f32,
}

pub(super) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// Weights in units of the logarithm of the odds, and of a hidden unit that is fully on.
pub(super) struct Model<F> {
    plain: F,
    shape: Shape,
    tables: Vec<f32>,
    squared_gradients: Vec<f32>,
    rows: Vec<Row>,
    /// What the last position used: places and amounts in the tables, and rows.
    terms: Vec<(usize, f32)>,
    inputs: Vec<usize>,
}

impl<F: Features> Model<F> {
    const UNIT: f32 = F::SCALE * PER_HUNDREDTH as f32;

    /// Weights without a net get a random one, whose output is near zero.
    pub fn new(Weights { tables, net }: &Weights, shape: Shape, rng: &mut Generator) -> Self {
        let mut weight = |row: usize, unit: usize| match net.get(row * WIDTH + unit) {
            Some(&stored) => f32::from(stored) / Self::unit(shape, row),
            None if row < shape.bias(0) => rng.random_range(-FIRST_INPUT..FIRST_INPUT),
            None if row < shape.output(0) => FIRST_BIAS,
            None => {
                let is_second_side = F::IS_UNEVEN && (row - shape.output(0)) % 2 == 1;
                if unit.is_multiple_of(2) == is_second_side { FIRST_OUTPUT } else { -FIRST_OUTPUT }
            }
        };
        Self {
            plain: F::default(),
            shape,
            tables: tables.iter().map(|&weight| f32::from(weight) / Self::UNIT).collect(),
            squared_gradients: vec![CAUTION; tables.len()],
            rows: (0..shape.rows())
                .map(|row| std::array::from_fn(|unit| weight(row, unit)))
                .collect(),
            terms: Vec::new(),
            inputs: Vec::new(),
        }
    }

    /// What 1 is stored as in a row.
    fn unit(shape: Shape, row: usize) -> f32 {
        if row < shape.output(0) { FULLY_ON.into() } else { Self::UNIT }
    }

    pub fn weights(&self) -> Weights {
        let stored = |(row, weights): (usize, &Row)| {
            weights.map(|weight| (weight * Self::unit(self.shape, row)).round() as i16)
        };
        Weights {
            tables: self.tables.iter().map(|weight| (weight * Self::UNIT).round() as i16).collect(),
            net: self.rows.iter().enumerate().flat_map(stored).collect(),
        }
    }

    /// Makes one pass over random images of the samples, and returns the mean squared error on the
    /// way. The rates fall in a straight line, between these shares of the first ones; at 0 it only measures.
    pub fn fit(
        &mut self,
        samples: &[Sample<F::Position>],
        pace: [f32; 2],
        rng: &mut Generator,
    ) -> f64 {
        let (fall, mut sum) = ((pace[0] - pace[1]) / samples.len() as f32, 0.0);
        for (done, Sample { position, share }) in samples.iter().enumerate() {
            let (head, pace) = (head::<F>(position), pace[0] - fall * done as f32);
            let odds = self.look_at(&F::image(position, rng.random()), head);
            let error = dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                let (output, units) = self.run_net(head);
                let error = logistic(odds + output) - share;
                if pace > 0.0 {
                    self.descend(head, &units, error, pace);
                }
                error
            }));
            sum += f64::from(error * error);
        }
        sum / samples.len().max(1) as f64
    }

    /// Notes what a position uses, and gives the odds by all but the net.
    fn look_at(&mut self, position: &F::Position, head: usize) -> f32 {
        let (bank, mut inputs) =
            (F::bank(position) * (self.tables.len() / F::BANKS), Inputs::default());
        self.terms.clear();
        let list = |index, amount| {
            self.terms.extend((amount != 0).then_some((bank + index, amount as f32)))
        };
        F::describe(position, &mut Cursor::new(list, Some(&mut inputs)));
        self.inputs.clear();
        for (first, &set) in (0..).step_by(64).zip(&inputs.sets) {
            self.inputs.extend(members(set).map(|square| first + square));
        }
        self.inputs.extend(inputs.hints.iter().map(|&hint| self.shape.squares + hint as usize));
        self.inputs.push(self.shape.bias(head));
        let sum: f32 = self.terms.iter().map(|&(index, amount)| self.tables[index] * amount).sum();
        self.plain.evaluate(position) as f32 / F::SCALE + sum
    }

    /// The net's output, and how far each hidden unit is on.
    #[inline(always)]
    fn run_net(&self, head: usize) -> (f32, Row) {
        let (mut units, weights) = ([0.0; WIDTH], &self.rows[self.shape.output(head)]);
        for &input in &self.inputs {
            add(&mut units, &self.rows[input]);
        }
        // Sums side by side come out the same under every instruction set.
        let mut lanes = [0.0; 8];
        for unit in 0..WIDTH {
            units[unit] = units[unit].clamp(0.0, 1.0);
            lanes[unit % 8] += units[unit] * units[unit] * weights[unit];
        }
        (lanes.iter().sum(), units)
    }

    #[inline(always)]
    fn descend(&mut self, head: usize, units: &Row, error: f32, pace: f32) {
        let [table_rate, input_rate, output_rate] =
            [TABLE_RATE, INPUT_RATE, OUTPUT_RATE].map(|rate| rate * pace);
        for &(index, amount) in &self.terms {
            let gradient = error * amount + SHRINKAGE * self.tables[index];
            self.squared_gradients[index] += gradient * gradient;
            self.tables[index] -= table_rate * gradient / self.squared_gradients[index].sqrt();
        }
        let (mut change, weights) = ([0.0; WIDTH], &mut self.rows[self.shape.output(head)]);
        for unit in 0..WIDTH {
            let slope = if units[unit] < 1.0 { 2.0 * units[unit] } else { 0.0 };
            change[unit] = -input_rate * error * slope * weights[unit];
            weights[unit] -= output_rate * error * units[unit] * units[unit];
        }
        for &input in &self.inputs {
            add(&mut self.rows[input], &change);
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for unit in 0..WIDTH {
        sums[unit] += row[unit];
    }
}
