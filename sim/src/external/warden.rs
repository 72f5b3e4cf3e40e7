//! Ends a bot's processes when `sim` ends, however it ends.
//!
//! A killed program runs no clean-up, but its pipes are closed. So each bot joins the process
//! group of a *warden*: a shell with a fixed script, which waits for the end of a pipe from `sim`
//! and then kills the group. The group also keeps the terminal's Ctrl-C away from the bot.

use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(not(unix))]
pub(super) use elsewhere::Warden;
#[cfg(unix)]
pub(super) use unix::Warden;

/// How `child` ended, if it does by `deadline`.
pub(super) fn wait_until(child: &mut Child, deadline: Instant) -> Option<ExitStatus> {
    loop {
        match child.try_wait() {
            Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            status => return status.ok().flatten(),
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};

    use super::wait_until;

    /// The warden is told the bot's id too, since some launchers start a group of their own.
    const SCRIPT: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read bot; read end; \
                          for target in ${bot:+-$bot $bot} 0; do kill -s KILL -- $target; done";

    pub(in crate::external) struct Warden(Child);

    impl Warden {
        pub(in crate::external) fn new() -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT, "sim-warden"]).env_clear().process_group(0);
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            shell.spawn().map(Self)
        }

        /// Starts a bot, which is in the warden's group before it runs any code of its own.
        pub(in crate::external) fn spawn(&mut self, bot: &mut Command) -> io::Result<Child> {
            let child = bot.process_group(self.0.id().cast_signed()).spawn()?;
            if let Some(pipe) = &mut self.0.stdin {
                _ = writeln!(pipe, "{}", child.id());
            }
            Ok(child)
        }

        /// Kills the bot and all that it started.
        pub(in crate::external) fn kill_all(&mut self) {
            if self.0.stdin.take().is_some() {
                wait_until(&mut self.0, Instant::now() + Duration::from_secs(1));
            }
        }
    }

    impl Drop for Warden {
        fn drop(&mut self) {
            self.kill_all();
        }
    }
}

/// Without process groups, a bot whose `sim` was killed is only left the end of its input.
#[cfg(not(unix))]
mod elsewhere {
    use std::io;
    use std::process::{Child, Command};

    pub(in crate::external) struct Warden;

    impl Warden {
        pub(in crate::external) fn new() -> io::Result<Self> {
            Ok(Self)
        }

        pub(in crate::external) fn spawn(&mut self, bot: &mut Command) -> io::Result<Child> {
            bot.spawn()
        }

        pub(in crate::external) fn kill_all(&mut self) {}
    }
}
