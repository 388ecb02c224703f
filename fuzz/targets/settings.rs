//! The values of flags: bots, clocks, tests, rules of adjudication, durations, shards and parameters to tune.
#![no_main]

use plywood::base::{Shard, parse_duration};
use plywood_arena::plan::{Bot, DrawRule, ResignRule, TimeControl};
use plywood_arena::stats::Sprt;
use plywood_arena::tune::Parameter;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<Bot>(), text.parse::<TimeControl>(), text.parse::<Sprt>());
    _ = (text.parse::<ResignRule>(), text.parse::<DrawRule>());
    _ = (text.parse::<Shard>(), parse_duration(text));
    if let Ok(parameter) = text.parse::<Parameter>() {
        assert_eq!(parameter.to_string().parse(), Ok(parameter));
    }
});
