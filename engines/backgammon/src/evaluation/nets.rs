//! The three networks, and their file.

use std::sync::{Arc, LazyLock};

use plywood_core::InputError;
use plywood_nn::dense::{Inputs, Network};

use super::inputs;
use crate::rules::board::Board;

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Contact,
    Race,
    /// A rough and fast look at contact positions, which spares the contact network the bad plays.
    Screen,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Contact, Self::Race, Self::Screen];

    pub fn hidden_layers(self) -> &'static [usize] {
        match self {
            Self::Contact => &[256, 64, 32],
            Self::Race => &[64, 32],
            Self::Screen => &[64, 16],
        }
    }

    #[inline(always)]
    pub fn inputs(self, board: &Board) -> Inputs {
        match self {
            Self::Contact => inputs::contact(board),
            Self::Race => inputs::race(board),
            Self::Screen => inputs::checkers(board),
        }
    }
}

/// A network for each role, in the order of [`Role::ALL`].
#[derive(Clone, Debug, PartialEq)]
pub struct Nets(pub [Network; 3]);

impl Nets {
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Nets>> = LazyLock::new(|| {
            let nets = Nets::from_bytes(&plywood_core::built_in!("backgammon.nets").bytes());
            Arc::new(nets.expect("the embedded networks fit"))
        });
        EMBEDDED.clone()
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, InputError> {
        let [contact, race, screen] =
            Role::ALL.map(|role| Network::read(&mut bytes, role.hidden_layers()));
        let nets = Self([contact?, race?, screen?]);
        if bytes.is_empty() {
            Ok(nets)
        } else {
            Err(InputError::new("other data follows the networks"))
        }
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.iter().for_each(|network| network.write(&mut bytes));
        bytes
    }
}
