//! Starting this executable again as a worker, and the two ends of the socket between them.

use super::monitor;
use crate::os::{ExitCause, Ready, process};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, Signal};
use std::io::{self, ErrorKind, IoSlice, IoSliceMut, PipeReader, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;

/// A file or memory that one process can pass to another.
pub type Handle = OwnedFd;
pub type BorrowedHandle<'a> = BorrowedFd<'a>;
/// A two-way stream of bytes between the host and a worker.
pub type Socket = UnixStream;

const MAX_HANDLES: usize = 3;
/// macOS would give a socket 8 KB. A system that allows less than this gives its most.
const SOCKET_BYTES: usize = 1 << 20;

/// A child process. Dropping it kills it.
pub struct Worker {
    child: Child,
    /// Requests and replies. This end never blocks.
    pub socket: Socket,
    /// Whatever it prints.
    pub output: PipeReader,
}

impl Worker {
    /// Starts a worker that inherits nothing. It dies with the host, and on Linux with the calling thread.
    pub fn spawn(role: &str) -> io::Result<Self> {
        let (socket, their_socket) = UnixStream::pair()?;
        socket.set_nonblocking(true)?;
        for end in [&socket, &their_socket] {
            _ = rustix::net::sockopt::set_socket_send_buffer_size(end, SOCKET_BYTES);
        }
        let (output, their_output) = io::pipe()?;
        let child = Command::new(process::executable()?)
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
    pub fn pass(&mut self, handles: &[BorrowedFd]) -> io::Result<()> {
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
    pub fn offer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.socket.write(bytes) {
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                Ok(0)
            }
            sent => sent,
        }
    }

    /// Waits for up to `timeout` for something to read, or for room on the socket if `sending`.
    pub fn wait(&mut self, timeout: Duration, sending: bool, watch_output: bool) -> Ready {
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
        process::is_debugged(self.id())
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
    process::become_worker()?;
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
