//! What the kernel says of a process, and what it can do for a worker.

use crate::os::Handle;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, ftruncate, memfd_create};
use rustix::process::{PTracer, Signal};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::time::Duration;

unsafe extern "C" {
    static environ: *const *mut libc::c_char;
}

fn read(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: `time` is a valid place to write. A failure leaves it zero.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Time since the system started, comparable between processes.
pub fn monotonic() -> Duration {
    read(libc::CLOCK_MONOTONIC)
}

/// The processor time that all threads of a process have used. Zero if it is gone.
pub fn processor_time(pid: u32) -> Duration {
    let mut clock = 0;
    // SAFETY: `clock` is a valid place to write.
    match unsafe { libc::clock_getcpuclockid(pid as libc::pid_t, &mut clock) } {
        0 => read(clock),
        _ => Duration::ZERO,
    }
}

/// A number from `/proc/PID/status`, such as `VmHWM` (in kB), `Threads` or `TracerPid`.
pub fn status_field(pid: u32, field: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}

pub(in crate::os) fn threads(pid: u32) -> Option<u64> {
    status_field(pid, "Threads")
}

pub(in crate::os) fn is_debugged(pid: u32) -> bool {
    status_field(pid, "TracerPid").is_some_and(|tracer| tracer != 0)
}

/// Lets any of the user's processes attach a debugger, where the system allows only a parent to.
pub fn allow_debugger() {
    _ = rustix::process::set_ptracer(PTracer::Any);
}

/// This path still works after the executable has been replaced on disk.
pub(in crate::os) fn executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Ties this process's life to the host's, and lets go of all that it inherited.
pub(in crate::os) fn become_worker() -> io::Result<()> {
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::thread::set_name(c"jamjack-worker")?;
    // SAFETY: there is no other thread yet, and nothing owns a descriptor above standard error.
    unsafe {
        // Clearing only forgets the strings, which stay on the stack.
        let mut variable = environ;
        while !variable.is_null() && !(*variable).is_null() {
            (*variable).write_bytes(0, libc::strlen(*variable));
            variable = variable.add(1);
        }
        libc::clearenv();
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) != 0 {
            (3..libc::sysconf(libc::_SC_OPEN_MAX).min(1 << 16) as i32)
                .for_each(|stray| _ = libc::close(stray));
        }
    }
    Ok(())
}

/// Its size is sealed.
pub(in crate::os) fn shared_memory(bytes: usize) -> io::Result<Handle> {
    let file = memfd_create(
        "jamjack-draw",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?;
    ftruncate(&file, bytes as u64)?;
    fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
    Ok(file)
}

/// Has a file written to the disk, without waiting for that.
pub(in crate::os) fn start_writing(file: &File) {
    // SAFETY: it takes no pointer. It is only a hint, so a failure does not matter.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}
