//! The time that the mixer takes to render one second: 10 ms is 1% of a core.

use criterion::{Criterion, criterion_group, criterion_main};
use jamjack_assets::Folder;
use jamjack_sound::{Held, Mix, Mixer, Music, RATE, Soundscape, load};
use std::hint::black_box;
use std::sync::Arc;

const TICKS: usize = 60;

/// Bass notes have the most partials, and these chords come as fast as a song's may.
const DENSEST: &str = r#"(
    tempo: 600,
    tracks: {
        "t": (instrument: Piano, release: 10, echo: 1, brightness: 4),
        "u": (instrument: Piano, release: 10, brightness: 4),
    },
    patterns: {"a": {
        "t": "@ff ([c1 d e f g a b c2 d e f g a b c3 d]:8 [c#1 d# f# g# a# c#2 d# f# g# a# c#3 d# f# g# a#])*4",
        "u": "@ff [c1 d e f g a b c2 d e f g a b c3 d]:8*8",
    }},
)"#;

fn one_second(mixer: &mut Mixer, each_tick: impl Fn(&mut Mixer)) {
    let mut stereo = [0.0; 2 * RATE as usize / TICKS];
    for _ in 0..TICKS {
        each_tick(mixer);
        mixer.render(black_box(&mut stereo));
    }
}

fn render(criterion: &mut Criterion) {
    let directory = tempfile::tempdir().unwrap();
    let write = |file: &str, text: &str| std::fs::write(directory.path().join(file), text).unwrap();
    write("densest.song.ron", DENSEST);
    for example in include_str!("../../../docs/sound.md")
        .split("```ron\n// ")
        .skip(1)
    {
        let (file, rest) = example.split_once('\n').unwrap();
        write(file, rest.split_once("```").unwrap().0);
    }
    let folder = Folder::new(directory.path());
    let sound = |name| Arc::new(load(&folder, name).unwrap());

    for name in ["theme", "nocturne", "densest"] {
        let music = Held {
            name: name.into(),
            sound: sound(name),
            mix: Mix::default(),
        };
        let soundscape = Soundscape {
            music: Some(Music::of(music, 0.0)),
            ..Soundscape::default()
        };
        let mut mixer = Mixer::new();
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| one_second(&mut mixer, |mixer| mixer.declare(&soundscape, 1.0)));
        });
    }

    let effects = ["hit", "explosion", "big-boom", "jump", "laser", "pickup"].map(sound);
    let flood = |mixer: &mut Mixer| {
        for (effect, hit) in effects.iter().cycle().zip(0..500) {
            mixer.play(
                effect,
                Mix {
                    pitch: 0.8 + (hit % 37) as f32 / 100.0,
                    ..Mix::default()
                },
            );
        }
    };
    let mut mixer = Mixer::new();
    criterion.bench_function("500 effects a tick", |bencher| {
        bencher.iter(|| one_second(&mut mixer, flood))
    });
}

criterion_group!(benches, render);
criterion_main!(benches);
