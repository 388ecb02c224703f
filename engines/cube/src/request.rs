//! What the options of a solver ask for, once they are read and found to fit together.

use plywood_core::InputError;
use plywood_core::puzzle::SolveOptions;
use plywood_core::text::quoted;

use crate::colour::{Colour, Scheme, USUAL};
use crate::methods::Method;
use crate::moves::Metric;
use crate::size::Size;
use crate::steps::catalogue::{Chosen, Placing};
use crate::steps::mask::Mask;
use crate::steps::move_set::MoveSet;
use crate::turn::Face;
use crate::ways::{MOST_WAYS, Wish};

pub const METHODS: [(&str, &str); 5] = [
    ("fast", "Short"),
    ("optimal", "Shortest"),
    ("beginner", "For beginners"),
    ("cfop", "CFOP"),
    ("roux", "Roux"),
];

pub enum Job {
    /// The whole cube, and whether its solution must be proven shortest.
    Whole {
        is_proof: bool,
    },
    Beginner,
    Stages(Method),
    Step(Chosen),
    Mask(Mask),
}

/// A face, by its place or by its colour.
#[derive(Clone, Copy)]
enum Side {
    Placed(Face),
    Coloured(Colour),
}

pub struct Request {
    pub job: Job,
    pub metric: Metric,
    /// None stands for the usual ones of the job.
    pub moves: Option<MoveSet>,
    pub wish: Wish,
    bottoms: Option<Vec<Side>>,
}

impl Request {
    pub fn new(options: &SolveOptions, size: Size) -> Result<Self, InputError> {
        let metric = options
            .metric
            .as_deref()
            .map_or(Ok(Metric::Face), Metric::read)
            .map_err(|error| error.at("--metric"))?;
        let moves = options.move_set.as_deref().map(|text| MoveSet::read(text, metric));
        let bottoms = options.colour.as_deref().map(read_sides);
        let lines = if options.all { options.lines } else { options.lines.or(Some(1)) };
        let request = Self {
            job: read_job(options)?,
            metric,
            moves: moves.transpose().map_err(|error| error.at("--move-set"))?,
            wish: Wish { lines, max_length: options.max_length, uses_inverse: options.niss },
            bottoms: bottoms.transpose().map_err(|error| error.at("--colour"))?,
        };
        request.objection(options, size).map_or(Ok(request), |cause| Err(InputError::new(cause)))
    }

    /// Whether it is for all face turns and no others, each counted as one.
    pub fn has_usual_moves(&self) -> bool {
        self.metric == Metric::Face
            && self.moves.as_ref().is_none_or(|moves| *moves == MoveSet::usual(Metric::Face))
    }

    /// The faces that a cross or a block may lie on, if any were asked for.
    pub fn bottoms(&self, scheme: &Scheme) -> Option<Vec<Face>> {
        let is_side = |face: Face, side: &Side| match *side {
            Side::Placed(own) => own == face,
            Side::Coloured(colour) => scheme[face.index()] == colour,
        };
        let sides = self.bottoms.as_ref()?;
        Some(
            Face::ALL
                .into_iter()
                .filter(|&face| sides.iter().any(|side| is_side(face, side)))
                .collect(),
        )
    }

    fn objection(&self, options: &SolveOptions, size: Size) -> Option<String> {
        let is_taught = matches!(self.job, Job::Beginner | Job::Stages(_));
        let has_bottom = match self.job {
            Job::Step(chosen) => {
                matches!(chosen.step.placing, Placing::Bottom | Placing::Slot | Placing::Side)
            }
            ref job => matches!(job, Job::Stages(_)),
        };
        let is_given_inner = self.moves.as_ref().is_some_and(|moves| !moves.turns_only_faces());
        let has_inner = is_given_inner
            || self.moves.is_none()
                && self.metric == Metric::Slice
                && !is_taught
                && size == Size::Three;
        let is_search =
            options.move_set.is_some() || options.all || options.lines.is_some() || options.niss;
        let objections = [
            (size == Size::Two && (is_taught || matches!(self.job, Job::Step(_))), "the 2x2x2 has no steps, and only the methods fast and optimal".to_owned()),
            (size == Size::Two && is_given_inner, "the 2x2x2 has no slices and no wide turns".to_owned()),
            (is_taught && is_search, "a method with stages gives one solution, and takes no --move-set, --all, --lines or --niss".to_owned()),
            (self.bottoms.is_some() && !has_bottom, "--colour is for a cross, a block and what follows them, and for cfop and roux".to_owned()),
            (has_inner && options.niss, "--niss takes only face turns; leave slices and wide turns out".to_owned()),
            (has_inner && options.no_rotations, "--no-rotations allows only face turns; leave slices and wide turns out".to_owned()),
            (options.lines.is_some_and(|lines| !(1..=MOST_WAYS).contains(&lines)), format!("--lines is from 1 to {MOST_WAYS}")),
        ];
        objections.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }
}

fn read_job(options: &SolveOptions) -> Result<Job, InputError> {
    let name = options.method.as_deref().unwrap_or("fast");
    let by_method = match name.to_ascii_lowercase().as_str() {
        "fast" => Job::Whole { is_proof: options.all },
        "optimal" => Job::Whole { is_proof: true },
        "beginner" => Job::Beginner,
        "cfop" => Job::Stages(Method::Cfop),
        "roux" => Job::Stages(Method::Roux),
        _ => {
            let (name, methods) = (quoted(name), METHODS.map(|(name, _)| name).join(", "));
            return Err(InputError::new(format!(
                "the cube has no method {name}; it has: {methods}"
            )));
        }
    };
    match (by_method, &options.step, &options.mask) {
        (job, None, None) => Ok(job),
        (Job::Whole { .. }, Some(step), None) => Chosen::read(step).map(Job::Step),
        (Job::Whole { .. }, None, Some(mask)) => {
            Mask::read(mask).map(Job::Mask).map_err(|error| error.at("--mask"))
        }
        (Job::Whole { .. }, ..) => Err(InputError::new("give --step or --mask, not both")),
        _ => Err(InputError::new(format!(
            "--method {name} solves the whole cube, and takes no --step or --mask"
        ))),
    }
}

/// `R` and `B` are faces, which on a cube that is held as usual are also red and blue.
fn read_sides(text: &str) -> Result<Vec<Side>, InputError> {
    let side = |word: &str| {
        let is = |name: &str, letter: char| {
            word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&letter.to_string())
        };
        let placed =
            Face::ALL.into_iter().find(|face| is(face.name(), face.letter())).map(Side::Placed);
        let coloured = || {
            USUAL.into_iter().find(|colour| is(colour.name, colour.initial())).map(Side::Coloured)
        };
        placed.or_else(coloured).ok_or_else(|| {
            InputError::new(format!(
                "{} is no colour and no face; give such as white,yellow, or D, or all",
                quoted(word)
            ))
        })
    };
    if ["all", "any"].contains(&&*text.trim().to_ascii_lowercase()) {
        return Ok(Face::ALL.map(Side::Placed).into());
    }
    text.split(',').map(str::trim).map(side).collect()
}
