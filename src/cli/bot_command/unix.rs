//! Starts a shell command on Unix, and ends it with every process that it started.

use std::collections::BTreeSet;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use nix::sys::signal::Signal::{SIGKILL, SIGSTOP};
use nix::sys::signal::{kill, killpg};
use nix::unistd::Pid;

/// A shell with piped input and output, in a process group of its own. Dropping it ends the whole tree.
pub struct ProcessTree {
    pub shell: Child,
}

impl ProcessTree {
    pub fn start(command: &str) -> io::Result<Self> {
        let mut running = running();
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let shell = shell.spawn()?;
        running.insert(shell.id());
        Ok(Self { shell })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.shell.stdin.take().zip(self.shell.stdout.take())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        end_tree(self.shell.id());
        let _ = self.shell.kill();
        let _ = self.shell.wait();
        running().remove(&self.shell.id());
    }
}

/// The process ids of the shells that have been started and not yet ended.
fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills a shell's process group, and any descendants that have left the group, such as through `timeout` or `setsid`.
fn end_tree(shell: u32) {
    let group = Pid::from_raw(shell as i32);
    // Stop the group first, so that no process exits and orphans its children while the tree is being listed.
    if killpg(group, SIGSTOP).is_ok() {
        for process in tree_of(group.as_raw()) {
            let _ = kill(Pid::from_raw(process), SIGKILL);
        }
        let _ = killpg(group, SIGKILL);
    }
}

/// The members of a process group, their descendants, and the members of any group that those lead.
fn tree_of(group: i32) -> BTreeSet<i32> {
    let listing = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="]).output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    let numbers: Vec<i32> =
        String::from_utf8_lossy(&listing).split_whitespace().flat_map(str::parse).collect();
    let (mut tree, mut unvisited) = (BTreeSet::new(), vec![group]);
    while let Some(known) = unvisited.pop() {
        for &[process, parent, group] in numbers.as_chunks().0 {
            if (parent == known || group == known) && tree.insert(process) {
                unvisited.push(process);
            }
        }
    }
    tree
}

/// Starts a thread that kills the bots when a signal ends this program. Ctrl-C does not reach their process groups.
pub fn end_all_on_a_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let running = running();
            running.iter().copied().for_each(end_tree);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
