//! Turning an audio file or a tracker module into a recording, and a long one a chunk at a time.
//!
//! A [`container`] lists a file's packets in an [`Index`], and believes no size or count that it can find out
//! for itself. A [`Reader`] then gives any of the frames, through a [`codec`].

mod bytes;
mod codec;
mod container;
mod downmix;
mod index;
mod mp3_loop;
mod part_reader;
mod reader;
mod refusal;

pub use container::{Lister, list_any, list_recording};

use crate::recording::{CHUNK_FRAMES, Channels, Recording};
use bytes::Bytes;
use index::Index;
use jamjack_assets::{AssetError, Folder};
use reader::Reader;
use refusal::Refusal;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

/// A recording of up to this many samples is decoded whole. It is 12 seconds of stereo at 44.1 kHz.
const MAX_WHOLE_SAMPLES: usize = 1 << 20;
const MAX_OPEN_FILES: usize = 16;

/// The files that are being streamed, the most recently read last.
#[derive(Default)]
struct OpenFiles(RefCell<Vec<(String, Reader)>>);

pub fn decode(folder: &Folder, file: &str, list: Lister) -> Result<Recording, AssetError> {
    let mut bytes = Bytes::open(folder, file)?;
    guarded(file, || {
        let index = Rc::new(container::index(file, &mut bytes, list)?);
        let mut layout = index.layout;
        let is_long = layout.frames * index.channels > MAX_WHOLE_SAMPLES;
        let kept = if is_long { CHUNK_FRAMES } else { layout.frames };
        let mut reader = Reader::new(bytes, Rc::clone(&index));
        let mut head = vec![Vec::new(); index.channels];
        for first in (0..kept).step_by(CHUNK_FRAMES) {
            let chunk = reader.read(first, CHUNK_FRAMES)?;
            for (samples, more) in head.iter_mut().zip(chunk) {
                samples.extend(more);
            }
        }
        if !is_long && reader.is_mostly_damaged() {
            return Err(Refusal::Damaged("most of it cannot be decoded"));
        }
        if index.parts.iter().all(|part| part.has_unknown_padding) {
            let found = mp3_loop::find(&mut reader, layout.frames)?;
            layout.loop_points = layout.loop_points.or(found);
        }
        Ok(Recording { layout, head })
    })
}

/// Reading on from the last chunk of the same file needs no seek.
pub fn decode_chunk(
    folder: &Folder,
    file: &str,
    chunk: usize,
    list: Lister,
) -> Result<Channels, AssetError> {
    let open_files = folder.cached("", || Ok(OpenFiles::default()))?;
    let mut readers = open_files.0.borrow_mut();
    let first = chunk.saturating_mul(CHUNK_FRAMES);
    let is_next = |(name, reader): &(String, Reader)| name == file && reader.position() == first;
    let mut reader = match readers.iter().position(is_next) {
        Some(place) => readers.remove(place).1,
        None => {
            let mut bytes = Bytes::open(folder, file)?;
            let index: Rc<Index> = folder.cached(file, || {
                guarded(file, || container::index(file, &mut bytes, list))
            })?;
            Reader::new(bytes, index)
        }
    };
    let channels = guarded(file, || reader.read(first, CHUNK_FRAMES))?;
    if readers.len() == MAX_OPEN_FILES {
        readers.remove(0);
    }
    readers.push((file.into(), reader));
    Ok(channels)
}

/// Another's decoder may panic on damaged data.
fn guarded<T>(file: &str, work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, AssetError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or(Err(Refusal::Damaged("its decoder gave up")))
        .map_err(|refusal| refusal.explain(file))
}
