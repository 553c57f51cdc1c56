//! A program together with all that it starts, so that they can be ended as one.

use std::{
    io,
    process::{Child, Command, ExitStatus},
};

pub use system::end_all_on_interrupt;

pub struct Family {
    pub parent: Child,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { parent: system::spawn(command)? })
    }

    pub fn end(&mut self) -> io::Result<ExitStatus> {
        system::end_group_of(&self.parent);
        self.parent.kill()?;
        self.parent.wait()
    }
}

/// Each family is a process group.
#[cfg(unix)]
mod system {
    use std::{
        io::{self, IsTerminal},
        os::unix::process::CommandExt,
        process::{Child, Command},
        sync::{Mutex, MutexGuard},
        thread,
    };

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

    fn groups() -> MutexGuard<'static, Vec<Pid>> {
        GROUPS.lock().expect("a panic ends the program")
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let mut groups = groups();
        let parent = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&parent));
        Ok(parent)
    }

    /// Only once, since another program may later be given the same number.
    pub fn end_group_of(parent: &Child) {
        for group in groups().extract_if(.., |group| *group == Pid::from_child(parent)) {
            let _already_gone = kill_process_group(group, Signal::KILL);
        }
    }

    /// Ctrl-C reaches only Hearth's own group, so Hearth passes it on.
    pub fn end_all_on_interrupt() -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
        // A run under `nohup` has no terminal, and must outlive a hang-up.
        if io::stderr().is_terminal() {
            signals.add_signal(SIGHUP)?;
        }
        thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // Held to the end, so that no agent starts, and none that ends here is recorded as having failed.
            let groups = groups();
            for group in groups.iter() {
                let _already_gone = kill_process_group(*group, Signal::KILL);
            }
            let _never_returns = emulate_default_handler(signal);
        });
        Ok(())
    }
}

/// With no process groups, only the parent is ended.
#[cfg(not(unix))]
mod system {
    use std::{
        io,
        process::{Child, Command},
    };

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn end_group_of(_parent: &Child) {}

    pub fn end_all_on_interrupt() -> io::Result<()> {
        Ok(())
    }
}
