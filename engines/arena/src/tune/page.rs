//! `values.html`: a chart of each value's path.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Course, Parameter};

const STYLE: &str = include_str!("../report/page/style.css");

const WIDTH: f64 = 500.0;
const HEIGHT: f64 = 140.0;
/// Room for the labels, at the left and below.
const MARGINS: [f64; 2] = [56.0, 22.0];

pub fn draw(course: &Course) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Tuned values" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "Tuned values" }
                p.faint {
                    (course.games) " games" @if !course.finished { " so far" }
                    ". A dashed line is a value's start. A path that still climbs or falls at its end needs more games."
                }
                main.charts {
                    @for (index, (start, tuned)) in course.start.iter().zip(&course.tuned).enumerate() {
                        section {
                            h2 { (start.name) ": " (start.value) " → " (tuned.value) }
                            (chart(start, &Vec::from_iter(course.path.iter().map(|at| at[index])), course.games))
                        }
                    }
                }
            }
        }
    }
}

/// The scale is a step to either side at least, so that noise looks as small as it is.
fn chart(parameter: &Parameter, path: &[f64], games: u64) -> Markup {
    let low = path.iter().copied().fold(parameter.value - parameter.step, f64::min);
    let high = path.iter().copied().fold(parameter.value + parameter.step, f64::max);
    let ([left, below], top) = (MARGINS, 8.0);
    let y = |value: f64| (top + (high - value) / (high - low) * (HEIGHT - top)).round();
    let x = |at: usize| (left + at as f64 / (path.len() - 1) as f64 * (WIDTH - left)).round();
    let points: String =
        path.iter().enumerate().map(|(at, &value)| format!("{},{} ", x(at), y(value))).collect();
    html! {
        svg.chart role="img" aria-label={ "The path of " (parameter.name) } viewBox={ "0 0 " (WIDTH) " " (HEIGHT + below) } {
            @for value in [low, high].map(|value| parameter.at(value).value) {
                line.grid x1=(left) x2=(WIDTH) y1=(y(value)) y2=(y(value)) {}
                text.faint x=(left - 6.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
            }
            line.bound x1=(left) x2=(WIDTH) y1=(y(parameter.value)) y2=(y(parameter.value)) {}
            polyline.mark points=(points) {}
            text.faint x=(WIDTH) y=(HEIGHT + below - 4.0) text-anchor="end" { (games) " games" }
        }
    }
}
