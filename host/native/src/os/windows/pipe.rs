//! A pipe whose host's end never blocks, and can be waited for along with another.

use super::Handle;
use super::win32::{check, event, own, wide};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::ptr::{null, null_mut};
use windows_sys::Win32::Foundation::{ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, HANDLE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::core::BOOL;

/// A read or a write. While it is under way the kernel has the buffer and the `OVERLAPPED`.
struct Transfer {
    overlapped: Box<OVERLAPPED>,
    done: Handle,
    buffer: Vec<u8>,
    is_under_way: bool,
}

// SAFETY: the only pointer is the event's handle, which any thread may use.
unsafe impl Send for Transfer {}

impl Transfer {
    fn new() -> io::Result<Self> {
        let done = event()?;
        Ok(Self {
            overlapped: Box::new(OVERLAPPED {
                hEvent: done.as_raw_handle(),
                ..OVERLAPPED::default()
            }),
            done,
            buffer: Vec::new(),
            is_under_way: false,
        })
    }

    /// Takes what `ReadFile` or `WriteFile` returned.
    fn started(&mut self, result: BOOL) -> io::Result<()> {
        match check(result) {
            Err(error) if error.raw_os_error() != Some(ERROR_IO_PENDING as i32) => {
                return Err(error);
            }
            _ => self.is_under_way = true,
        }
        Ok(())
    }

    /// How many bytes it moved, once it has ended.
    fn poll(&mut self, pipe: &Handle, wait: bool) -> io::Result<Option<usize>> {
        let mut count = 0;
        // SAFETY: the transfer was started on this pipe.
        let result = check(unsafe {
            GetOverlappedResult(
                pipe.as_raw_handle(),
                &*self.overlapped,
                &mut count,
                wait.into(),
            )
        });
        self.is_under_way = matches!(&result, Err(error) if error.raw_os_error() == Some(ERROR_IO_INCOMPLETE as i32));
        if self.is_under_way {
            return Ok(None);
        }
        result.map(|()| Some(count as usize))
    }
}

pub struct Pipe {
    handle: Handle,
    reading: Transfer,
    /// The part of the read's buffer that has arrived and has not been taken.
    unread: std::ops::Range<usize>,
    is_closed: bool,
    writing: Transfer,
}

impl Pipe {
    /// The host's end and the worker's, of a pipe that holds this much each way.
    pub fn pair(bytes: u32) -> io::Result<(Self, File)> {
        let random = RandomState::new().hash_one(());
        let name = format!(r"\\.\pipe\jamjack-{}-{random:016x}", std::process::id());
        let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        // SAFETY: the name has its terminator.
        let handle = unsafe {
            own(CreateNamedPipeW(
                wide(&name).as_ptr(),
                access,
                PIPE_REJECT_REMOTE_CLIENTS,
                1,
                bytes,
                bytes,
                0,
                null(),
            ))?
        };
        // There is one instance, so this fails if anything else has connected first.
        let theirs = File::options().read(true).write(true).open(name)?;
        let mut reading = Transfer::new()?;
        reading.buffer = vec![0; bytes as usize];
        let ours = Self {
            handle,
            reading,
            unread: 0..0,
            is_closed: false,
            writing: Transfer::new()?,
        };
        Ok((ours, theirs))
    }

    /// Whether a read would give bytes or the end. If not, [`arrival`](Self::arrival) is set once it would.
    pub fn can_read(&mut self) -> bool {
        if self.unread.is_empty() && !self.is_closed {
            match self.receive() {
                Ok(count) => self.unread = 0..count.unwrap_or(0),
                Err(_) => self.is_closed = true,
            }
        }
        self.is_closed || !self.unread.is_empty()
    }

    fn receive(&mut self) -> io::Result<Option<usize>> {
        let reading = &mut self.reading;
        if !reading.is_under_way {
            // SAFETY: neither the buffer nor the `OVERLAPPED` is touched or freed until the read has ended.
            let result = unsafe {
                ReadFile(
                    self.handle.as_raw_handle(),
                    reading.buffer.as_mut_ptr(),
                    reading.buffer.len() as u32,
                    null_mut(),
                    &mut *reading.overlapped,
                )
            };
            reading.started(result)?;
        }
        reading.poll(&self.handle, false)
    }

    pub fn arrival(&self) -> HANDLE {
        self.reading.done.as_raw_handle()
    }

    /// Whether an offer would be taken or fail. If not, [`departure`](Self::departure) is set once it would.
    pub fn can_write(&mut self) -> bool {
        if self.writing.is_under_way {
            _ = self.writing.poll(&self.handle, false);
        }
        !self.writing.is_under_way
    }

    pub fn departure(&self) -> HANDLE {
        self.writing.done.as_raw_handle()
    }

    /// Takes all of `bytes`, or none while the last are still on their way, and returns how many.
    pub fn offer(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.can_write() {
            return Ok(0);
        }
        let length = u32::try_from(bytes.len()).map_err(io::Error::other)?;
        let writing = &mut self.writing;
        writing.buffer = bytes.into();
        // SAFETY: as for a read.
        let result = unsafe {
            WriteFile(
                self.handle.as_raw_handle(),
                writing.buffer.as_ptr(),
                length,
                null_mut(),
                &mut *writing.overlapped,
            )
        };
        writing.started(result).map(|()| bytes.len())
    }
}

impl Read for Pipe {
    /// Takes all that has arrived, as far as there is room.
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < into.len() && self.can_read() && !self.is_closed {
            let count = (&self.reading.buffer[self.unread.clone()]).read(&mut into[filled..])?;
            self.unread.start += count;
            filled += count;
        }
        if filled == 0 && !self.is_closed {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(filled)
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and null means all of its transfers.
        unsafe { CancelIoEx(self.handle.as_raw_handle(), null()) };
        for transfer in [&mut self.reading, &mut self.writing] {
            if transfer.is_under_way {
                _ = transfer.poll(&self.handle, true);
            }
        }
    }
}
