//! The report's charts.

use maud::{Markup, html};

use crate::stats::Figure;
use crate::summary::{EndingCount, Summary, TestState};

const WIDTH: f64 = 500.0;
/// Room for the labels along the edges.
const MARGIN: f64 = 34.0;

/// Maps values onto a stretch of the picture.
struct Axis {
    values: (f64, f64),
    places: (f64, f64),
}

impl Axis {
    /// An axis that holds zero, one and all of `values`.
    fn over(values: impl Iterator<Item = f64>, places: (f64, f64)) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        Self { values: values.fold((0.0, 1.0), widen), places }
    }

    fn place(&self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0);
        ((self.places.0 + share * (self.places.1 - self.places.0)) * 10.0).round() / 10.0
    }

    /// A handful of round values.
    fn ticks(&self) -> impl Iterator<Item = f64> {
        let (low, high) = self.values;
        let mut steps =
            (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 7.0).unwrap_or(1.0);
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |at| at as f64 * step)
    }

    /// Upright lines from the top down to `bottom`, with their values below.
    fn grid(&self, bottom: f64) -> Markup {
        html! {
            @for tick in self.ticks() {
                @let x = self.place(tick);
                line.grid x1=(x) x2=(x) y1="0" y2=(bottom) {}
                text.faint x=(x) y=(bottom + 16.0) text-anchor="middle" { (tick) }
            }
        }
    }
}

fn chart(height: f64, content: Markup) -> Markup {
    html! { svg.chart role="img" viewBox={ "0 0 " (WIDTH) " " (height + MARGIN) } { (content) } }
}

/// Each bot's Elo and its interval, if any bot has one.
pub fn elo(summary: &Summary) -> Option<Markup> {
    // Two bots have one difference, which a mark for each would show as twice its size.
    let shown = if summary.bots.len() == 2 { vec![0] } else { summary.ranking() };
    let ranked = shown.into_iter().map(|bot| &summary.bots[bot]);
    let rated = ranked.filter(|bot| bot.error.is_some());
    intervals(
        rated.filter_map(|bot| {
            Some((bot.name.clone(), Figure { value: bot.elo?, error: bot.error }))
        }),
        None,
    )
}

/// A row for each figure, if there are any, and a dashed line at `mark`.
pub fn intervals(
    figures: impl Iterator<Item = (String, Figure)>,
    mark: Option<f64>,
) -> Option<Markup> {
    const ROW: f64 = 40.0;
    let rows: Vec<_> =
        figures.map(|(name, it)| (name, it.value, it.error.unwrap_or(0.0))).collect();
    let ends = rows.iter().flat_map(|(_, value, error)| [value - error, value + error]);
    let axis = Axis::over(ends.chain(mark), (MARGIN, WIDTH - MARGIN));
    let height = ROW * rows.len() as f64;
    let content = html! {
        (axis.grid(height))
        @if let Some(x) = mark.map(|mark| axis.place(mark)) { line.bound x1=(x) x2=(x) y1="0" y2=(height) {} }
        @for (row, (name, value, error)) in rows.iter().enumerate() {
            @let y = ROW * (row as f64 + 0.7);
            @let (left, x, right) = (axis.place(value - error), axis.place(*value), axis.place(value + error));
            text x="0" y=(y - 10.0) { (name) }
            line.mark x1=(left) x2=(right) y1=(y) y2=(y) {}
            circle cx=(x) cy=(y) r="4" { title { (format!("{value:.1} ± {error:.1}")) } }
        }
    };
    (!rows.is_empty()).then(|| chart(height, content))
}

/// The test's way to its bounds. `curve` has a value for each pair of games.
pub fn llr(test: &TestState, curve: &[f64]) -> Markup {
    const HEIGHT: f64 = 200.0;
    const MOST_POINTS: usize = 1000;
    let games = |pairs: usize| 2.0 * pairs as f64;
    let across = Axis::over([games(curve.len())].into_iter(), (MARGIN, WIDTH - MARGIN));
    let values = curve.iter().copied().chain([test.lower, test.upper]);
    let up = Axis::over(values, (HEIGHT - 20.0, 20.0));
    // Counting from the end keeps the last point, which is the one that decides.
    let shown = (0..=curve.len()).rev().step_by(curve.len() / MOST_POINTS + 1);
    let point = |pairs: usize| {
        let llr = pairs.checked_sub(1).map_or(0.0, |at| curve[at]);
        format!("{},{} ", across.place(games(pairs)), up.place(llr))
    };
    let content = html! {
        (across.grid(HEIGHT))
        line.grid x1=(MARGIN) x2=(WIDTH - MARGIN) y1=(up.place(0.0)) y2=(up.place(0.0)) {}
        @for (bound, name, shift) in [(test.lower, "H0", 15.0), (test.upper, "H1", -6.0)] {
            @let y = up.place(bound);
            line.bound x1=(MARGIN) x2=(WIDTH - MARGIN) y1=(y) y2=(y) {}
            text x=(MARGIN + 4.0) y=(y + shift) { (format!("{name} at {bound:.2}")) }
        }
        polyline.mark points=(shown.map(point).collect::<String>()) {}
        text.faint x=(WIDTH / 2.0) y=(HEIGHT + MARGIN - 3.0) text-anchor="middle" { "games" }
    };
    chart(HEIGHT, content)
}

/// A bar for each reason.
pub fn endings(endings: &[EndingCount]) -> Markup {
    let games: u64 = endings.iter().map(|ending| ending.games).sum();
    html! {
        table.endings {
            @for ending in endings {
                @let share = format!("{:.1}%", 100.0 * ending.games as f64 / games as f64);
                tr {
                    td { (ending.reason) }
                    td { (ending.games) }
                    td.faint { (share) }
                    td { div.bar style={ "width: " (share) } {} }
                }
            }
        }
    }
}
