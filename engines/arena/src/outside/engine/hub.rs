//! The syntax of the Hub protocol.

/// A line of the form `command name=value name="two words" flag`, in either direction.
#[derive(Debug, PartialEq, Eq)]
pub struct Message<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Message<'a> {
    /// Reads any text. A quote that is not closed runs to the end.
    pub fn read(line: &'a str) -> Self {
        let until = |text: &'a str, is_end: fn(char) -> bool| {
            text.split_at(text.find(is_end).unwrap_or(text.len()))
        };
        let (mut pairs, mut rest) = (Vec::new(), line.trim_start());
        while !rest.is_empty() {
            let (name, after) = until(rest, |c| c == '=' || c.is_whitespace());
            let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                None => ("", after),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => until(text, char::is_whitespace),
                },
            };
            pairs.push((name, value));
            rest = after.trim_start();
        }
        Self(pairs)
    }

    /// The value of an argument. That of a flag is empty.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    /// `name=value`, in quotes where those are needed. A value cannot hold any of its own.
    pub fn pair(name: &str, value: &str) -> String {
        let is_plain =
            !value.is_empty() && !value.contains(|c: char| c == '=' || c.is_whitespace());
        let quote = if is_plain { "" } else { "\"" };
        format!("{name}={quote}{}{quote}", value.replace('"', "'"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_may_be_quoted_or_missing() {
        let message = Message::read(r#" go  a=1 b = "x y=z" think c="" d="open"#);
        let expected =
            [("go", ""), ("a", "1"), ("b", "x y=z"), ("think", ""), ("c", ""), ("d", "open")];
        assert_eq!(message.0, expected);
        assert_eq!(Message::read("== =").0.len(), 2);
        assert_eq!(
            ["1", "x y", ""].map(|it| Message::pair("a", it)),
            ["a=1", r#"a="x y""#, r#"a="""#]
        );
    }
}
