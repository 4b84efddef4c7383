//! Turning a WAV, Ogg Vorbis, FLAC or MP3 file into a recording, and a long one a chunk at a time.

mod loop_tags;
mod reader;
mod source;
mod wav;

use crate::recording::{CHUNK_FRAMES, Channels, Layout, Recording};
use jamjack_assets::{AssetError, Folder};
use reader::{Reader, explain};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use symphonia::core::errors::Error;

/// A recording of up to this many samples is decoded whole. It is 12 seconds of stereo at 44.1 kHz.
const MAX_WHOLE_SAMPLES: usize = 1 << 20;
const MAX_OPEN_FILES: usize = 16;

/// The files that are being streamed, the most recently read last.
#[derive(Default)]
struct OpenFiles(RefCell<Vec<(String, Reader)>>);

pub fn decode(folder: &Folder, file: &str) -> Result<Recording, AssetError> {
    let (stream, sampler_loop) = source::open(folder, file)?;
    guarded(file, || {
        let mut reader = Reader::new(stream)?;
        let loop_points = sampler_loop.or(reader.loop_points);
        let mut head = reader.read(CHUNK_FRAMES)?;
        let most = MAX_WHOLE_SAMPLES / head.len();
        if reader.claimed_frames.is_none_or(|frames| frames <= most) {
            let rest = reader.read(most)?;
            head.iter_mut()
                .zip(rest)
                .for_each(|(head, rest)| head.extend(rest));
        }
        let frames = if head[0].len() <= most && reader.has_ended() {
            head[0].len()
        } else {
            head.iter_mut()
                .for_each(|samples| *samples = samples[..CHUNK_FRAMES].into());
            match reader
                .claimed_frames
                .and_then(|claimed| reader.measure(claimed))
            {
                Some(frames) => frames,
                None => {
                    let counted = reopen(folder, file)?.count_packets()?;
                    reopen(folder, file)?.measure(counted).unwrap_or(counted)
                }
            }
        };
        Recording::check_size(reader.rate, head.len(), frames as u64)?;
        Ok(Recording {
            layout: Layout {
                rate: reader.rate,
                frames,
                loop_points,
            },
            head,
        })
    })
}

/// Reading on from the last chunk of the same file needs no seek.
pub fn decode_chunk(folder: &Folder, file: &str, chunk: usize) -> Result<Channels, AssetError> {
    let open_files = folder.cached("", || Ok(OpenFiles::default()))?;
    let mut readers = open_files.0.borrow_mut();
    let first = chunk.saturating_mul(CHUNK_FRAMES);
    let is_next = |(name, reader): &(String, Reader)| name == file && reader.position() == first;
    let ready = readers
        .iter()
        .position(is_next)
        .map(|index| readers.remove(index).1);

    guarded(file, || {
        let mut reader = match ready {
            Some(reader) => reader,
            None => reopen(folder, file)?.skip_to(first, || reopen(folder, file))?,
        };
        let channels = reader.read(CHUNK_FRAMES)?;
        if readers.len() == MAX_OPEN_FILES {
            readers.remove(0);
        }
        readers.push((file.into(), reader));
        Ok(channels)
    })
}

fn reopen(folder: &Folder, file: &str) -> Result<Reader, String> {
    Reader::new(source::open(folder, file).map_err(|error| error.cause)?.0)
}

/// Symphonia can panic on damaged data, as when an ADPCM step overflows.
fn guarded<T>(file: &str, work: impl FnOnce() -> Result<T, String>) -> Result<T, AssetError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(explain(Error::DecodeError("damaged data"))))
        .map_err(|cause| AssetError::new(file, cause))
}
