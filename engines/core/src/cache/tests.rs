use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;

#[derive(Default)]
struct Counting {
    version: u32,
    builds: AtomicUsize,
}

impl Recipe for Counting {
    fn spec(&self) -> Spec {
        Spec::new("test-counting", "counts", self.version, 200)
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        self.builds.fetch_add(1, Relaxed);
        bytes.copy_from_slice(&contents());
        work.advance(1.0)
    }
}

fn contents() -> Vec<u8> {
    (0..200).collect()
}

fn load(cache: &Cache, recipe: &Counting) -> Vec<u8> {
    cache.load(recipe, &Signals::new()).unwrap().to_vec()
}

#[test]
fn runs_at_once_share_one_build_and_leave_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, recipe) = (Cache::at(folder.path()), Counting::default());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(load(&cache, &recipe), contents()));
        }
    });
    assert_eq!(recipe.builds.load(Relaxed), 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(cache.delete(&recipe.spec()).unwrap());
    assert!(!cache.delete(&recipe.spec()).unwrap());
}

#[test]
fn a_change_to_any_byte_or_to_the_length_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, recipe) = (Cache::at(folder.path()), Counting::default());
    load(&cache, &recipe);
    let path = cache.path(&recipe.spec()).unwrap();
    let sound = fs::read(&path).unwrap();
    let flipped = (0..sound.len()).map(|index| {
        let mut bytes = sound.clone();
        bytes[index] ^= 4;
        bytes
    });
    let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
    for bytes in flipped.chain(cut).chain([sound.repeat(2)]) {
        fs::write(&path, bytes).unwrap();
        assert!(cache.open(&recipe.spec(), Check::Contents).is_err());
    }
    assert_eq!(load(&cache, &recipe), contents());
    assert_eq!(fs::read(&path).unwrap(), sound);
}

#[test]
fn another_version_is_stale_and_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    load(&cache, &Counting::default());
    let newer = Counting { version: 1, ..Counting::default() };
    assert_eq!(cache.open(&newer.spec(), Check::Header).unwrap_err(), Fault::Stale);
    load(&cache, &newer);
    assert_eq!(*cache.open(&newer.spec(), Check::Contents).unwrap(), contents());
}

#[test]
fn a_folder_that_cannot_be_made_leaves_the_table_in_memory() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (cache, recipe) = (Cache::at(file.path().join("below")), Counting::default());
    assert_eq!(load(&cache, &recipe), contents());
    assert!(cache.build(&recipe, &Signals::new()).is_err());
}

#[test]
fn a_cache_in_memory_builds_once_or_is_handed_its_files() {
    let (cache, recipe) = (Cache::in_memory(), Counting::default());
    assert_eq!(cache.open(&recipe.spec(), Check::Header).unwrap_err(), Fault::Missing);
    assert_eq!([load(&cache, &recipe), load(&cache.clone(), &recipe)], [contents(), contents()]);
    assert_eq!(recipe.builds.load(Relaxed), 1);

    let folder = tempfile::tempdir().unwrap();
    load(&Cache::at(folder.path()), &recipe);
    let file = fs::read(folder.path().join("test-counting.table")).unwrap();
    assert_eq!(load(&Cache::of_files([(recipe.spec(), &file[..])]).unwrap(), &recipe), contents());
    assert_eq!(recipe.builds.load(Relaxed), 2);
    assert!(Cache::of_files([(recipe.spec(), &file[..99])]).is_err());
}

#[test]
fn an_interrupted_build_leaves_nothing() {
    let (folder, signals) = (tempfile::tempdir().unwrap(), Signals::new());
    signals.stop();
    let error = Cache::at(folder.path()).load(&Counting::default(), &signals).unwrap_err();
    assert!(error.to_string().contains("interrupted"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
