//! The music and its stems, which share one place and one speed.

mod transport;

use crate::dsp::Block;
use crate::song::MAX_SPEED;
use crate::stream::Chunks;
use crate::voice::{EDIT_FADE, Held, QUICK_FADE, Voice, keep_newest};
use jamjack_abi::music::{Place, Repeat};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use transport::Transport;

/// The music itself, and its stems.
pub const MAX_PARTS: usize = 9;
/// Those that are still fading out.
const MAX_LEAVING: usize = 2 + MAX_PARTS;

/// What should be playing. `S` stands for a sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Music<S> {
    /// What tells one piece from the next.
    pub name: String,
    /// The speed ratio of all the parts.
    pub pitch: f32,
    /// With none, it plays on freely from its beginning.
    pub place: Option<Place>,
    /// The seconds over which the piece before it fades out.
    pub fade: f32,
    /// The music and its stems, each with the seconds that it fades in and out over.
    pub parts: Vec<(S, f32)>,
}

impl<S> Music<S> {
    /// Leaves out the parts that `convert` has nothing for.
    pub fn filter_map<T>(&self, mut convert: impl FnMut(&S) -> Option<T>) -> Music<T> {
        let parts = self
            .parts
            .iter()
            .filter_map(|(sound, fade)| Some((convert(sound)?, *fade)));
        Music {
            name: self.name.clone(),
            pitch: self.pitch,
            place: self.place,
            fade: self.fade,
            parts: parts.collect(),
        }
    }
}

impl Music<Held> {
    /// One sound that plays on freely.
    pub fn of(held: Held, fade: f32) -> Self {
        Self {
            name: held.name.clone(),
            pitch: held.mix.pitch,
            place: None,
            fade,
            parts: vec![(held, fade)],
        }
    }
}

struct Part {
    name: String,
    voice: Voice,
    fade: f32,
    /// Whether it is where the transport is.
    is_in_step: bool,
}

#[derive(Default)]
pub struct Deck {
    /// The piece that is playing.
    name: Option<String>,
    repeat: Repeat,
    transport: Transport,
    /// Oldest first.
    parts: Vec<Part>,
}

impl Deck {
    /// `rate` is the game's seconds in one of real time.
    pub fn declare(&mut self, music: &Music<Held>, rate: f32) {
        let wanted = &music.parts[..music.parts.len().min(MAX_PARTS)];
        let is_new = self.name.as_ref() != Some(&music.name);
        let has_song = wanted.iter().any(|(held, _)| held.sound.is_song());
        let speed = crate::Mix {
            pitch: music.pitch,
            ..Default::default()
        }
        .speed();
        // A song cannot keep up with a place that moves faster than it can.
        let place = music.place.filter(|place| {
            place.seconds.is_finite() && (is_new || !has_song || speed <= MAX_SPEED)
        });
        let repeat = music.place.unwrap_or_default().repeat;
        self.transport.set_rate(rate);
        let mut has_jumped = match place {
            Some(place) => self.transport.follow(place.seconds, speed, is_new),
            None => self.transport.run_freely(speed, is_new),
        };
        has_jumped |= std::mem::replace(&mut self.repeat, repeat) != repeat;
        if is_new {
            self.name = Some(music.name.clone());
        }
        let mut interrupted = Vec::new();
        for part in self.parts.iter_mut().filter(|part| part.is_in_step) {
            let now = wanted.iter().find(|(held, _)| held.name == part.name);
            let is_edited =
                now.is_some_and(|(held, _)| !Arc::ptr_eq(&held.sound, &part.voice.sound));
            part.is_in_step = !has_jumped && !is_edited;
            if is_edited || (has_jumped && !is_new) {
                interrupted.extend((!part.voice.is_leaving()).then(|| part.name.clone()));
                part.voice.fade_out(EDIT_FADE);
            } else if !part.voice.is_leaving() && (now.is_none() || has_jumped) {
                part.voice
                    .fade_out(if is_new { music.fade } else { part.fade });
            }
        }
        for (index, (held, fade)) in wanted.iter().enumerate() {
            if wanted[..index]
                .iter()
                .all(|(earlier, _)| earlier.name != held.name)
            {
                self.hold(held, *fade, interrupted.contains(&held.name));
            }
        }
        keep_newest(
            MAX_LEAVING,
            self.voices().filter(|voice| voice.is_leaving()),
        );
    }

    fn hold(&mut self, held: &Held, fade: f32, was_playing: bool) {
        let is_it =
            |part: &&mut Part| part.is_in_step && part.name == held.name && !part.voice.is_cut();
        if let Some(part) = self.parts.iter_mut().find(is_it) {
            if part.voice.is_leaving() {
                part.voice.fade_in(fade);
            }
            part.fade = fade;
            return part.voice.set_mix(held.mix);
        }
        let seconds = self.transport.seconds();
        let voice = Voice::new(
            &held.sound,
            held.mix,
            self.repeat,
            seconds,
            self.transport.tempo(),
        );
        // A song starts from silence by itself, and a fade would blunt its first note.
        let is_sudden = fade <= QUICK_FADE && (held.sound.is_song() || seconds < 0.0);
        let voice = match (was_playing, is_sudden) {
            (true, _) => voice.rising(EDIT_FADE),
            (false, true) => voice,
            (false, false) => voice.rising(fade),
        };
        self.parts.push(Part {
            name: held.name.clone(),
            voice,
            fade,
            is_in_step: true,
        });
    }

    /// Fades everything out. Whatever comes next starts afresh.
    pub fn stop(&mut self, fade: f32) {
        self.name = None;
        self.transport.interrupt();
        for part in &mut self.parts {
            part.is_in_step = false;
            if !part.voice.is_leaving() {
                part.voice.fade_out(fade);
            }
        }
    }

    /// Says that the game has stood still, and may have been moved in time.
    pub fn interrupt(&mut self) {
        self.transport.interrupt();
    }

    pub fn voices(&mut self) -> impl DoubleEndedIterator<Item = &mut Voice> {
        self.parts.iter_mut().map(|part| &mut part.voice)
    }

    pub fn add_to(&mut self, block: &mut Block, gain: f32, chunks: &Chunks) {
        let drive = self.transport.advance();
        for part in &mut self.parts {
            if part.is_in_step {
                part.voice.drive(drive);
            }
            part.voice.add_to(block, gain, chunks);
        }
    }

    pub fn retain(&mut self, keeps: impl Fn(&Voice) -> bool) {
        self.parts.retain(|part| keeps(&part.voice));
    }
}
