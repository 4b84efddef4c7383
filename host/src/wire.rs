//! Messages between the host and its workers: a little-endian `u32` length, then that much postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Read, Write};

/// The largest message: a long recording, with room to spare.
pub const MAX_MESSAGE: usize = 256 << 20;
const PREFIX: usize = size_of::<u32>();
/// A buffer that grew past this for one message is given back afterwards.
const KEPT_BYTES: usize = 1 << 20;

/// Writes one message.
pub fn send(mut line: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(512);
    bytes.extend([0; PREFIX]);
    let mut bytes = postcard::to_io(message, bytes).map_err(io::Error::other)?;
    let length = bytes.len() - PREFIX;
    if length > MAX_MESSAGE {
        return Err(too_long(length));
    }
    bytes[..PREFIX].copy_from_slice(&(length as u32).to_le_bytes());
    line.write_all(&bytes)
}

fn too_long(length: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("a message of {length} bytes is over the limit of {MAX_MESSAGE}"),
    )
}

/// Bytes that have arrived and do not yet make a message.
#[derive(Default)]
pub struct Inbox {
    buffer: Vec<u8>,
    filled: usize,
}

impl Inbox {
    /// Reads once. Room grows with what arrives, not with what a length claims.
    pub fn fill(&mut self, mut line: impl Read) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            self.buffer.resize((self.filled * 2).max(4096), 0);
        }
        match line.read(&mut self.buffer[self.filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The next message, if all of it has arrived.
    pub fn take<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let Some((length, rest)) = self.buffer[..self.filled].split_first_chunk() else { return Ok(None) };
        let length = u32::from_le_bytes(*length) as usize;
        if length > MAX_MESSAGE {
            return Err(too_long(length));
        }
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        let message =
            postcard::from_bytes(bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))?;
        self.buffer.copy_within(PREFIX + length..self.filled, 0);
        self.filled -= PREFIX + length;
        if self.filled == 0 && self.buffer.len() > KEPT_BYTES {
            self.buffer = Vec::new();
        }
        Ok(Some(message))
    }

    /// Waits for the next message.
    pub fn receive<T: DeserializeOwned>(&mut self, mut line: impl Read) -> io::Result<T> {
        loop {
            match self.take()? {
                Some(message) => return Ok(message),
                None => self.fill(&mut line)?,
            }
        }
    }
}
