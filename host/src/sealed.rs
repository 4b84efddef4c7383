//! The envelope of the host's binary files: eight bytes that name the kind of file, a version byte, the
//! XXH3-64 of the body in little-endian order, and the body.

use xxhash_rust::xxh3::xxh3_64;

const VERSION: u8 = 1;

pub enum Broken {
    Newer,
    Damaged,
}

pub fn seal(kind: &[u8; 8], body: &[u8]) -> Vec<u8> {
    [&kind[..], &[VERSION], &xxh3_64(body).to_le_bytes(), body].concat()
}

/// The body.
pub fn open<'a>(kind: &[u8; 8], file: &'a [u8]) -> Result<&'a [u8], Broken> {
    match file
        .strip_prefix(kind)
        .and_then(<[u8]>::split_first_chunk::<9>)
    {
        Some(([VERSION, hash @ ..], body)) if u64::from_le_bytes(*hash) == xxh3_64(body) => {
            Ok(body)
        }
        Some(([version, ..], _)) if *version > VERSION => Err(Broken::Newer),
        _ => Err(Broken::Damaged),
    }
}
