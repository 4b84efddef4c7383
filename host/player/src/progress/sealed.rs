//! The envelope of the host's binary files: eight bytes that name the kind of file, a version byte, the
//! XXH3-64 of the body in little-endian order, and the body.

use xxhash_rust::xxh3::xxh3_64;

#[derive(Debug, thiserror::Error)]
pub enum Broken {
    #[error("written by a newer Jamjack")]
    Newer,
    #[error("damaged")]
    Damaged,
}

impl From<postcard::Error> for Broken {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

/// A kind of file.
pub struct Envelope {
    pub magic: &'static [u8; 8],
    /// The one that is written. Earlier ones are still opened.
    pub version: u8,
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        [
            &self.magic[..],
            &[self.version],
            &xxh3_64(body).to_le_bytes(),
            body,
        ]
        .concat()
    }

    /// The file's version, and its body.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<(u8, &'a [u8]), Broken> {
        let parts = file
            .strip_prefix(self.magic)
            .and_then(<[u8]>::split_first_chunk::<9>);
        let (&[version, hash @ ..], body) = parts.ok_or(Broken::Damaged)?;
        if version > self.version {
            Err(Broken::Newer)
        } else if version > 0 && u64::from_le_bytes(hash) == xxh3_64(body) {
            Ok((version, body))
        } else {
            Err(Broken::Damaged)
        }
    }
}
