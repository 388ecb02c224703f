//! The rules that a user can choose.

use plywood_core::text::quoted;
use plywood_core::{InputError, RuleSwitch, Seat, Setup};

use super::position::{Cube, Position};
use super::score::{LONGEST_MATCH, MatchScore};

pub const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch {
        name: "match",
        default: "0",
        help: "Play a match to so many points, with the cube and the Crawford rule; 0 is a single game",
    },
    RuleSwitch { name: "cube", default: "false", help: "Play for money with the doubling cube" },
    RuleSwitch {
        name: "jacoby",
        default: "false",
        help: "Play with the cube, and count gammons only once it has been turned",
    },
    RuleSwitch {
        name: "beavers",
        default: "false",
        help: "Play with the cube, and let a side that is doubled double again and keep it",
    },
    RuleSwitch {
        name: "opening",
        default: "reroll",
        help: "reroll: the starter rolls anew; standard: it plays the two dice that chose it",
    },
];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The cube at the start, if there is one.
    pub cube: Option<Cube>,
    /// The score at the start, in a match.
    pub score: Option<MatchScore>,
    pub has_standard_opening: bool,
    /// Whether the cube was switched off in so many words. Otherwise a position may bring its own.
    pub forbids_cube: bool,
}

impl Rules {
    pub fn new(setup: &Setup) -> Result<Self, InputError> {
        let refuse = |cause: String| Err(InputError::new(cause));
        let has_standard_opening = match setup.rule::<String>("opening")?.as_deref() {
            None | Some("reroll") => false,
            Some("standard") => true,
            Some(other) => {
                return refuse(format!(
                    "rule opening is reroll or standard, not {}",
                    quoted(other)
                ));
            }
        };
        let length: u32 = setup.rule("match")?.unwrap_or(0);
        let is_jacoby = setup.rule("jacoby")?.unwrap_or(false);
        let has_beavers = setup.rule("beavers")?.unwrap_or(false);
        let asked: Option<bool> = setup.rule("cube")?;
        let implying = [("jacoby", is_jacoby), ("beavers", has_beavers), ("match", length > 0)];
        let implying = implying.into_iter().find_map(|(name, is_on)| is_on.then_some(name));
        match implying {
            _ if length > LONGEST_MATCH.into() => {
                return refuse(format!("rule match is at most {LONGEST_MATCH}, not {length}"));
            }
            Some(name) if asked == Some(false) => {
                return refuse(format!("rule {name} needs the cube; leave out cube=false"));
            }
            Some(name) if name != "match" && length > 0 => {
                return refuse(format!("rule {name} is for money, and not for a match"));
            }
            _ => {}
        }
        let has_cube = asked.unwrap_or(implying.is_some());
        let cube = has_cube.then_some(Cube { is_jacoby, has_beavers, ..Cube::default() });
        let forbids_cube = asked == Some(false);
        let for_money = Self { cube, score: None, has_standard_opening, forbids_cube };
        let score = for_money.stated_score(length, [0; 2], &mut Vec::new());
        Ok(Self { score, ..for_money })
    }

    /// The match that a position or a record states, if it is one and these rules can play it.
    pub fn stated_score(
        &self,
        length: u32,
        points: [u16; 2],
        warnings: &mut Vec<String>,
    ) -> Option<MatchScore> {
        let ignored = "the score of the match is ignored, and this is money play";
        let length = match u8::try_from(length) {
            Ok(0) => return None,
            _ if self.forbids_cube => Err(format!("without the cube {ignored}")),
            Ok(length @ ..=LONGEST_MATCH) => Ok(length),
            _ => Err(format!("a match has at most {LONGEST_MATCH} points, so {ignored}")),
        };
        let length = length.map_err(|warning| warnings.push(warning)).ok()?;
        if self.score.is_some_and(|own| own.length != length) {
            warnings.push(format!("this is a match to {length}, whatever the rule match says"));
        }
        let Self { has_standard_opening, .. } = *self;
        Some(MatchScore { length, points, is_crawford: false, has_standard_opening })
    }

    /// A game at this score, or else under these rules, once `seat` has won the first roll.
    pub fn opening(&self, seat: Seat, score: Option<MatchScore>) -> Position {
        let score = score.or(self.score);
        let cube = if score.is_some() { Some(Cube::default()) } else { self.cube };
        Position::opening(seat, self.has_standard_opening, cube, score)
    }
}
