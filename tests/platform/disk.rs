//! Writing a file whole or not at all.

use std::path::Path;
use std::{fs, io};

use lastknown::internals::platform::disk::{Disk, is_in_use, target_of, while_busy, write_in_steps};
use lastknown::internals::storage::{Backend, LockMode};

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Disk.write(&path.into(), bytes)
}

#[test]
fn a_rename_is_tried_again_while_access_is_denied_and_not_for_ever() {
    let tries_made = |failures: usize, kind: io::ErrorKind| {
        let mut tries = 0;
        let result = while_busy(|| {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(kind.into()) }
        });
        (tries, result.is_ok())
    };
    assert_eq!(tries_made(3, io::ErrorKind::PermissionDenied), (4, true));
    assert_eq!(tries_made(99, io::ErrorKind::PermissionDenied), (21, false));
    assert_eq!(tries_made(3, io::ErrorKind::NotFound), (1, false));
}

#[test]
fn a_new_file_has_the_same_mode_as_any_other_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, other] = ["ours", "other"].map(|name| folder.path().join(name));
    write(&ours, b"game").unwrap();
    fs::write(&other, b"game").unwrap();
    assert_eq!(ours.metadata().unwrap().permissions(), other.metadata().unwrap().permissions());
}

#[test]
fn a_write_that_fails_at_any_step_leaves_the_earlier_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    write(&path, b"earlier").unwrap();
    let mut failures = 0;
    loop {
        let mut steps = 0..failures;
        let mut may_go_on = || steps.next().map(drop).ok_or(io::ErrorKind::StorageFull.into());
        match write_in_steps(&path, b"later", &mut may_go_on) {
            Ok(()) => break,
            Err(error) => assert_eq!(error.kind(), io::ErrorKind::StorageFull),
        }
        assert_eq!(fs::read(&path).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        failures += 1;
    }
    assert_eq!((failures, fs::read(&path).unwrap()), (5, b"later".to_vec()));
}

#[cfg(unix)]
#[test]
fn a_sync_that_is_unsupported_is_no_failure_but_one_that_fails_is() {
    use nix::errno::Errno::{self, EINVAL, EIO, ENOSPC, ENOSYS, ENOTTY};
    const SYNC: u32 = 4;
    let folder = tempfile::tempdir().unwrap();
    let is_written = |errno: Errno| {
        let (path, mut step) = (folder.path().join(format!("{errno:?}")), 0);
        let result = write_in_steps(&path, b"game", &mut || {
            step += 1;
            if step == SYNC { Err(errno.into()) } else { Ok(()) }
        });
        assert_eq!(result.is_ok(), fs::read(&path).is_ok_and(|bytes| bytes == b"game"));
        result.is_ok()
    };
    assert_eq!([Errno::ENOTSUP, ENOTTY, ENOSYS, EINVAL].map(is_written), [true; 4]);
    assert_eq!([EIO, ENOSPC].map(is_written), [false; 2]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_to_a_file_or_to_where_one_will_be_and_to_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("deep")).unwrap();
    for (link, to) in [("a", "deep/b"), ("deep/b", "../new"), ("circle", "circle"), ("folder", "deep")] {
        std::os::unix::fs::symlink(to, path(link)).unwrap();
    }
    write(&path("a"), b"game").unwrap();
    assert!(path("a").is_symlink() && path("deep/b").is_symlink());
    assert_eq!(fs::read(path("new")).unwrap(), b"game");
    assert_eq!([target_of(&path("circle")), target_of(&path("folder"))], [path("circle"), path("folder")]);

    let _lock = Disk.lock(&path("a").as_path().into(), LockMode::Try).unwrap();
    assert!(is_in_use(&path("new")));
}
