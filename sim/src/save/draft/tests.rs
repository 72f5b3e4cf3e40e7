use rustix::io::Errno;

use super::*;

#[test]
fn a_file_that_cannot_sync_is_no_failure_but_a_lost_write_is() {
    let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
    assert!(pipe.sync_all().is_err());
    sync(&pipe).unwrap();
    assert!(is_unsupported(&Errno::NOTSUP.into()));
    for lost in [Errno::IO, Errno::NOSPC, Errno::DQUOT] {
        assert!(!is_unsupported(&lost.into()), "{lost}");
    }
}

#[test]
fn only_the_drafts_of_dead_runs_are_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let [live, mut dead, kept] = [(); 3].map(|()| Draft::in_folder(folder.path()).unwrap());
    let dead_path = dead.path.take().unwrap();
    drop(dead);
    let kept = kept.keep_beside(&folder.path().join("no/such/folder"));
    clear_stale(folder.path());
    assert!(live.path.as_ref().unwrap().exists() && kept.exists() && !dead_path.exists());
}
