//! The mixer, on the audio thread. A worklet has none of what bindings need, so these are plain exports.

use crate::protocol::{HeldSound, ToMixer, decode};
use jamjack_sound::{ChunkId, Held, Mixer, Sound};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
struct Worklet {
    mixer: Mixer,
    sounds: BTreeMap<u32, Arc<Sound>>,
    message: Vec<u8>,
    stereo: Vec<f32>,
    /// The chunks that the page has been told of.
    missing: Vec<ChunkId>,
    report: Vec<u32>,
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
            let held = |(name, number, mix): &HeldSound| {
                Some(Held {
                    name: name.clone(),
                    sound: sounds.get(number)?.clone(),
                    mix: *mix,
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
                ToMixer::Declare(soundscape, rate) => {
                    mixer.declare(&soundscape.filter_map(held), rate)
                }
                ToMixer::Supply(sound, number, bytes) => {
                    if let Some(sound) = sounds.get(&sound).cloned() {
                        mixer.supply(ChunkId { sound, number }, &bytes);
                    }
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

/// Returns where there is a count of numbers, and then a sound's and a chunk's for each that is newly missing.
#[unsafe(no_mangle)]
extern "C" fn mixer_missing() -> *const u32 {
    WORKLET.with_borrow_mut(
        |Worklet {
             mixer,
             sounds,
             missing,
             report,
             ..
         }| {
            let before = std::mem::replace(missing, mixer.missing_chunks());
            report.clear();
            report.push(0);
            for chunk in missing.iter().filter(|chunk| !before.contains(chunk)) {
                let found = sounds
                    .iter()
                    .find(|(_, sound)| Arc::ptr_eq(sound, &chunk.sound));
                report.extend(
                    found
                        .into_iter()
                        .flat_map(|(&sound, _)| [sound, chunk.number as u32]),
                );
            }
            report[0] = report.len() as u32 - 1;
            report.as_ptr()
        },
    )
}
