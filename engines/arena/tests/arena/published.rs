//! The statistics against values that others have published.

use plywood_arena::stats::{GameResult, Sample, Sprt};

/// Single games from three counts, or pairs from five, worst first.
fn sample(counts: &str) -> Sample {
    use GameResult::{Draw, Loss, Win};
    let counts: Vec<usize> = counts.split(", ").map(|count| count.parse().unwrap()).collect();
    let singles: &[&[GameResult]] = &[&[Loss], &[Draw], &[Win]];
    let pairs: &[&[GameResult]] =
        &[&[Loss; 2], &[Loss, Draw], &[Win, Loss], &[Draw, Win], &[Win; 2]];
    let mut sample = Sample::default();
    for (round, &count) in if counts.len() == 3 { singles } else { pairs }.iter().zip(&counts) {
        (0..count).for_each(|_| sample.add_round(round));
    }
    sample
}

fn vectors() -> String {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/sprt-vectors.md");
    std::fs::read_to_string(path).unwrap()
}

/// The rows of figures in the table that has this many columns.
fn rows(text: &str, columns: usize) -> Vec<Vec<&str>> {
    let rows = text.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
    let rows = rows.filter(|row| row.starts_with(|c: char| c.is_ascii_digit()));
    rows.map(|row| row.split(" | ").collect::<Vec<_>>())
        .filter(|row| row.len() == columns)
        .collect()
}

fn llr(counts: &str, bounds: &str, model: &str) -> f64 {
    bounds.parse::<Sprt>().unwrap().with_model(model.parse().unwrap()).llr(&sample(counts))
}

#[track_caller]
fn assert_near(found: f64, expected: &str, tolerance: f64) {
    let gap = (found - expected.parse::<f64>().unwrap()).abs();
    assert!(gap <= tolerance, "{found} is not {expected}");
}

#[test]
#[ignore = "reads ../shared/data/sprt-vectors.md"]
fn log_likelihood_ratios_match() {
    let text = vectors();
    assert_eq!(rows(&text, 6).len(), 10);
    for row in rows(&text, 6) {
        let found = llr(row[0], &row[1..3].join(","), row[3]);
        assert_near(found, row[4], 0.03);
        assert_near(found, row[5], 0.001);
    }
    let sentence = text.lines().find_map(|line| line.strip_prefix("Bayesian model")).unwrap();
    for case in sentence.split_once(": ").unwrap().1.trim_end_matches('.').split("; ") {
        let (counts, rest) = case.split_once(" with ").unwrap();
        let (bounds, expected) = rest.split_once(" gives ").unwrap();
        assert_near(llr(counts, bounds, "bayesian"), expected, 0.03);
    }
}

#[test]
#[ignore = "reads ../shared/data/sprt-vectors.md"]
fn elo_and_superiority_match() {
    let text = vectors();
    assert_eq!(rows(&text, 7).len(), 6);
    for row in rows(&text, 7) {
        let sample = sample(row[0]);
        let (elo, normalized) = (sample.elo().unwrap(), sample.normalized_elo().unwrap());
        let (score, los) = (sample.score().unwrap(), 100.0 * sample.superiority().unwrap());
        let found = [score, elo.value, elo.error, normalized.value, normalized.error, los];
        for (found, expected) in found.into_iter().zip(&row[1..]) {
            assert_near(found, expected, 0.01);
        }
    }
}
