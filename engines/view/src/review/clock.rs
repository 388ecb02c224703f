//! The time that a record says was left after a move.

use plywood_core::record::Note;

/// By PGN's `[%clk 0:01:30]`, or by SGF's `BL` or `WL`.
pub(super) fn seconds_left(notes: &[Note]) -> Option<f64> {
    let read = |note: &Note| match note {
        Note::Comment(text) => {
            let (time, _) = text.split_once("[%clk")?.1.split_once(']')?;
            time.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + number(part)?))
        }
        Note::Property(name, values) if name == "BL" || name == "WL" => number(values.first()?),
        _ => None,
    };
    notes.iter().find_map(read)
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| (0.0..1e9).contains(number))
}
