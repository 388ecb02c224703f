//! A net of our own shape with random weights, written out as any other is read.

use plywood_core::random::Generator;
use rand::Rng;

use crate::net::Net;
use crate::net::features::{FACTS, PLANES};

/// The channels of the trunk, those of a block that are pooled, and those of the heads.
const TRUNK: usize = 48;
const POOLED: usize = 16;
const POLICY: usize = 16;
const VALUE: usize = 32;

/// For each block, whether it pools.
const BLOCKS: [bool; 6] = [false, true, false, false, true, false];

/// The last layer of a block or a head starts so much smaller, since no norm keeps the sums in bounds.
const QUIET: f32 = 0.25;

pub fn net(rng: &mut Generator) -> Net {
    let mut draft = Draft { text: String::new(), rng };
    let (blocks, local) = (BLOCKS.len(), TRUNK - POOLED);
    draft.say(format!(
        "plywood 8 {PLANES} {FACTS} trunk {blocks} {TRUNK} {TRUNK} {local} {POOLED} {POOLED}"
    ));
    draft.convolution(3, [PLANES, TRUNK], 1.0);
    draft.matrix([FACTS, TRUNK], 1.0);
    for pools in BLOCKS {
        draft.say(if pools { "gpool_block block" } else { "ordinary_block block" });
        draft.norm(TRUNK);
        let middle = if pools { local } else { TRUNK };
        draft.convolution(3, [TRUNK, middle], 1.0);
        if pools {
            draft.pooling(3, middle);
        }
        draft.norm(middle);
        draft.convolution(3, [middle, TRUNK], QUIET);
    }
    draft.norm(TRUNK);

    draft.say("policy");
    draft.convolution(1, [TRUNK, POLICY], 1.0);
    draft.pooling(1, POLICY);
    draft.norm(POLICY);
    draft.convolution(1, [POLICY, 1], QUIET);
    draft.matrix([3 * POOLED, 1], QUIET);

    draft.say("value");
    draft.convolution(1, [TRUNK, VALUE], 1.0);
    draft.norm(VALUE);
    draft.matrix([3 * VALUE, TRUNK], 1.0);
    draft.say(format!("bias {TRUNK} {} units", "0 ".repeat(TRUNK)));
    // The third logit is that of a game without a result, which is not trained.
    draft.matrix([TRUNK, 3], QUIET);
    draft.say("bias 3 0 0 -30");
    draft.matrix([TRUNK, 4], QUIET);
    draft.say("bias 4 0 0 0 0");
    draft.convolution(1, [VALUE, 1], QUIET);
    Net::from_bytes(draft.text.as_bytes()).expect("the draft follows the format")
}

struct Draft<'a> {
    text: String,
    rng: &'a mut Generator,
}

impl Draft<'_> {
    fn say(&mut self, words: impl AsRef<str>) {
        self.text.extend([words.as_ref(), "\n"]);
    }

    /// At a `gain` of 1 they keep the size of what passes through rectifiers.
    fn weights(&mut self, rows: usize, outputs: usize, gain: f32) {
        let most = gain * (6.0 / rows as f32).sqrt();
        for _ in 0..rows * outputs {
            let weight = self.rng.random_range(-most..most);
            self.say(weight.to_string());
        }
    }

    fn convolution(&mut self, size: usize, [inputs, outputs]: [usize; 2], gain: f32) {
        self.say(format!("convolution {size} {size} {inputs} {outputs} 1 1"));
        self.weights(size * size * inputs, outputs, gain);
    }

    fn matrix(&mut self, [inputs, outputs]: [usize; 2], gain: f32) {
        self.say(format!("matrix {inputs} {outputs}"));
        self.weights(inputs, outputs, gain);
    }

    /// One that only adds a bias.
    fn norm(&mut self, channels: usize) {
        let [zeros, ones] = ["0 ", "1 "].map(|number| number.repeat(channels));
        self.say(format!("norm {channels} 1e-20 0 1 {zeros} {ones} {zeros} units"));
    }

    fn pooling(&mut self, size: usize, outputs: usize) {
        self.convolution(size, [TRUNK, POOLED], 1.0);
        self.norm(POOLED);
        self.matrix([3 * POOLED, outputs], QUIET);
    }
}
