//! The neural evaluation (NNUE).

mod accumulators;
mod cache;
pub(crate) mod chances;
mod drawn;
mod features;
mod pawn_pairs;

use std::sync::{Arc, LazyLock};

use plywood_core::InputError;

pub(crate) use accumulators::Accumulators;
#[cfg(feature = "train")]
pub(crate) use accumulators::differences;
pub(crate) use cache::Cache;
pub(crate) use drawn::share_of_lead;
pub(crate) use features::{SHAPE, View, output_bucket};
#[cfg(feature = "train")]
pub(crate) use pawn_pairs::Pawns;

/// Hidden units for each side's view.
pub(crate) const WIDTH: usize = 512;

/// Centipawns for an output of 1, at which the odds of scoring are `e` to 1.
pub(crate) const CENTIPAWNS_PER_OUTPUT: i32 = 200;

/// The value of a win that endgame tables promise: above any evaluation, and below any mate.
pub(crate) const TABLE_WIN: i32 = 20_000;

pub(crate) type Network = plywood_nn::Network<WIDTH>;

/// The network inside the binary.
pub(crate) fn built_in() -> Arc<Network> {
    static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
        let file = plywood_core::built_in!("chess.nnue" from env!("BUILT_IN_NETWORK"));
        Arc::new(decode(&file.bytes()).expect("the built-in network has the engine's shape"))
    });
    Arc::clone(&NETWORK)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Network, InputError> {
    Network::from_bytes(bytes, SHAPE)
}
