//! Messages between the host and its workers: a little-endian `u32` length, then that much postcard.

use postcard::de_flavors::{Flavor, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, Read, Write};

const PREFIX: usize = size_of::<u32>();
/// A buffer that grew past this for one message is given back afterwards.
const KEPT_BYTES: usize = 1 << 20;

/// How large a message may be.
#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: usize,
    /// How many of those may be other than the contents of strings and byte buffers. One such byte can
    /// be a whole element of a list, which takes dozens of times that once it is decoded.
    pub structure: usize,
}

impl Limits {
    /// For what the host sends.
    pub const NONE: Self = Self {
        bytes: usize::MAX,
        structure: usize::MAX,
    };
}

/// The bytes of one message.
pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(512);
    bytes.extend([0; PREFIX]);
    let mut bytes = postcard::to_io(message, bytes).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - PREFIX).map_err(io::Error::other)?;
    bytes[..PREFIX].copy_from_slice(&length.to_le_bytes());
    Ok(bytes)
}

/// Writes one message, waiting for as long as that takes.
pub fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    socket.write_all(&encode(message)?)
}

/// Bytes that have arrived and do not yet make a message.
pub struct Inbox {
    buffer: Vec<u8>,
    filled: usize,
    limits: Limits,
}

impl Inbox {
    pub fn new(limits: Limits) -> Self {
        Self {
            buffer: Vec::new(),
            filled: 0,
            limits,
        }
    }

    fn claimed_length(&self) -> Option<usize> {
        self.buffer[..self.filled]
            .first_chunk()
            .map(|&length| u32::from_le_bytes(length) as usize)
    }

    /// Reads once, after [`take`](Self::take) has found nothing. Room grows with what arrives, not with
    /// what a length claims.
    pub fn fill(&mut self, mut socket: impl Read) -> io::Result<()> {
        if self.filled == self.buffer.len() {
            let whole = PREFIX + self.claimed_length().unwrap_or(0);
            self.buffer
                .resize((self.filled * 2).min(whole).max(self.filled + 4096), 0);
        }
        match socket.read(&mut self.buffer[self.filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => self.filled += count,
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                ) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The next message, if all of it has arrived.
    pub fn take<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
        let Limits {
            bytes: limit,
            structure,
        } = self.limits;
        let Some(length) = self.claimed_length() else {
            return Ok(None);
        };
        if length > limit {
            return Err(invalid(format!(
                "a message of {length} bytes is over the limit of {limit}"
            )));
        }
        let Some(bytes) = self.buffer[PREFIX..self.filled].get(..length) else {
            return Ok(None);
        };
        let rationed = Budgeted {
            bytes: Slice::new(bytes),
            left: structure,
        };
        let message = T::deserialize(&mut postcard::Deserializer::from_flavor(rationed))
            .map_err(|_| invalid("a message is malformed, or has too many parts".into()))?;
        self.buffer.copy_within(PREFIX + length..self.filled, 0);
        self.filled -= PREFIX + length;
        if self.filled == 0 && self.buffer.len() > KEPT_BYTES {
            self.buffer = Vec::new();
        }
        Ok(Some(message))
    }

    /// Waits for the next message.
    pub fn receive<T: DeserializeOwned>(&mut self, mut socket: impl Read) -> io::Result<T> {
        loop {
            match self.take()? {
                Some(message) => return Ok(message),
                None => self.fill(&mut socket)?,
            }
        }
    }
}

/// Input that ends once [`Limits::structure`] is spent. postcard takes numbers, tags and lengths a byte at
/// a time, and contents in one piece.
struct Budgeted<'a> {
    bytes: Slice<'a>,
    left: usize,
}

impl<'a> Flavor<'a> for Budgeted<'a> {
    type Remainder = &'a [u8];
    type Source = &'a [u8];

    fn pop(&mut self) -> postcard::Result<u8> {
        self.left = self
            .left
            .checked_sub(1)
            .ok_or(postcard::Error::DeserializeUnexpectedEnd)?;
        self.bytes.pop()
    }

    fn size_hint(&self) -> Option<usize> {
        self.bytes.size_hint()
    }

    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'a [u8]> {
        self.bytes.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'a [u8]> {
        self.bytes.finalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(strings: &[String]) -> io::Result<Vec<String>> {
        Inbox::new(Limits {
            bytes: 100_000,
            structure: 100,
        })
        .receive(&encode(&strings)?[..])
    }

    #[test]
    fn contents_and_parts_are_limited_apart() {
        let large = vec!["x".repeat(9000); 10];
        assert_eq!(through(&large).unwrap(), large);
        let refusal = |strings: &[String]| through(strings).unwrap_err().to_string();
        assert!(refusal(&vec![String::new(); 101]).contains("too many parts"));
        assert!(refusal(&["x".repeat(100_000)]).contains("over the limit"));
    }
}
