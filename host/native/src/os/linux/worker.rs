//! Starting this executable again as a worker, and the two ends of the socket between them.

use super::monitor;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, Signal};
use std::io::{self, IoSlice, IoSliceMut, PipeReader};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;

/// A file or memory that one process can pass to another.
pub type Handle = OwnedFd;
/// A two-way stream of bytes between the host and a worker.
pub type Socket = UnixStream;

unsafe extern "C" {
    static environ: *const *mut libc::c_char;
}

const MAX_HANDLES: usize = 3;

/// A child process. Dropping it kills it.
pub struct Worker {
    child: Child,
    /// Requests and replies.
    pub socket: Socket,
    /// Whatever it prints.
    pub output: PipeReader,
}

/// Which of a worker's streams can be used without waiting.
#[derive(Default)]
pub struct Ready {
    pub socket: bool,
    pub output: bool,
}

/// How a worker ended.
#[derive(Debug, PartialEq)]
pub enum ExitCause {
    Exited(i32),
    Aborted,
    /// It had more than [`MAX_THREADS`](super::MAX_THREADS).
    Overgrown,
    /// By what, in words.
    Killed(String),
}

impl Worker {
    /// Starts a worker that inherits nothing. It dies with the thread that calls this.
    pub fn spawn(role: &str) -> io::Result<Self> {
        let (socket, their_socket) = UnixStream::pair()?;
        let (output, their_output) = io::pipe()?;
        // This path still works after the executable has been replaced on disk.
        let child = Command::new("/proc/self/exe")
            .arg0("jamjack")
            .arg(role)
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| name == "LD_LIBRARY_PATH"))
            // In a group of its own, Ctrl-C reaches the host alone and does not look like a crash.
            .process_group(0)
            .stdin(OwnedFd::from(their_socket))
            .stdout(their_output.try_clone()?)
            .stderr(their_output)
            .spawn()?;
        Ok(Self {
            child,
            socket,
            output,
        })
    }

    /// Hands over what [`receive_handles`] waits for.
    pub fn pass(&self, handles: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_HANDLES))];
        let mut passed = SendAncillaryBuffer::new(&mut space);
        passed.push(SendAncillaryMessage::ScmRights(handles));
        sendmsg(
            &self.socket,
            &[IoSlice::new(&[0])],
            &mut passed,
            SendFlags::empty(),
        )?;
        Ok(())
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Caps its threads. If it is `freezable`, it is also frozen whenever it is not busy.
    pub fn watch(&self, freezable: bool) {
        monitor::admit(self.pid(), freezable);
    }

    /// Says whether the host is waiting for it.
    pub fn set_busy(&self, busy: bool) {
        monitor::set_busy(self.pid(), busy);
    }

    /// Writes as much as the socket has room for, and returns how much that was.
    pub fn offer(&self, bytes: &[u8]) -> io::Result<usize> {
        match rustix::net::send(
            &self.socket,
            bytes,
            SendFlags::DONTWAIT | SendFlags::NOSIGNAL,
        ) {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            sent => Ok(sent?),
        }
    }

    /// Waits for up to `timeout` for something to read, or for room on the socket if `sending`.
    pub fn wait(&self, timeout: Duration, sending: bool, watch_output: bool) -> Ready {
        let wanted = if sending {
            PollFlags::OUT
        } else {
            PollFlags::IN
        };
        let mut streams = [
            PollFd::new(&self.socket, wanted),
            PollFd::new(&self.output, PollFlags::IN),
        ];
        let timeout = Timespec::try_from(timeout).ok();
        match poll(
            &mut streams[..1 + usize::from(watch_output)],
            timeout.as_ref(),
        ) {
            Ok(_) => Ready {
                socket: !streams[0].revents().is_empty(),
                output: !streams[1].revents().is_empty(),
            },
            Err(_) => Ready::default(),
        }
    }

    /// Makes it report where it is, and end. See [`traps`](super::traps).
    pub fn interrupt(&self) {
        _ = rustix::process::kill_process(self.pid(), Signal::QUIT);
    }

    /// Whether a debugger has attached to it.
    pub fn is_debugged(&self) -> bool {
        super::clocks::status_field(self.id(), "TracerPid").is_some_and(|tracer| tracer != 0)
    }

    /// Kills it unless it is already ending, and says how it ended.
    pub fn end(&mut self) -> ExitCause {
        let overgrown = monitor::release(self.pid());
        _ = self.child.kill();
        let status = self.child.wait().ok();
        match (
            status.and_then(|status| status.code()),
            status.and_then(|status| status.signal()),
        ) {
            _ if overgrown => ExitCause::Overgrown,
            (Some(code), _) => ExitCause::Exited(code),
            (_, Some(libc::SIGABRT)) => ExitCause::Aborted,
            (_, Some(libc::SIGSEGV)) => ExitCause::Killed("a segmentation fault".into()),
            (_, Some(libc::SIGBUS)) => ExitCause::Killed("a bus error".into()),
            (_, Some(libc::SIGILL)) => ExitCause::Killed("an illegal instruction".into()),
            (_, Some(libc::SIGKILL)) => {
                ExitCause::Killed("the system, or by closing its socket to the host".into())
            }
            (_, signal) => ExitCause::Killed(format!("signal {}", signal.unwrap_or_default())),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}

/// The first thing that a worker does: takes its socket, and lets go of all else it inherited.
pub fn join_host() -> io::Result<Socket> {
    // Had the host died before this, the socket would be at its end, which stops a worker too.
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
    let socket = Socket::from(io::stdin().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(std::fs::File::open("/dev/null")?)?;
    Ok(socket)
}

/// Waits for [`Worker::pass`].
pub fn receive_handles(socket: &Socket) -> io::Result<Vec<Handle>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_HANDLES))];
    let mut passed = RecvAncillaryBuffer::new(&mut space);
    recvmsg(
        socket,
        &mut [IoSliceMut::new(&mut [0])],
        &mut passed,
        RecvFlags::empty(),
    )?;
    let handles = passed.drain().filter_map(|message| match message {
        RecvAncillaryMessage::ScmRights(handles) => Some(handles),
        _ => None,
    });
    Ok(handles.flatten().collect())
}
