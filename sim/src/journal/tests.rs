use std::fs;
use std::io::ErrorKind;

use super::locked_file::{LockedFile, draft_path, open_locked};

#[test]
fn the_file_is_taken_before_during_and_after_a_replacement() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state");
    let refusal = || LockedFile::open(&path).err().map(|error| error.kind());
    let mut file = LockedFile::open(&path).unwrap();
    assert_eq!(refusal(), Some(ErrorKind::WouldBlock));
    file.replace(b"new").unwrap();
    assert_eq!(refusal(), Some(ErrorKind::WouldBlock));

    let draft = open_locked(&draft_path(&path)).unwrap();
    drop(file);
    assert_eq!(refusal(), Some(ErrorKind::WouldBlock));
    drop(draft);
    assert_eq!((refusal(), fs::read(&path).unwrap()), (None, b"new".into()));
}
