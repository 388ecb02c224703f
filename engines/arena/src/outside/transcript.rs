//! The last lines to and from a program, which tell why it has failed.

use std::collections::VecDeque;

use plywood_core::text::printable;

use super::log::Channel;

/// Each way has its own share, so that chatter cannot push out the question.
const SENT_LINES: usize = 4;
const HEARD_LINES: usize = 6;

/// What we send is kept whole, so that it can be sent again by hand.
const HEARD_BYTES_A_LINE: usize = 300;

#[derive(Default)]
pub struct Transcript {
    count: u64,
    sent: VecDeque<(u64, String)>,
    heard: VecDeque<(u64, String)>,
}

impl Transcript {
    pub fn sent(&mut self, lines: &str) {
        for line in lines.lines() {
            self.count += 1;
            keep(&mut self.sent, SENT_LINES, self.count, line);
        }
    }

    pub fn heard(&mut self, line: &str) {
        let start = (0..=HEARD_BYTES_A_LINE).rev().find_map(|end| line.get(..end.min(line.len())));
        self.count += 1;
        keep(&mut self.heard, HEARD_LINES, self.count, start.unwrap_or_default());
    }

    /// In their order, each after its mark. `...` stands for those that were dropped between them.
    pub fn lines(&self) -> Vec<String> {
        let sent = self.sent.iter().map(|(number, line)| (*number, Channel::SENT, line));
        let heard = self.heard.iter().map(|(number, line)| (*number, Channel::HEARD, line));
        let mut all: Vec<_> = sent.chain(heard).collect();
        all.sort_unstable();
        let (mut lines, mut last) = (Vec::new(), None);
        for (number, mark, line) in all {
            if last.replace(number).is_some_and(|last| last + 1 < number) {
                lines.push("...".to_owned());
            }
            lines.push(format!("{mark} {}", printable(line)));
        }
        lines
    }
}

/// It uses the memory of the oldest line again, since every line of every game comes by here.
fn keep(lines: &mut VecDeque<(u64, String)>, most: usize, number: u64, line: &str) {
    let oldest = if lines.len() == most { lines.pop_front() } else { None };
    let mut text = oldest.unwrap_or_default().1;
    line.clone_into(&mut text);
    lines.push_back((number, text));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chatter_leaves_the_question_in_place() {
        let mut transcript = Transcript::default();
        transcript.sent("position startpos\ngo\n");
        (1..=9).for_each(|depth| transcript.heard(&depth.to_string()));
        let expected = "> position startpos|> go|...|< 4|< 5|< 6|< 7|< 8|< 9";
        assert_eq!(transcript.lines().join("|"), expected);
    }
}
