//! Made-up files, and the published ones with and without damage.

use std::fs;
use std::path::{Path, PathBuf};

use plywood_core::Game;
use plywood_core::random::generator;
use rand::Rng;

use super::*;
use crate::Chess;

fn published() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/syzygy");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn sealed(mut contents: Vec<u8>) -> Vec<u8> {
    contents.extend(checksum::of(&contents));
    contents
}

/// A `KQvK.rtbw` in which White always wins, padded to `size` bytes and a checksum.
fn made_up(size: usize) -> Vec<u8> {
    let mut contents = Kind::Results.mark().to_vec();
    contents.extend([0x31, 0, 0x66, 0x55, 0xEE, 0, 0x80, 4, 0x80, 0]);
    contents.resize(size, 0);
    sealed(contents)
}

fn open(folder: &Path) -> Tablebases {
    Tablebases::open(folder.to_str().unwrap(), &Cache::at(folder.join("cache"))).unwrap()
}

fn result(tables: &Tablebases, fen: &str, waits: bool) -> Result<Wdl, Miss> {
    let position = Chess::default().read_position(fen, &mut Vec::new()).unwrap();
    Probe { tables, waits: &|| waits }.result(&position)
}

const QUEEN: &str = "8/8/8/3k4/8/8/8/Q3K3 w - -";

/// The sums come from the CityHash that the tables' generator uses.
#[test]
fn the_checksum_is_the_generators_at_every_length() {
    for (size, expected) in [
        (64, "266cbd6ebb02799720648342e2f1710c"),
        (256, "f7b0ce9f3073a674ed243b556ae8592e"),
        (4160, "37747024eda5bb0f5c464e1b4d7b00b5"),
        ((1 << 24) + 128, "8492a5c1d0248babe1ab3bf6987eb1bd"),
    ] {
        let contents: Vec<_> = (0..size).map(|at: u32| (at % 251) as u8).collect();
        assert_eq!(format!("{:032x}", u128::from_be_bytes(checksum::of(&contents))), expected);
    }
}

#[test]
fn every_flipped_byte_and_a_wrong_name_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("KQvK.rtbw");
    fs::write(&path, made_up(64)).unwrap();
    let tables = open(folder.path());
    assert_eq!(result(&tables, QUEEN, true), Ok(Wdl::Win));
    assert_eq!(result(&tables, "8/8/8/3K4/8/8/8/q3k3 w - -", true), Ok(Wdl::Loss));
    assert_eq!(result(&tables, "8/8/8/3k4/3Q4/8/8/4K3 b - -", true), Ok(Wdl::Draw));
    assert_eq!(result(&tables, &QUEEN.replace('Q', "R"), true), Err(Miss::Absent));
    fs::copy(&path, folder.path().join("KRvK.rtbw")).unwrap();
    assert_eq!(result(&open(folder.path()), &QUEEN.replace('Q', "R"), true), Err(Miss::Damaged));
    for at in 0..80 {
        let mut bytes = made_up(64);
        bytes[at] ^= 1;
        fs::write(&path, bytes).unwrap();
        let tables = open(folder.path());
        assert!(result(&tables, QUEEN, true).is_err());
        let fault = tables.troubles().1.or(tables.damaged.first().cloned()).unwrap();
        assert!(fault.to_string().contains("KQvK.rtbw is damaged"), "{fault}");
    }
}

#[test]
fn a_large_file_is_checked_once_and_again_after_a_change() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut bytes) = (folder.path().join("KQvK.rtbw"), made_up(5 << 20));
    fs::write(&path, &bytes).unwrap();
    assert_eq!(result(&open(folder.path()), QUEEN, true), Ok(Wdl::Win));
    assert_eq!(result(&open(folder.path()), QUEEN, false), Ok(Wdl::Win));
    bytes[3 << 20] = 1;
    fs::write(folder.path().join("new"), &bytes).unwrap();
    fs::rename(folder.path().join("new"), &path).unwrap();
    let tables = open(folder.path());
    assert!(result(&tables, QUEEN, false).is_err());
    assert_eq!(result(&tables, QUEEN, true), Err(Miss::Damaged));
}

#[test]
#[ignore = "reads ../shared/data/syzygy"]
fn no_bytes_make_a_lookup_panic_or_hang() {
    let (mut rng, mut refused, mut read) = (generator(1, 0), 0, 0);
    for path in published() {
        let (whole, name) = (fs::read(&path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        assert!(checksum::matches(&whole), "{name}");
        for _ in 0..200 {
            let mut bytes = whole.clone();
            let reach = whole.len().min(1 << rng.random_range(4..20));
            let at = rng.random_range(0..reach);
            match rng.random_range(0..8) {
                0 => bytes.truncate(at),
                1 => bytes[at..reach].fill(0),
                2 => rng.fill(&mut bytes[at..reach]),
                _ => bytes[at] = rng.random(),
            }
            match unchecked::look_up_in(name, bytes, rng.random()) {
                Some(found) => read += found,
                None => refused += 1,
            }
        }
    }
    assert!(refused > 1000 && read > 100_000, "{refused} {read}");
}
