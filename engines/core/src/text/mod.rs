//! Text files as people save them, and users' text inside our messages.

mod encoding;
mod lines;
#[cfg(test)]
mod tests;

pub use encoding::Encoding;
pub use lines::{Lines, MAX_LINE_BYTES, NumberedLine, is_comment};

/// A user's text for a message: in quotes, cut if long, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 100;
    let mut shown = printable(&text.chars().take(MOST).collect::<String>());
    if text.chars().nth(MOST).is_some() {
        shown.push_str("...");
    }
    format!("'{shown}'")
}

/// The text with control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let spell =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}
