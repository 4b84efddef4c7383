//! The mixer, on the audio thread. A worklet has none of what bindings need, so these are plain exports.

use crate::protocol::{HeldSound, ToMixer, decode};
use jamjack_sound::{Held, Mixer, Sound};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
struct Worklet {
    mixer: Mixer,
    sounds: BTreeMap<u32, Arc<Sound>>,
    message: Vec<u8>,
    stereo: Vec<f32>,
}

thread_local! {
    static WORKLET: RefCell<Worklet> = RefCell::default();
}

/// Makes room for a message, and returns where.
#[unsafe(no_mangle)]
extern "C" fn mixer_buffer(length: usize) -> *mut u8 {
    WORKLET.with_borrow_mut(|worklet| {
        worklet.message = vec![0; length];
        worklet.message.as_mut_ptr()
    })
}

/// Carries out the message in the buffer.
#[unsafe(no_mangle)]
extern "C" fn mixer_receive() {
    WORKLET.with_borrow_mut(
        |Worklet {
             mixer,
             sounds,
             message,
             ..
         }| {
            let held = |(name, number, mix): HeldSound| {
                Some(Held {
                    name,
                    sound: sounds.get(&number)?.clone(),
                    mix,
                })
            };
            match decode(&std::mem::take(message)) {
                ToMixer::Add(number, bytes) => {
                    sounds.extend(Sound::from_bytes(&bytes).map(|sound| (number, Arc::new(sound))))
                }
                ToMixer::Remove(number) => _ = sounds.remove(&number),
                ToMixer::Play(number, mix) => sounds
                    .get(&number)
                    .into_iter()
                    .for_each(|sound| mixer.play(sound, mix)),
                ToMixer::Declare {
                    loops,
                    music,
                    fade_seconds,
                } => {
                    mixer.set_loops(&loops.into_iter().filter_map(held).collect::<Vec<_>>());
                    mixer.set_music(music.and_then(held).as_ref(), fade_seconds);
                }
                ToMixer::StopAll => mixer.stop_all(),
                ToMixer::SetVolumes([master, music, effects]) => {
                    mixer.set_volumes(master, music, effects)
                }
                ToMixer::SetPaused(paused) => mixer.set_paused(paused),
            }
        },
    );
}

/// Renders this many frames, and returns where their interleaved samples are.
#[unsafe(no_mangle)]
extern "C" fn mixer_render(frames: usize) -> *const f32 {
    WORKLET.with_borrow_mut(|Worklet { mixer, stereo, .. }| {
        stereo.resize(2 * frames, 0.0);
        mixer.render(stereo);
        stereo.as_ptr()
    })
}
