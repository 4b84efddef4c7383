//! Steers the mixer in the worklet, which goes on playing however slow the page's frames are.

use super::js::shell;
use crate::protocol::{ToMixer, encode};
use jamjack_player::audio::MixerControl;
use jamjack_sound::{ChunkId, Held, Mix, Sound, Soundscape};
use std::cell::RefCell;
use std::sync::{Arc, Weak};

#[derive(Default)]
struct Sent {
    /// The sounds that the worklet has, with their numbers.
    sounds: Vec<(Weak<Sound>, u32)>,
    count: u32,
    /// The last messages that are said again on every frame.
    declared: Vec<u8>,
    paused: bool,
}

thread_local! {
    static SENT: RefCell<Sent> = RefCell::default();
}

fn send(message: &ToMixer) {
    shell().mix(&encode(message));
}

/// The number that the worklet knows a sound by. It is sent there if it has not been.
pub fn number(sound: &Arc<Sound>) -> u32 {
    SENT.with_borrow_mut(|sent| {
        if let Some((_, number)) = sent
            .sounds
            .iter()
            .find(|(known, _)| known.as_ptr() == Arc::as_ptr(sound))
        {
            return *number;
        }
        for (_, gone) in sent
            .sounds
            .extract_if(.., |(known, _)| known.strong_count() == 0)
        {
            send(&ToMixer::Remove(gone));
        }
        sent.count += 1;
        sent.sounds.push((Arc::downgrade(sound), sent.count));
        send(&ToMixer::Add(sent.count, sound.to_bytes().into()));
        sent.count
    })
}

pub struct WorkletMixer;

impl MixerControl for WorkletMixer {
    fn play(&self, sound: &Arc<Sound>, mix: Mix) {
        // They would else all sound together at the first press.
        if shell().is_sounding() {
            send(&ToMixer::Play(number(sound), mix));
        }
    }

    fn declare(&self, soundscape: &Soundscape<Held>, rate: f32) {
        let numbered = soundscape
            .filter_map(|Held { name, sound, mix }| Some((name.clone(), number(sound), *mix)));
        let message = encode(&ToMixer::Declare(numbered, rate));
        if shell().is_sounding() && SENT.with_borrow(|sent| sent.declared != message) {
            shell().mix(&message);
            SENT.with_borrow_mut(|sent| sent.declared = message);
        }
    }

    fn missing_chunks(&self) -> Vec<ChunkId> {
        let missing = shell().take_missing_chunks();
        SENT.with_borrow(|sent| {
            let chunk = |&[sound, number]: &[u32; 2]| {
                let (sound, _) = sent.sounds.iter().find(|(_, known)| *known == sound)?;
                Some(ChunkId {
                    sound: sound.upgrade()?,
                    number: number as usize,
                })
            };
            missing.as_chunks().0.iter().filter_map(chunk).collect()
        })
    }

    fn supply(&self, chunk: ChunkId, bytes: &[u8]) {
        send(&ToMixer::Supply(
            number(&chunk.sound),
            chunk.number,
            bytes.to_vec().into(),
        ));
    }

    fn stop_all(&self) {
        SENT.with_borrow_mut(|sent| sent.declared.clear());
        send(&ToMixer::StopAll);
    }

    fn set_volumes(&self, master: f32, music: f32, effects: f32) {
        send(&ToMixer::SetVolumes([master, music, effects]));
    }

    fn set_paused(&self, paused: bool) {
        if SENT.with_borrow_mut(|sent| std::mem::replace(&mut sent.paused, paused)) != paused {
            send(&ToMixer::SetPaused(paused));
        }
    }
}
