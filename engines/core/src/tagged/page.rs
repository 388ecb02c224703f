//! Text that wraps between words.

use crate::text::printable;

const LINE_WIDTH: usize = 79;

#[derive(Default)]
pub struct Page {
    pub text: String,
    line_start: usize,
}

impl Page {
    pub fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    pub fn tag(&mut self, name: &str, value: &str) {
        let value = value.replace(|c: char| c.is_control() && c.is_whitespace() && c != '\n', " ");
        let value = printable(&value).replace('\\', r"\\").replace('"', r#"\""#);
        self.text.extend(["[", name, " \"", &value, "\"]"]);
        self.end_line();
    }

    pub fn word(&mut self, word: &str) {
        let column = self.text.len() - self.line_start;
        // At the start of a line, readers take these for an escape or a tag, even in a comment.
        let may_begin_line = !word.starts_with(['%', '[', '#', '/']);
        if column > 0 && column + 1 + word.len() > LINE_WIDTH && may_begin_line {
            self.end_line();
        } else if column > 0 {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    /// Wraps between the words, but not inside a command such as `[%clk 0:01:00]`.
    pub fn words(&mut self, text: &str) {
        let mut is_in_command = false;
        for word in text.split_whitespace() {
            if is_in_command {
                self.text.extend([" ", word]);
            } else {
                self.word(word);
            }
            is_in_command = (is_in_command || word.contains("[%")) && !word.ends_with([']', '}']);
        }
    }
}

/// A comment has no way to escape a closing brace.
pub fn braced(text: &str) -> String {
    let text = printable(&text.replace(['\t', '\n'], " "));
    if text.contains('}') {
        return format!("{{{}}}", text.replace('{', "(").replace('}', ")"));
    }
    format!("{{{text}}}")
}

/// PDN's command to go on from another position.
pub fn setup(position: &str) -> String {
    format!("/FEN \"{position}\"/")
}
