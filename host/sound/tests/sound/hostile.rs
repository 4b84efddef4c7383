//! Whatever a file or a game holds, it is refused or it plays within full scale.

use crate::files::{ENCODED, OTHERS};
use crate::listen::*;
use jamjack_abi::music::{Place, Repeat};
use jamjack_sound::{BusSettings, Held, Mix, Mixer, Music, Sound, Soundscape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::sync::{Arc, LazyLock};

const BAND: &str = r#"(tempo: 600, time: "2/4*2 3/8", swing: 0.2, intro: ["a"], order: ["b+2*2"],
    tracks: {"p": (instrument: Piano, echo: 0.5), "d": (instrument: Drums), "s": (instrument: Pad, attack: 0)},
    patterns: {"a": {"p": "ped @p < [c e]:8 (g!)*2 @f - | %", "d": "k s?"}, "b": {"like": "a", "s": "c ~d"}})"#;

static SOUNDS: LazyLock<[Arc<Sound>; 4]> = LazyLock::new(|| {
    [
        song(BAND),
        sine(90.0, 8000, 0.01),
        sine(900.0, 768_000, 0.001),
        effect("(attack: 0, hold: 0, decay: 0)"),
    ]
});

fn assert_plays(sound: &Arc<Sound>) {
    let mut mixer = Mixer::new();
    mixer.play(sound, Mix::default());
    mixer.set_music(Some(&held("a", sound)), 0.0);
    assert!(peak(&run(&mut mixer, 0.25)) < 0.9);
}

fn assert_plays_if_loaded(file: &str, bytes: impl AsRef<[u8]>) {
    match try_load(file, bytes) {
        Ok(sound) => assert_plays(&sound),
        Err(error) => assert_eq!(error.file, file),
    }
}

fn damaged(bytes: &[u8], changes: Vec<(Index, u8)>) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    changes
        .into_iter()
        .for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
    bytes
}

fn words(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split(' ').collect::<Vec<_>>())
}

fn settings(names: &'static str) -> impl Strategy<Value = String> {
    let values = words("0 0 0.001 0.05 0.3 0.9 0.9 1 1 1 4 10 120 20000 -1 NaN inf");
    proptest::collection::btree_map(words(names), values, 0..4).prop_map(|fields| {
        fields
            .iter()
            .map(|(name, value)| format!("{name}: {value},"))
            .collect()
    })
}

fn any_number() -> impl Strategy<Value = f32> {
    prop_oneof![
        -2.0f32..5.0,
        any::<u32>().prop_map(f32::from_bits),
        select(vec![f32::NAN, f32::INFINITY, 0.0])
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_note_string(parts in vec(words("c c g#8 cb0 r - :1 :4 :128 :8t . + * *3 *1024 ( ) [ ] | | % @ @f < ped up ~ ! é 99999999999"), 0..12), gap in select(vec!["", " "])) {
        assert_plays_if_loaded("a.song.ron", solo_text(r#"time: "1/4","#, "", &parts.join(gap)));
    }

    #[test]
    fn any_song_settings(
        song in settings("tempo swing volume reverb room echo_beats echo_feedback"),
        track in settings("volume pan reverb echo attack decay sustain release brightness resonance duty vibrato vibrato_rate glide gate humanize"),
        instrument in words("Square Triangle Saw Sine Noise Bass Pad Pluck Bell Piano"),
    ) {
        let track = format!("instrument: {instrument}, {track}");
        assert_plays_if_loaded("a.song.ron", solo_text(&song, &track, "@1 c0:32 @ff ~b8! [c0 c4]:16 -:2.+8"));
    }

    #[test]
    fn any_effect(
        fields in settings("frequency slide snap vibrato duty attack hold decay punch lowpass lowpass_slide resonance highpass drive pitch reverb loop_fade"),
        wave in words("Square Triangle Saw Sine Noise"),
    ) {
        assert_plays_if_loaded("a.sfx.ron", format!("(wave: {wave}, {fields})"));
    }

    #[test]
    fn any_damaged_song(changes in vec((any::<Index>(), 32u8..127), 1..3)) {
        assert_plays_if_loaded("a.song.ron", damaged(BAND.as_bytes(), changes));
    }

    #[test]
    fn any_damaged_recording((file, bytes) in select(&ENCODED[..]), changes in vec(any::<(Index, u8)>(), 1..4), head in select(vec![64, 3000])) {
        assert_plays_if_loaded(file, [&damaged(&bytes[..head], changes), &bytes[head..]].concat());
    }

    #[test]
    fn any_damaged_file_of_a_rarer_kind((file, bytes) in select(&OTHERS[..]), changes in vec(any::<(Index, u8)>(), 1..4)) {
        assert_plays_if_loaded(file, damaged(bytes, changes));
    }

    #[test]
    fn any_damaged_midi(changes in vec(any::<(Index, u8)>(), 1..4)) {
        assert_plays_if_loaded("a.mid", damaged(&crate::midi::duet(), changes));
    }

    #[test]
    fn any_bytes_from_the_sandbox(which in select(vec![0, 0, 0, 1, 3]), changes in vec(any::<(Index, u8)>(), 1..4)) {
        if let Ok(sound) = Sound::from_bytes(&damaged(&SOUNDS[which].to_bytes(), changes)) {
            assert_plays(&Arc::new(sound));
        }
    }

    #[test]
    fn any_calls_to_the_mixer(calls in vec((0..9usize, 0..4usize, words("a b"), [any_number(), any_number(), any_number()], 0..400usize), 0..30)) {
        let mut mixer = Mixer::new();
        for (call, sound, name, [volume, pitch, pan], frames) in calls {
            let held = Held { mix: Mix { volume, pitch, pan }, ..held(name, &SOUNDS[sound]) };
            match call {
                0 => mixer.play(&held.sound, held.mix),
                1 => mixer.set_loops(&[held]),
                2 => mixer.set_music(Some(&held), pan),
                3 => mixer.set_music(None, pan),
                4 => mixer.set_volumes(volume, pitch, pan),
                5..8 => {
                    let repeat = [Repeat::AsWritten, Repeat::Never, Repeat::Between(volume.into(), pan.into())][call - 5];
                    let place = Some(Place { seconds: f64::from(pan) * 3.0, repeat });
                    let music_bus = BusSettings { low_pass: volume, reverb: pitch, room: pan };
                    let music = Some(Music { place, ..Music::of(held, pan) });
                    mixer.declare(&Soundscape { music, music_bus, ..Soundscape::default() }, volume);
                }
                _ => mixer.set_paused(sound == 0),
            }
            prop_assert!(peak(&run(&mut mixer, frames as f64 / 48_000.0)) < 0.9);
        }
    }
}
