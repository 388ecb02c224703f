use std::io::Read;

use plywood_core::Game;
use plywood_go::{Judge, Net};

use crate::{after, small};

const BUILT_IN: &[u8] = include_bytes!("../../net.bin.gz");

fn unpacked() -> Vec<u8> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(BUILT_IN).read_to_end(&mut bytes).unwrap();
    bytes
}

fn replaced(old: &str, new: &[u8]) -> Vec<u8> {
    let mut bytes = unpacked();
    let at = bytes.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
    bytes.splice(at..at + old.len(), new.iter().copied());
    bytes
}

#[test]
fn a_net_that_a_browser_has_unpacked_is_the_same_net() {
    let position = after(small().start(), "E5 C4 D3").unwrap();
    let [own, other] = [Net::built_in(), Net::from_bytes(&unpacked()).unwrap().into()];
    assert_eq!(
        Judge::new(own).opinion(&position, 3).priors,
        Judge::new(other).opinion(&position, 3).priors
    );
}

#[test]
fn a_net_that_cannot_run_is_refused_with_the_reason() {
    let mut flipped = BUILT_IN.to_vec();
    flipped[BUILT_IN.len() / 2] ^= 1;
    for (file, reason) in [
        (replaced("\n8\n", b"\n5\n"), "the net 'plywood' is of KataGo's version 5; only 8 to 16"),
        (replaced("\n8\n", b"\n17\n"), "version 17"),
        (replaced("\n22\n", b"\n21\n"), "its inputs"),
        (replaced("gpool_block", b"transformer_ffn_block"), "'transformer_ffn_block' do not run"),
        (replaced("norm\n48", b"norm\n99999"), "4096 is the most"),
        (replaced("@BIN@", b"@BIN@\xff\xff\xff\xff"), "not a number"),
        ([unpacked(), b"more".to_vec()].concat(), "its outputs"),
        (unpacked()[..100_000].to_vec(), "cut short"),
        (BUILT_IN[..100_000].to_vec(), "cut short or damaged"),
        (flipped, "damaged"),
        (b"[package]\nname".to_vec(), "not a net"),
        (Vec::new(), "not a net"),
    ] {
        let error = Net::from_bytes(&file).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
