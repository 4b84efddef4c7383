//! Starting this executable again as a worker, and the two ends of the pipe between them.

use super::pipe::Pipe;
use super::win32::{check, event, own};
use super::{BorrowedHandle, Handle, job, traps};
use crate::os::{ExitCause, Ready};
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    DUPLICATE_SAME_ACCESS, DuplicateHandle, STATUS_ACCESS_VIOLATION, STATUS_CANCELLED,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_STACK_BUFFER_OVERRUN,
};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{
    CheckRemoteDebuggerPresent, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
};
use windows_sys::Win32::System::Threading::{
    DETACHED_PROCESS, GetCurrentProcess, SetEvent, TerminateProcess, WaitForMultipleObjects,
};

/// A worker's end of a two-way stream of bytes to the host.
pub type Socket = File;

const SOCKET_BYTES: u32 = 1 << 20;
const OUTPUT_BYTES: u32 = 64 << 10;
/// The numbers that a worker knows its handles by, with zeros after the last.
type Passed = [usize; 3];

/// A child process. Dropping it kills it.
pub struct Worker {
    child: Child,
    /// Requests and replies.
    pub socket: Pipe,
    /// Whatever it prints.
    pub output: Pipe,
    interrupt: Handle,
    /// The kernel closes it when the host dies, and that kills the worker.
    _job: Handle,
}

impl Worker {
    /// Starts a worker that inherits nothing. It dies with the host.
    pub fn spawn(role: &str) -> io::Result<Self> {
        let (socket, their_socket) = Pipe::pair(SOCKET_BYTES)?;
        let (output, their_output) = Pipe::pair(OUTPUT_BYTES)?;
        let interrupt = event()?;
        let child = Command::new(std::env::current_exe()?)
            .arg(role)
            .env_clear()
            // Some of the system's own libraries do not load without it.
            .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
            // With no console it opens no window, and Ctrl-C reaches the host alone.
            .creation_flags(DETACHED_PROCESS)
            .stdin(their_socket)
            .stdout(their_output.try_clone()?)
            .stderr(their_output)
            .spawn()?;
        // Until it hears from the host it only waits, and ends if the pipe does.
        let mut limits = job::Limits::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let mut worker = Self {
            _job: job::enclose(child.as_raw_handle(), &limits)?,
            child,
            socket,
            output,
            interrupt: interrupt.try_clone()?,
        };
        worker.pass(&[interrupt.as_handle()])?;
        Ok(worker)
    }

    /// Hands over what [`receive_handles`] waits for.
    pub fn pass(&mut self, handles: &[BorrowedHandle]) -> io::Result<()> {
        let mut passed = Passed::default();
        for (number, handle) in passed.iter_mut().zip(handles) {
            let mut theirs = null_mut();
            // SAFETY: both handles are open, and `theirs` is a valid place to write.
            check(unsafe {
                DuplicateHandle(
                    GetCurrentProcess(),
                    handle.as_raw_handle(),
                    self.child.as_raw_handle(),
                    &mut theirs,
                    0,
                    0,
                    DUPLICATE_SAME_ACCESS,
                )
            })?;
            *number = theirs.addr();
        }
        // The pipe has room for these, so the last write has ended.
        match self.offer(bytemuck::bytes_of(&passed))? {
            0 => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(()),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Only trusted code can start a thread here, so none is counted or frozen.
    pub fn watch(&self, _freezable: bool) {}

    pub fn set_busy(&self, _busy: bool) {}

    /// Writes as much as the socket has room for, and returns how much that was.
    pub fn offer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.offer(bytes)
    }

    /// Waits for up to `timeout` for something to read, or for room on the socket if `sending`.
    pub fn wait(&mut self, timeout: Duration, sending: bool, watch_output: bool) -> Ready {
        let ready = self.ready(sending, watch_output);
        if ready.socket || ready.output {
            return ready;
        }
        let socket = if sending {
            self.socket.departure()
        } else {
            self.socket.arrival()
        };
        let events = [socket, self.output.arrival()];
        let count = 1 + u32::from(watch_output);
        // SAFETY: there are that many events, and they are open.
        unsafe { WaitForMultipleObjects(count, events.as_ptr(), 0, timeout.as_millis() as u32) };
        self.ready(sending, watch_output)
    }

    /// The output is looked at last, so that a reply never overtakes what was printed before it.
    fn ready(&mut self, sending: bool, watch_output: bool) -> Ready {
        Ready {
            socket: if sending {
                self.socket.can_write()
            } else {
                self.socket.can_read()
            },
            output: watch_output && self.output.can_read(),
        }
    }

    /// Makes it report where it is, and end. See [`traps`].
    pub fn interrupt(&self) {
        // SAFETY: the event is open.
        unsafe { SetEvent(self.interrupt.as_raw_handle()) };
    }

    /// Whether a debugger has attached to it.
    pub fn is_debugged(&self) -> bool {
        let mut present = 0;
        // SAFETY: the handle is open, and `present` is a valid place to write.
        unsafe { CheckRemoteDebuggerPresent(self.child.as_raw_handle(), &mut present) };
        present != 0
    }

    /// Kills it unless it is already ending, and says how it ended.
    pub fn end(&mut self) -> ExitCause {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(self.child.as_raw_handle(), STATUS_CANCELLED as u32) };
        let code = self.child.wait().ok().and_then(|status| status.code());
        match code.unwrap_or(STATUS_CANCELLED) {
            // What Rust's `abort` raises.
            STATUS_STACK_BUFFER_OVERRUN => ExitCause::Aborted,
            STATUS_ACCESS_VIOLATION => ExitCause::Killed("an access violation".into()),
            STATUS_ILLEGAL_INSTRUCTION => ExitCause::Killed("an illegal instruction".into()),
            STATUS_CANCELLED => {
                ExitCause::Killed("the system, or by closing its pipe to the host".into())
            }
            code @ 0.. => ExitCause::Exited(code),
            status => ExitCause::Killed(format!("exception {status:#010X}")),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}

/// The first thing that a worker does: takes its socket.
pub fn join_host() -> io::Result<Socket> {
    let socket = File::from(io::stdin().as_handle().try_clone_to_owned()?);
    // SAFETY: these only set numbers. A game then reads nothing, and a crash opens no dialog.
    unsafe {
        SetStdHandle(STD_INPUT_HANDLE, null_mut());
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    }
    receive_handles(&socket)?
        .into_iter()
        .for_each(traps::set_interrupt);
    Ok(socket)
}

/// Waits for [`Worker::pass`].
pub fn receive_handles(mut socket: &Socket) -> io::Result<Vec<Handle>> {
    let mut passed = Passed::default();
    socket.read_exact(bytemuck::bytes_of_mut(&mut passed))?;
    let numbers = passed.into_iter().take_while(|&number| number != 0);
    // SAFETY: the host has just made each for this process.
    numbers
        .map(|number| unsafe { own(std::ptr::without_provenance_mut(number)) })
        .collect()
}
