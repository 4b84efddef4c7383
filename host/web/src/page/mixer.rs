//! Steers the mixer in the worklet, which goes on playing however slow the page's frames are.

use super::js::shell;
use crate::protocol::{HeldSound, ToMixer, encode};
use jamjack_player::audio::MixerControl;
use jamjack_sound::{Held, Mix, Sound};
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

    fn declare(&self, loops: &[Held], music: Option<&Held>, fade_seconds: f32) {
        let held =
            |Held { name, sound, mix }: &Held| -> HeldSound { (name.clone(), number(sound), *mix) };
        let message = encode(&ToMixer::Declare {
            loops: loops.iter().map(held).collect(),
            music: music.map(held),
            fade_seconds,
        });
        if shell().is_sounding() && SENT.with_borrow(|sent| sent.declared != message) {
            shell().mix(&message);
            SENT.with_borrow_mut(|sent| sent.declared = message);
        }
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
