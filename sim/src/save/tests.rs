use std::fs;

use super::draft::back_up;
use super::file::{self, Existing, NewFile};

#[test]
fn a_file_that_cannot_take_its_name_is_kept_and_named_and_the_others_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    // A folder stands in for a mounted file, since no file can be renamed onto either.
    fs::create_dir(path("table")).unwrap();
    let files = |names: [&str; 2]| {
        names.map(|name| NewFile::with_bytes(path(name), Existing::BackUp, b"work")).into()
    };
    let error = file::save(files(["table", "other"]), &mut drop).unwrap_err();
    assert!(error.message().ends_with("table.new"), "{error}");
    file::save(files(["other", "later"]), &mut drop).unwrap();
    for name in ["table.new", "other"] {
        assert_eq!(fs::read(path(name)).unwrap(), b"work");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn a_long_file_that_differs_only_at_its_end_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut notes) = (folder.path().join("table"), Vec::new());
    for last in [0, 0, 1] {
        let bytes = [vec![7; 200_000], vec![last]].concat();
        let table = NewFile::with_bytes(path.clone(), Existing::BackUp, &bytes);
        file::save(vec![table], &mut |note| notes.push(note)).unwrap();
    }
    assert_eq!(notes.len(), 1);
    assert_eq!(back_up(&path, b"old").unwrap(), folder.path().join("table.backup-2"));
    assert_eq!(fs::read(&path).unwrap().last(), Some(&1));
}
