use super::*;

#[test]
fn the_limit_of_a_job_binds_its_steps() {
    let mount = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("slurm/job_7/memory.max", "4000\n"),
        ("slurm/job_7/memory.stat", "anon 300\nfile 2000\nshmem 1000\nanon_thp 0\n"),
        ("slurm/job_7/step_0/memory.max", "max\n"),
        ("memory/memory.limit_in_bytes", "9000\n"),
        ("memory/job_8/memory.limit_in_bytes", "2000\n"),
        ("memory/job_8/memory.stat", "rss 1\ntotal_rss 500\ntotal_shmem 100\n"),
    ] {
        let path = mount.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let free = |groups| free_in_groups(groups, mount.path());
    assert_eq!(free("0::/slurm/job_7/step_0\n"), Some(2700));
    assert_eq!(free("5:cpu:/\n4:memory:/job_8/step_0\n0::/\n"), Some(1400));
    assert_eq!(free("4:memory:/docker/seen-from-outside\n"), Some(9000));
    assert_eq!(free("0::/user\n"), None);
}
