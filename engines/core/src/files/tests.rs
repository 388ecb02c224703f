use std::fs::{self, File};

use super::*;

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = folder.read_dir().unwrap().map(name).collect();
    names.sort();
    names
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_private_file_stays_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real", &link).unwrap();
    Output::claim(&link, false).unwrap().write(|out| out.write_all(b"old")).unwrap();
    assert!(link.is_symlink() && text(&real) == "old");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && text(&real) == "new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_failed_write_keeps_the_old_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    fs::write(&path, "old").unwrap();
    let failed = write_atomically(&path, |out| {
        out.write_all(b"half")?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failed.unwrap_err().to_string().starts_with("cannot write"));
    assert_eq!((text(&path), names(folder.path())), ("old".into(), vec!["a".into()]));
}

#[test]
fn only_what_a_killed_writer_of_the_same_path_left_is_swept_up() {
    let folder = tempfile::tempdir().unwrap();
    let [_, in_use, _] = [".a.unfinished-1", ".a.unfinished-2", ".b.unfinished-1"]
        .map(|name| File::create(folder.path().join(name)).unwrap());
    in_use.lock().unwrap();
    Output::claim(&folder.path().join("a"), false).unwrap();
    assert_eq!(names(folder.path()), [".a.unfinished-2", ".b.unfinished-1"]);
}

#[test]
fn a_file_that_appears_during_the_work_stays_and_so_does_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    let output = Output::claim(&path, false).unwrap();
    for kept in ["a.new-1.pgn", "a.new-2.pgn"] {
        let refused = output.write(|out| fs::write(&path, "theirs").and(out.write_all(b"ours")));
        assert!(matches!(refused, Err(Error::Input(cause)) if cause.to_string().contains(kept)));
        assert_eq!([text(&path), text(folder.path().join(kept))], ["theirs", "ours"]);
    }
    assert!(matches!(Output::claim(&path, false), Err(Error::Input(_))));
    Output::claim(&path, true).unwrap().write(|out| out.write_all(b"forced")).unwrap();
    assert_eq!(text(&path), "forced");
}

#[test]
fn a_file_has_one_holder_through_all_its_versions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let mut held = Held::create(&path, "1").unwrap();
    assert!(Held::create(&path, "other").is_err() && Held::take(&path).unwrap().is_none());
    held.rewrite("2").unwrap();
    assert!(held.is_in_place() && Held::take(&path).unwrap().is_none());
    drop(held);
    let held = Held::take(&path).unwrap().unwrap();
    assert_eq!((text(&path), names(folder.path())), ("2".into(), vec!["a".into()]));
    write_atomically(&path, |out| out.write_all(b"3")).unwrap();
    assert!(!held.is_in_place());
}
