//! A labelled position, and the loss of a net on it.

use bytemuck::{Pod, Zeroable};
use plywood_nn::conv::{Id, Inputs, Lesson, Workspace};

use crate::Move;
use crate::net::features::{Features, PLANES};
use crate::net::{LEAD, LOSS, Net, Opinion, Outputs, WIN, logistic, soften, turned};
use crate::rules::point::{MAX_POINTS, MAX_SIZE, Point};

/// A prior is kept as its logarithm, in so many steps for each factor of `e`.
const STEPS_A_NAT: f32 = 20.0;
const ILLEGAL: u8 = u8::MAX;

/// The weights of the other losses beside that of the policy.
const OF_WIN: f32 = 1.5;
const OF_LEAD: f32 = 0.6;
const OF_OWNERS: f32 = 5.0;

/// A miss of the lead counts by its square up to so many points for each line, and then by its size.
const NEAR_LEAD: f32 = 0.4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    features: Features,
    win: f32,
    lead: f32,
    priors: [u8; MAX_POINTS],
    pass: u8,
    owners: [i8; MAX_POINTS],
    size: u8,
}

impl Sample {
    pub fn new(
        features: Features,
        size: u8,
        Opinion { priors, win, lead, owners }: &Opinion,
    ) -> Self {
        let mut sample = Self {
            features,
            win: *win,
            lead: *lead,
            priors: [ILLEGAL; MAX_POINTS],
            size,
            ..Self::zeroed()
        };
        for &(mv, prior) in priors {
            let place = if let Move::Place(point) = mv {
                &mut sample.priors[point.index(size)]
            } else {
                &mut sample.pass
            };
            *place = ((-STEPS_A_NAT * prior.ln()).round() as u8).min(ILLEGAL - 1);
        }
        sample
            .owners
            .iter_mut()
            .zip(owners)
            .for_each(|(kept, share)| *kept = (share * f32::from(i8::MAX)).round() as i8);
        sample
    }

    pub fn is_sound(&self) -> bool {
        (2..=MAX_SIZE).contains(&self.size)
            && self.features.planes.iter().all(|bits| bits >> PLANES == 0)
    }
}

/// A sample in one of the board's symmetries.
pub struct Turned<'a> {
    sample: &'a Sample,
    symmetry: u8,
    planes: Vec<u32>,
    outputs: Outputs,
    lead_unit: f32,
}

impl<'a> Turned<'a> {
    pub fn new(sample: &'a Sample, symmetry: u8, net: &Net) -> Self {
        let planes = turned(&sample.features.planes, sample.size, symmetry);
        Self { sample, symmetry, planes, outputs: net.outputs, lead_unit: net.lead_unit }
    }

    /// For each of the sample's points, the one that the net sees in its place.
    fn places(&self) -> impl Iterator<Item = usize> {
        let size = self.sample.size;
        Point::all(size).map(move |point| point.turned(size, self.symmetry).index(size))
    }

    fn judge_policy(&self, found: &Workspace, slope: Slope<'_>) -> f32 {
        let points = self
            .places()
            .zip(self.sample.priors)
            .map(|(place, code)| ((self.outputs.policy, place), code));
        let legal =
            points.filter(|it| it.1 != ILLEGAL).chain([((self.outputs.pass, 0), self.sample.pass)]);
        let mut wanted: Vec<_> =
            legal.map(|(output, code)| (output, -f32::from(code) / STEPS_A_NAT)).collect();
        let mut given: Vec<_> = wanted
            .iter()
            .map(|&((layer, place), _)| ((), found.output(layer).get(place, 0)))
            .collect();
        soften(&mut wanted);
        soften(&mut given);
        let loss = |(((layer, place), wanted), ((), given)): (((Id, usize), f32), ((), f32))| {
            slope(layer, place, 0, given - wanted);
            wanted * (wanted / given).ln()
        };
        wanted.into_iter().zip(given).map(loss).sum()
    }
}

type Slope<'a> = &'a mut dyn FnMut(Id, usize, usize, f32);

/// The cross-entropy of a logit beyond the least that is possible, and its slope.
fn divergence(logit: f32, wanted: f32) -> (f32, f32) {
    let [given, wanted] = [logistic(logit), wanted].map(|chance| chance.clamp(1e-5, 1.0 - 1e-5));
    (
        wanted * (wanted / given).ln() + (1.0 - wanted) * ((1.0 - wanted) / (1.0 - given)).ln(),
        given - wanted,
    )
}

impl Lesson for Turned<'_> {
    fn inputs(&self) -> Inputs<'_> {
        Inputs {
            side: self.sample.size.into(),
            planes: &self.planes,
            facts: &self.sample.features.facts,
        }
    }

    fn judge(&self, found: &Workspace, slope: Slope<'_>) -> f32 {
        let (Self { sample, outputs, .. }, mut loss) = (self, self.judge_policy(found, slope));

        let value = found.output(outputs.value);
        let (miss, rise) = divergence(value.get(0, WIN) - value.get(0, LOSS), sample.win);
        slope(outputs.value, 0, WIN, OF_WIN * rise);
        slope(outputs.value, 0, LOSS, -OF_WIN * rise);
        loss += OF_WIN * miss;

        let near = NEAR_LEAD * f32::from(sample.size);
        let miss =
            (self.lead_unit * found.output(outputs.scores).get(0, LEAD) - sample.lead) / near;
        slope(outputs.scores, 0, LEAD, OF_LEAD * miss / miss.hypot(1.0) * self.lead_unit / near);
        loss += OF_LEAD * (miss.hypot(1.0) - 1.0);

        let weight = OF_OWNERS / self.planes.len() as f32;
        for (place, owner) in self.places().zip(sample.owners) {
            let wanted = 0.5 + 0.5 * f32::from(owner) / f32::from(i8::MAX);
            let (miss, rise) = divergence(2.0 * found.output(outputs.owners).get(place, 0), wanted);
            slope(outputs.owners, place, 0, 2.0 * weight * rise);
            loss += weight * miss;
        }
        loss
    }
}
