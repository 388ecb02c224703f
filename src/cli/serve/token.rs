//! The secret that begins each path of a server which others can reach.
//!
//! The page names everything relative to itself, so it carries the token without knowing of it.

use std::fmt;
use std::net::IpAddr;

use plywood_core::InputError;
use subtle::ConstantTimeEq;

const VARIABLE: &str = "PLYWOOD_TOKEN";
const LEAST_LENGTH: usize = 16;

pub struct Token(String);

impl Token {
    /// That of the environment; or else a new one, unless only this machine can reach `host`.
    pub fn for_host(host: IpAddr) -> anyhow::Result<Option<Self>> {
        match std::env::var_os(VARIABLE).filter(|chosen| !chosen.is_empty()) {
            Some(chosen) => Ok(Some(Self::chosen(&chosen.to_string_lossy())?)),
            None => Ok(Self::drawn_for(host)?),
        }
    }

    fn chosen(text: &str) -> Result<Self, InputError> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if text.len() < LEAST_LENGTH || !text.chars().all(is_plain) {
            let cause = format!("a token has at least {LEAST_LENGTH} letters, digits, - or _");
            return Err(InputError::new(cause).at(VARIABLE));
        }
        Ok(Self(text.to_owned()))
    }

    fn drawn_for(host: IpAddr) -> Result<Option<Self>, getrandom::Error> {
        let draw = || Ok(Self(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?)));
        (!host.is_loopback()).then(draw).transpose()
    }

    /// Whether `path` begins with the token.
    pub fn begins(&self, path: &str) -> bool {
        let given = path.strip_prefix('/').and_then(|rest| rest.get(..self.0.len()));
        given.is_some_and(|given| given.as_bytes().ct_eq(self.0.as_bytes()).into())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_host_but_loopback_gets_a_new_token() {
        let drawn =
            |host: &str| Token::drawn_for(host.parse().unwrap()).unwrap().map(|token| token.0);
        assert_eq!(["127.0.0.1", "127.0.0.2", "::1"].map(drawn), [None, None, None]);
        let [any, any_v6, one] = ["0.0.0.0", "::", "192.0.2.1"].map(|host| drawn(host).unwrap());
        assert!(any.len() == 32 && any != any_v6 && any != one);
    }
}
