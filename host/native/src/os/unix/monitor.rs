//! One thread that counts each worker's threads, and freezes a worker that has nothing to do.
//!
//! The kernel has no limit on the threads of one process, and a game that is paused must not compute.

use crate::os::{MAX_THREADS, process};
use parking_lot::{Condvar, Mutex};
use rustix::process::{Pid, Signal, kill_process};
use std::sync::Once;
use std::time::Duration;

const ROUND: Duration = Duration::from_millis(50);
/// A worker is frozen once it has been idle for this many rounds, which it never is between two frames.
const IDLE_ROUNDS: u32 = 3;

struct Monitored {
    pid: Pid,
    /// A debugger would report each freezing, so a runner that one may attach to is only counted.
    freezable: bool,
    /// `None` while the host is waiting for it.
    idle_rounds: Option<u32>,
    overgrown: bool,
}

impl Monitored {
    fn is_resting(&self) -> bool {
        self.idle_rounds == Some(IDLE_ROUNDS)
    }

    fn inspect(&mut self) {
        let threads = process::threads(self.pid.as_raw_pid() as u32);
        if threads.is_some_and(|threads| threads > MAX_THREADS) {
            self.overgrown = true;
            _ = kill_process(self.pid, Signal::KILL);
        }
        self.idle_rounds = self.idle_rounds.map(|rounds| rounds + 1);
        if self.is_resting() && self.freezable {
            _ = kill_process(self.pid, Signal::STOP);
        }
    }
}

static WARDS: Mutex<Vec<Monitored>> = Mutex::new(Vec::new());
static STIRRED: Condvar = Condvar::new();

fn make_rounds() {
    loop {
        STIRRED.wait_while(&mut WARDS.lock(), |monitored| {
            monitored.iter().all(Monitored::is_resting)
        });
        std::thread::sleep(ROUND);
        WARDS
            .lock()
            .iter_mut()
            .filter(|entry| !entry.is_resting())
            .for_each(Monitored::inspect);
    }
}

/// Starts watching a child.
pub fn admit(pid: Pid, freezable: bool) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        _ = std::thread::Builder::new()
            .name("monitor".into())
            .spawn(make_rounds)
    });
    WARDS.lock().push(Monitored {
        pid,
        freezable,
        idle_rounds: None,
        overgrown: false,
    });
    STIRRED.notify_one();
}

/// Says whether the host is waiting for a child, and thaws one that it is.
pub fn set_busy(pid: Pid, busy: bool) {
    let mut monitored = WARDS.lock();
    let Some(entry) = monitored.iter_mut().find(|entry| entry.pid == pid) else {
        return;
    };
    if entry.is_resting() {
        if entry.freezable {
            _ = kill_process(pid, Signal::CONT);
        }
        STIRRED.notify_one();
    }
    entry.idle_rounds = (!busy).then_some(0);
}

/// Call before a child is reaped, after which its number can be another's. Returns whether it was killed
/// for having too many threads.
pub fn release(pid: Pid) -> bool {
    WARDS
        .lock()
        .extract_if(.., |entry| entry.pid == pid)
        .any(|entry| entry.overgrown)
}
