//! Ends a bot's processes when `sim` ends, however it ends.
//!
//! A killed program runs no clean-up, but its pipes are closed. So each bot joins the process
//! group of a *warden*: a shell with a fixed script, which waits for the end of a pipe from `sim`
//! and then kills the group. The group also keeps the terminal's Ctrl-C away from the bot.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// The warden is told the bot's id too, since some launchers start a group of their own.
const SCRIPT: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read bot; read end; \
                      for target in ${bot:+-$bot $bot} 0; do kill -s KILL -- $target; done";

/// A system without process groups has no warden. There a bot sees only the end of its input.
pub(super) struct Warden(Option<Child>);

impl Warden {
    pub(super) fn new() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "sim-warden"]).env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        cfg!(unix).then(|| spawn_in_group(&mut shell, 0)).transpose().map(Self)
    }

    /// Starts a bot, which is in the warden's group before it runs any code of its own.
    pub(super) fn spawn(&mut self, bot: &mut Command) -> io::Result<Child> {
        let child = spawn_in_group(bot, self.0.as_ref().map_or(0, Child::id))?;
        if let Some(pipe) = self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            _ = writeln!(pipe, "{}", child.id());
        }
        Ok(child)
    }

    /// Kills the bot and all that it started.
    pub(super) fn kill_all(&mut self) {
        if let Some(mut shell) = self.0.take() {
            shell.stdin = None;
            wait_until(&mut shell, Instant::now() + Duration::from_secs(1));
        }
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        self.kill_all();
    }
}

/// The group 0 stands for a new one.
fn spawn_in_group(command: &mut Command, _group: u32) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, _group.cast_signed());
    command.spawn()
}

/// How `child` ended, if it does by `deadline`.
pub(super) fn wait_until(child: &mut Child, deadline: Instant) -> Option<ExitStatus> {
    loop {
        match child.try_wait() {
            Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            status => return status.ok().flatten(),
        }
    }
}
