//! Starts a shell command on Windows, and ends it with every process that it started.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{ChildStdin, ChildStdout, Stdio};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// A shell with piped input and output, in a job object of its own. Dropping it ends the whole tree.
pub struct ProcessTree {
    pub shell: Box<dyn ChildWrapper>,
}

impl ProcessTree {
    pub fn start(command: &str) -> io::Result<Self> {
        let mut shell = CommandWrap::with_new("cmd", |shell| {
            // `cmd` does not understand the escapes that `arg` adds. With `/S` it takes off the outer quotes and no others.
            shell.raw_arg(format!("/S /C \"{command}\"")).stdin(Stdio::piped()).stdout(Stdio::piped());
        });
        Ok(Self { shell: shell.wrap(JobObject).spawn()? })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.shell.stdin().take().zip(self.shell.stdout().take())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.shell.start_kill();
    }
}

/// Does nothing: Windows sends Ctrl-C to every process of the console, including the bots.
pub fn end_all_on_a_signal() -> io::Result<()> {
    Ok(())
}
