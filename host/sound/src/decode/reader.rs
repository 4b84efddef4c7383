//! An open sound file, which gives its frames in order from any place.

use super::loop_tags::loop_points;
use super::source::Stream;
use crate::dsp::to_i16;
use crate::recording::{CHUNK_FRAMES, Channels, Recording};
use std::io::ErrorKind;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;
use symphonia::default::{get_codecs, get_probe};

/// How far short of its true end a file may claim to stop, and not have to be counted.
const MAX_MISCOUNT: usize = 8 * CHUNK_FRAMES;

pub struct Reader {
    pub rate: u32,
    /// What the file says, which may be wrong.
    pub claimed_frames: Option<usize>,
    pub loop_points: Option<(usize, usize)>,
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    /// The file's own, before they are folded into two.
    channels: usize,
    /// The timestamp of frame 0, once a packet has shown it.
    origin: Option<i64>,
    /// What has been decoded and not yet read, and the number of the frame after that.
    ahead: Channels,
    decoded: usize,
    is_exhausted: bool,
    planes: Vec<Vec<f32>>,
}

impl Reader {
    pub fn new(stream: Stream) -> Result<Self, String> {
        let is_overstated = stream.is_overstated;
        let stream = MediaSourceStream::new(Box::new(stream), Default::default());
        let mut format = get_probe()
            .probe(&Hint::new(), stream, Default::default(), Default::default())
            .map_err(explain)?;
        let no_audio = || explain(Error::Unsupported("no audio track"));
        let track = format
            .default_track(TrackType::Audio)
            .ok_or_else(no_audio)?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|codec| codec.audio())
            .ok_or_else(no_audio)?;
        let rate = codec.sample_rate.unwrap_or(0);
        let channels = codec
            .channels
            .as_ref()
            .map_or(0, |channels| channels.count());
        let claimed_frames = track.num_frames.filter(|_| !is_overstated);
        Recording::check_size(rate, channels.min(2), claimed_frames.unwrap_or(0))?;
        Ok(Self {
            rate,
            claimed_frames: claimed_frames.map(|frames| frames as usize),
            decoder: get_codecs()
                .make_audio_decoder(codec, &Default::default())
                .map_err(explain)?,
            track: track.id,
            loop_points: format
                .metadata()
                .skip_to_latest()
                .and_then(|metadata| loop_points(metadata, rate)),
            format,
            channels,
            origin: None,
            ahead: vec![Vec::new(); channels.min(2)],
            decoded: 0,
            is_exhausted: false,
            planes: Vec::new(),
        })
    }

    /// The next frame to be read.
    pub fn position(&self) -> usize {
        self.decoded - self.ahead[0].len()
    }

    pub fn has_ended(&self) -> bool {
        self.is_exhausted && self.ahead[0].is_empty()
    }

    /// Gives fewer frames only at the end.
    pub fn read(&mut self, frames: usize) -> Result<Channels, String> {
        while self.ahead[0].len() <= frames
            && let Some(packet) = self.next_packet()?
        {
            self.decode(&packet)?;
        }
        let frames = frames.min(self.ahead[0].len());
        Ok(self
            .ahead
            .iter_mut()
            .map(|samples| samples.drain(..frames).collect())
            .collect())
    }

    /// Takes a new reader to `frame`. Where its file cannot be sought in, one from `reopen` is read up to there.
    pub fn skip_to(
        mut self,
        frame: usize,
        reopen: impl FnOnce() -> Result<Self, String>,
    ) -> Result<Self, String> {
        // A codec needs the packets before the one that is wanted.
        if frame >= 2 * CHUNK_FRAMES
            && self
                .seek(frame - CHUNK_FRAMES)
                .is_none_or(|()| self.position() > frame)
        {
            self = reopen()?;
        }
        while self.position() < frame && !self.has_ended() {
            self.read((frame - self.position()).min(CHUNK_FRAMES))?;
        }
        Ok(self)
    }

    /// The true number of frames, if decoding from just before `about` can show that.
    pub fn measure(&mut self, about: usize) -> Option<usize> {
        self.seek(about.checked_sub(CHUNK_FRAMES)?)?;
        self.read(MAX_MISCOUNT).ok()?;
        self.is_exhausted.then_some(self.decoded)
    }

    /// About how many frames a new reader's packets hold.
    pub fn count_packets(mut self) -> Result<usize, String> {
        self.read(1)?;
        while let Some(packet) = self.next_packet()? {
            self.decoded = self.decoded.saturating_add(packet.dur.get() as usize);
        }
        Ok(self.decoded)
    }

    /// Goes to about `frame`. After a failure it can be read no more.
    fn seek(&mut self, frame: usize) -> Option<()> {
        self.read(CHUNK_FRAMES / 2).ok()?;
        let origin = self.origin?;
        let to = SeekTo::Timestamp {
            ts: Timestamp::new(origin.checked_add(frame as i64)?),
            track_id: self.track,
        };
        self.format.seek(SeekMode::Accurate, to).ok()?;
        self.decoder.reset();
        self.is_exhausted = false;
        // The first has none before it, so it may be silent, fail, or not know its own length.
        let first = self.next_packet().ok()??;
        _ = self.decoder.decode(&first);
        let second = self.next_packet().ok()??;
        _ = self.decoder.decode(&second);
        self.ahead.iter_mut().for_each(Vec::clear);
        self.decoded = usize::try_from(
            second
                .pts
                .checked_add(second.dur)?
                .get()
                .checked_sub(origin)?,
        )
        .ok()?;
        Some(())
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        while !self.is_exhausted {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => return Ok(Some(packet)),
                Ok(Some(_)) => {}
                Ok(None) => self.is_exhausted = true,
                Err(Error::IoError(end))
                    if end.kind() == ErrorKind::UnexpectedEof && self.decoded > 0 =>
                {
                    self.is_exhausted = true
                }
                Err(error) => return Err(explain(error)),
            }
        }
        Ok(None)
    }

    fn decode(&mut self, packet: &Packet) -> Result<(), String> {
        let audio = self.decoder.decode(packet).map_err(explain)?;
        // The first packets may be trimmed, and so say nothing sure.
        if self.decoded > 0 {
            self.origin
                .get_or_insert(packet.pts.get().saturating_sub(self.decoded as i64));
        }
        self.decoded += audio.frames();
        audio.copy_to_vecs_planar(&mut self.planes);
        if self.planes.len() != self.channels {
            return Err(explain(Error::Unsupported(
                "the number of channels changes",
            )));
        }
        fold_to_stereo(&mut self.planes);
        for (samples, plane) in self.ahead.iter_mut().zip(&self.planes) {
            samples.extend(plane.iter().map(|&sample| to_i16(sample)));
        }
        Ok(())
    }
}

/// Shares any channels after the first two between those two.
fn fold_to_stereo(planes: &mut [Vec<f32>]) {
    let Some((front, rest @ [_, ..])) = planes.split_at_mut_checked(2) else {
        return;
    };
    let scale = 1.0 / (1.0 + 0.5 * rest.len() as f32);
    for (index, sample) in front
        .iter_mut()
        .flat_map(|plane| plane.iter_mut().enumerate())
    {
        *sample = (*sample + 0.5 * rest.iter().map(|plane| plane[index]).sum::<f32>()) * scale;
    }
}

pub fn explain(error: Error) -> String {
    format!("this cannot be decoded ({error}); export it again as WAV, Ogg Vorbis, FLAC or MP3")
}
