//! The words and numbers of a net's file. Lists of numbers are text, or `@BIN@` and little-endian floats.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use flate2::read::GzDecoder;
use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_nn::conv::Id;

const GZIP: &[u8] = b"\x1f\x8b";
const BINARY: &[u8] = b"@BIN@";
const MOST_BYTES: u64 = 1 << 30;
const LONGEST_WORD: usize = 200;

/// Nets are published in gzip, which some browsers take off.
pub fn unpacked(file: &[u8]) -> Result<Cow<'_, [u8]>, InputError> {
    if !file.starts_with(GZIP) {
        return Ok(file.into());
    }
    let mut bytes = Vec::new();
    match GzDecoder::new(file).take(MOST_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > MOST_BYTES => {
            Err(InputError::new("it unpacks to more than 1 GiB"))
        }
        Ok(_) => Ok(bytes.into()),
        Err(cause) => Err(InputError::new(format!("it is cut short or damaged: {cause}"))),
    }
}

#[derive(Clone)]
#[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only training writes a net"))]
enum Piece {
    Word(String),
    Numbers(Vec<f32>),
    /// Those of a layer, which training may have changed.
    Weights(Id),
}

/// All that a file has said, so that it can be written again.
#[derive(Clone, Default)]
pub struct Script(Vec<Piece>);

#[cfg(feature = "train")]
impl Script {
    pub fn write(&self, network: &plywood_nn::conv::Network) -> Vec<u8> {
        let binary = |numbers: Vec<f32>| {
            [BINARY, &Vec::from_iter(numbers.into_iter().flat_map(f32::to_le_bytes))].concat()
        };
        let line = |piece: &Piece| match piece {
            Piece::Word(word) => word.clone().into_bytes(),
            Piece::Numbers(numbers) => binary(numbers.clone()),
            Piece::Weights(layer) => binary(network.weights(*layer).collect()),
        };
        let text: Vec<u8> =
            self.0.iter().flat_map(|piece| line(piece).into_iter().chain(*b"\n")).collect();
        let (mut packer, mut file) =
            (flate2::read::GzEncoder::new(&text[..], Default::default()), Vec::new());
        packer.read_to_end(&mut file).expect("memory can be read");
        file
    }
}

/// A list of numbers, and its place in the script.
pub struct List {
    pub numbers: Vec<f32>,
    place: usize,
}

pub struct Reader<'a> {
    rest: &'a [u8],
    pub script: Script,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, script: Script::default() }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.trim_ascii().is_empty()
    }

    fn take_word(&mut self) -> Result<&'a str, InputError> {
        let rest = self.rest.trim_ascii_start();
        let word;
        (word, self.rest) = rest.split_at(
            rest.iter().take(LONGEST_WORD).take_while(|byte| byte.is_ascii_graphic()).count(),
        );
        let fault =
            if rest.is_empty() { "it is cut short" } else { "it has data where a word belongs" };
        str::from_utf8(word)
            .ok()
            .filter(|word| !word.is_empty())
            .ok_or_else(|| InputError::new(fault))
    }

    pub fn word(&mut self) -> Result<&'a str, InputError> {
        self.take_word().inspect(|word| self.script.0.push(Piece::Word((*word).to_owned())))
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, InputError> {
        parse(self.word()?)
    }

    pub fn list(&mut self, count: usize) -> Result<List, InputError> {
        let numbers: Vec<f32> = match self.rest.trim_ascii_start().strip_prefix(BINARY) {
            Some(rest) => {
                let split = rest.split_at_checked(count.saturating_mul(size_of::<f32>()));
                let bytes;
                (bytes, self.rest) = split.ok_or_else(|| InputError::new("it is cut short"))?;
                bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
            }
            None => (0..count).map(|_| parse(self.take_word()?)).collect::<Result<_, _>>()?,
        };
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(InputError::new("a weight is not a number"));
        }
        self.script.0.push(Piece::Numbers(numbers.clone()));
        Ok(List { numbers, place: self.script.0.len() - 1 })
    }

    /// Notes that a list has become the weights of a layer.
    pub fn hand_over(&mut self, list: &List, layer: Id) -> Id {
        self.script.0[list.place] = Piece::Weights(layer);
        layer
    }
}

fn parse<T: FromStr>(word: &str) -> Result<T, InputError> {
    word.parse()
        .map_err(|_| InputError::new(format!("it has {} where a number belongs", quoted(word))))
}
