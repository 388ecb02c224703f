//! The sequential test keeps its error rates, by simulation.

use plywood_arena::stats::{GameResult, Hypothesis, Model, Sample, Sprt};
use plywood_core::random::{Generator, generator};
use rand::Rng;
use rayon::prelude::*;

const RUNS: u64 = 1000;
const DRAWS: f64 = 0.4;

/// What the opening adds to the score of the side that it favours. It ties a pair's games together.
const BIAS: f64 = 0.15;

fn play(score: f64, rng: &mut Generator) -> GameResult {
    match rng.random::<f64>() {
        luck if luck < DRAWS => GameResult::Draw,
        luck if luck < score + DRAWS / 2.0 => GameResult::Win,
        _ => GameResult::Loss,
    }
}

/// The score at which the simulated bot is this strong.
fn true_score(elo: f64, model: Model) -> f64 {
    if model == Model::Logistic {
        return 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    }
    // A game's variance, within its pair, is (1 - DRAWS) / 4 - BIAS² - lead².
    let ratio = elo * std::f64::consts::LN_10 / 800.0;
    0.5 + ratio * (((1.0 - DRAWS) / 4.0 - BIAS * BIAS) / (1.0 + ratio * ratio)).sqrt()
}

/// The share of runs that accept the wrong hypothesis, and their mean number of games.
fn simulate(test: Sprt, score: f64, truth: Hypothesis) -> (f64, f64) {
    let run = |run| {
        let (mut rng, mut sample) = (generator(truth as u64, run), Sample::default());
        loop {
            sample.add_round(&[score + BIAS, score - BIAS].map(|score| play(score, &mut rng)));
            if let Some(accepted) = test.decide(test.llr(&sample)) {
                return (u64::from(accepted != truth), sample.games());
            }
        }
    };
    let (wrong, games) =
        (0..RUNS).into_par_iter().map(run).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    (wrong as f64 / RUNS as f64, games as f64 / RUNS as f64)
}

/// Within three standard errors: a test that never errs is wasting games.
#[track_caller]
fn assert_rate(found: f64, promised: f64) {
    let error = (promised * (1.0 - promised) / RUNS as f64).sqrt();
    assert!((found - promised).abs() <= 3.0 * error, "{found} wrong, {promised} promised");
}

#[test]
fn normalized_bounds_keep_their_error_rates_and_their_cost() {
    let test: Sprt = "0,50".parse().unwrap();
    for (elo, truth) in [(0.0, Hypothesis::H0), (50.0, Hypothesis::H1)] {
        let (wrong, games) = simulate(test, true_score(elo, Model::Normalized), truth);
        println!("true nElo {elo}: {wrong} wrong, {games} games");
        assert_rate(wrong, 0.05);
        // Theory gives 640,000 / 50² games, and a little more for overshooting the bound.
        assert!((250.0..300.0).contains(&games), "{games} games");
    }
}

#[test]
fn logistic_bounds_keep_unequal_error_rates() {
    let test = "-10,20,0.03,0.1".parse::<Sprt>().unwrap().with_model(Model::Logistic);
    for (elo, truth, promised) in [(-10.0, Hypothesis::H0, 0.03), (20.0, Hypothesis::H1, 0.1)] {
        let (wrong, games) = simulate(test, true_score(elo, Model::Logistic), truth);
        println!("true Elo {elo}: {wrong} wrong, {games} games");
        assert_rate(wrong, promised);
    }
}

#[test]
fn the_bayesian_test_decides_without_draws() {
    use GameResult::{Loss, Win};
    let test = "0,20".parse::<Sprt>().unwrap().with_model(Model::Bayesian);
    let sample = |wins, losses| {
        let mut sample = Sample::default();
        [vec![Win; wins], vec![Loss; losses]]
            .concat()
            .iter()
            .for_each(|&it| sample.add_round(&[it]));
        sample
    };
    // Without draws it is Wald's test of a coin that shows heads 50% or 52.875% of the time.
    let wald = 600.0 * (0.528_751f64 / 0.5).ln() + 400.0 * (0.471_249f64 / 0.5).ln();
    assert!((test.llr(&sample(600, 400)) - wald).abs() < 0.01);
    assert_eq!(test.decide(test.llr(&sample(100, 0))), Some(Hypothesis::H1));
    assert_eq!(test.decide(test.llr(&sample(0, 100))), Some(Hypothesis::H0));
}

#[test]
fn results_that_never_vary_end_the_test_the_right_way() {
    use GameResult::{Draw, Loss, Win};
    for bounds in ["0,5", "0,200", "-5,500"] {
        for model in [Model::Normalized, Model::Logistic] {
            let test = bounds.parse::<Sprt>().unwrap().with_model(model);
            for (result, truth) in
                [(Win, Hypothesis::H1), (Draw, Hypothesis::H0), (Loss, Hypothesis::H0)]
            {
                let mut sample = Sample::default();
                let accepted = (0..100_000).find_map(|_| {
                    sample.add_round(&[result; 2]);
                    assert!(test.llr(&sample).is_finite());
                    test.decide(test.llr(&sample))
                });
                assert_eq!(accepted, Some(truth), "{bounds} {model:?} {result:?}");
            }
        }
    }
}
