//! How much of a clock one move may use.

use std::time::Duration;

use plywood_core::Clock;

/// The moves over which the time is spread when the rules name no number.
const HORIZON: u32 = 26;

/// The time to aim for, and the most that may be taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allotment {
    pub target: Duration,
    pub most: Duration,
}

impl Allotment {
    pub fn of(clock: &Clock) -> Self {
        // A year is as good as for ever, and keeps the sums below from overflowing.
        let [remaining, increment, overhead] = [clock.remaining, clock.increment, clock.overhead]
            .map(|time| time.as_secs_f64().min(3e7));
        let moves = f64::from(clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, HORIZON)));
        let to_spread = remaining + increment * (moves - 1.0) - overhead * (moves + 3.0);
        let target = to_spread.max(0.0) / moves * 0.8;
        let share_at_most = if moves == 1.0 { 0.8 } else { 0.45 };
        let most = (target * 5.0).min((remaining - overhead).max(0.0) * share_at_most);
        Self {
            target: Duration::from_secs_f64(target.min(most)),
            most: Duration::from_secs_f64(most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_always_takes_the_most_never_runs_out() {
        for (base, increment, moves) in
            [(1000, 10, None), (60_000, 0, Some(40)), (100, 2000, None), (10_000, 100, None)]
        {
            let mut clock =
                Clock::new(Duration::from_millis(base), Duration::from_millis(increment));
            for played in 0..400 {
                clock.moves_to_go = moves.map(|moves| moves - played % moves);
                let spent = Allotment::of(&clock).most + clock.overhead;
                assert!(spent < clock.remaining, "{clock:?}");
                clock.remaining = clock.remaining - spent + clock.increment;
                if clock.moves_to_go == Some(1) {
                    clock.remaining += Duration::from_millis(base);
                }
            }
        }
    }
}
