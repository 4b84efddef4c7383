//! What the kernel says of a process, and what it can do for a worker.

use crate::os::Handle;
use rustix::fs::Mode;
use rustix::shm::{self, OFlags};
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsRawFd;
use std::os::unix::process::parent_id;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// From `<sys/proc_info.h>`.
const PROC_FLAG_TRACED: u32 = 2;
/// How often a worker looks whether the host is still there.
const HOST_POLL: Duration = Duration::from_millis(250);

fn info(pid: u32) -> Option<libc::proc_taskallinfo> {
    let mut info = MaybeUninit::uninit();
    let size = size_of_val(&info) as i32;
    // SAFETY: it writes at most `size` bytes, and returns how many.
    unsafe {
        let place = (&raw mut info).cast();
        let written = libc::proc_pidinfo(pid as i32, libc::PROC_PIDTASKALLINFO, 0, place, size);
        (written == size).then(|| info.assume_init())
    }
}

/// The processor time that all threads of a process have used. Zero if it is gone.
pub fn processor_time(pid: u32) -> Duration {
    // The kernel counts in ticks, which are nanoseconds only on Intel.
    let ticks = info(pid).map_or(0, |all| {
        all.ptinfo.pti_total_user + all.ptinfo.pti_total_system
    });
    let mut tick = mach2::mach_time::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: `tick` is a valid place to write.
    unsafe { mach2::mach_time::mach_timebase_info(&mut tick) };
    Duration::from_nanos(ticks) * tick.numer / tick.denom
}

pub(in crate::os) fn threads(pid: u32) -> Option<u64> {
    info(pid)?.ptinfo.pti_threadnum.try_into().ok()
}

pub(in crate::os) fn is_debugged(pid: u32) -> bool {
    info(pid).is_some_and(|all| all.pbsd.pbi_flags & PROC_FLAG_TRACED != 0)
}

/// That goes by how the host is signed.
pub fn allow_debugger() {}

pub(in crate::os) fn executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Ties this process's life to the host's. One that is frozen is ended by the kernel's `SIGHUP`, as its
/// group is orphaned.
pub(in crate::os) fn become_worker() -> io::Result<()> {
    let host = parent_id();
    std::thread::Builder::new().spawn(move || {
        while parent_id() == host {
            std::thread::sleep(HOST_POLL);
        }
        crate::os::traps::leave()
    })?;
    Ok(())
}

/// Its size can be set only once.
pub(in crate::os) fn shared_memory(bytes: usize) -> io::Result<Handle> {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let number = MADE.fetch_add(1, Ordering::Relaxed);
    // A name may have 31 bytes.
    let name = format!("/jamjack-{:x}-{number:x}", std::process::id());
    let flags = OFlags::CREATE | OFlags::EXCL | OFlags::RDWR;
    let memory = shm::open(&name, flags, Mode::RUSR | Mode::WUSR)?;
    shm::unlink(&name)?;
    rustix::fs::ftruncate(&memory, bytes as u64)?;
    Ok(memory)
}

/// Hands a file to the drive, without waiting for the drive to write it.
pub(in crate::os) fn start_writing(file: &File) {
    // SAFETY: it takes no pointer. It is only a hint, so a failure does not matter.
    unsafe { libc::fsync(file.as_raw_fd()) };
}
