//! The file of fitted weights: a [container](Layout) whose header is a line that names the game.
//!
//! Version 1 has the tables alone. Version 2 has the net's shape in its header, and its rows after them.

use plywood_core::InputError;
use plywood_core::weights::Layout;

use super::net::WIDTH;
use super::terms::Shape;

/// The units of a weight in a hundredth of a man.
pub(super) const PER_HUNDREDTH: i32 = 8;

/// All that training makes. The net may be empty, and for the plain count the tables too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    pub(super) tables: Vec<i16>,
    pub(super) net: Vec<i16>,
}

fn with_layout<T>(game: &str, shape: Shape, has_net: bool, job: impl FnOnce(Layout<'_>) -> T) -> T {
    let name = format!("what `plywood train {game}` makes");
    let mark = format!("plywood weights {} {game}\n", 1 + u8::from(has_net));
    let sizes =
        [shape.tables, shape.squares, shape.hints, shape.heads, WIDTH].map(|size| size as u32);
    let (sizes, rows) = if has_net { (&sizes[..], shape.rows()) } else { (&[][..], 0) };
    let count = shape.tables + rows * WIDTH;
    job(Layout { name: &name, mark: mark.as_bytes(), shape: sizes, count })
}

impl Weights {
    #[cfg(any(test, feature = "train"))]
    pub(super) fn encode(&self, game: &str, shape: Shape) -> Vec<u8> {
        let all = self.tables.iter().chain(&self.net).copied();
        with_layout(game, shape, !self.net.is_empty(), |layout| layout.write(all))
    }

    pub(super) fn decode(file: &[u8], game: &str, shape: Shape) -> Result<Self, InputError> {
        let has_net = file.starts_with(b"plywood weights 2 ");
        let all = with_layout(game, shape, has_net, |layout| layout.read(file))?;
        let numbers = |part: &[[u8; 2]]| part.iter().copied().map(i16::from_le_bytes).collect();
        Ok(Self { tables: numbers(&all[..shape.tables]), net: numbers(&all[shape.tables..]) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_file_of_the_same_game_is_read() {
        let shape = Shape { tables: 4, squares: 0, hints: 1, heads: 1 };
        for net in [Vec::new(), (0..3 * WIDTH as i16).collect()] {
            let weights = Weights { tables: vec![i16::MIN, -1, 0, 300], net };
            let mut file = weights.encode("mills", shape);
            assert_eq!(Weights::decode(&file, "mills", shape).unwrap(), weights);
            let fault = |file: &[u8], game, tables| {
                Weights::decode(file, game, Shape { tables, ..shape }).unwrap_err().to_string()
            };
            assert!(fault(&file, "tafl", 4).contains("train tafl"));
            assert!(fault(&file, "mills", 5).contains("another variant"));
            assert!(
                (0..file.len()).all(|end| Weights::decode(&file[..end], "mills", shape).is_err())
            );
            *file.iter_mut().nth_back(6).unwrap() ^= 1;
            assert!(fault(&file, "mills", 4).contains("damaged"));
        }
    }
}
