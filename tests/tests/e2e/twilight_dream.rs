//! Twilight Dream through the real renderer: its seam cannot be seen, and its sounds all load.

use image::RgbImage;
use jamjack_tests::{Scratch, built, checkout};
use std::os::unix::fs::symlink;

const ID: &str = "twilight-dream";
/// The game's own tests end each seam replay this long after the tick on which the dreamer wraps.
const TICKS_AFTER_WRAP: u64 = 2;
/// A wrap moves her by over a thousand units, which her position counts in 256ths.
const WRAP_STEPS: i64 = 1000 * 256;

fn installed() -> Scratch {
    let scratch = Scratch::default();
    let source = checkout().join("games").join(ID);
    scratch.install(
        ID,
        &std::fs::read(built().folder.join("libtwilight_dream.so")).unwrap(),
    );
    scratch.write(
        format!("home/games/{ID}/game.ron"),
        std::fs::read(source.join("game.ron")).unwrap(),
    );
    let mut copy = scratch.program("cp");
    copy.arg("-r")
        .arg(checkout().join("assets").join(ID).join("."))
        .arg(scratch.asset(ID, ""));
    assert!(copy.status().unwrap().success());
    symlink(source.join("replays"), scratch.path("replays")).unwrap();
    scratch
}

/// The mean difference of their channels, from 0 to 255.
fn change(a: &RgbImage, b: &RgbImage) -> f64 {
    let total: u64 = a
        .iter()
        .zip(b.iter())
        .map(|(a, b)| u64::from(a.abs_diff(*b)))
        .sum();
    total as f64 / a.len() as f64
}

/// The dreamer's fixed-point position, from the state as RON.
fn position(state: &str) -> Vec<i64> {
    let (_, dreamer) = state.split_once("dreamer:").unwrap();
    let numbers = dreamer
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok());
    numbers.take(2).collect()
}

#[test]
fn the_frame_at_a_wrap_differs_from_the_one_before_no_more_than_its_neighbours_do() {
    let scratch = installed();
    for name in ["wrap-in-flight", "wrap-on-the-rope"] {
        let run = format!("run {ID} --replay replays/{name}.replay.ron");
        let wrap = scratch.run(&run).json()["ticks"].as_u64().unwrap() - TICKS_AFTER_WRAP;
        let (frames, places): (Vec<_>, Vec<_>) = (wrap - 3..=wrap + 2)
            .map(|ticks| {
                scratch
                    .run(&format!(
                        "{run} --ticks {ticks} --screenshot frame.png --state state.ron"
                    ))
                    .json();
                (
                    scratch.picture("frame.png"),
                    position(&scratch.read("state.ron")),
                )
            })
            .unzip();
        let jumped = |pair: &[Vec<i64>]| {
            pair[0]
                .iter()
                .zip(&pair[1])
                .any(|(a, b)| (a - b).abs() > WRAP_STEPS)
        };
        assert_eq!(
            places.windows(2).map(jumped).collect::<Vec<_>>(),
            [false, false, true, false, false]
        );

        let mut changes: Vec<f64> = frames
            .windows(2)
            .map(|pair| change(&pair[0], &pair[1]))
            .collect();
        println!("{name}: {changes:.2?}");
        let at_wrap = changes.remove(2);
        assert!(
            changes.iter().all(|&change| change > 0.5),
            "{name}: the picture is hardly moving"
        );
        assert!(
            changes.iter().any(|&change| at_wrap <= change),
            "{name}: {at_wrap} against {changes:?}"
        );
    }
}

#[test]
fn every_song_and_effect_plays() {
    let scratch = installed();
    for folder in ["music", "sounds"] {
        for file in scratch.asset(ID, folder).read_dir().unwrap() {
            let file = file.unwrap().file_name().into_string().unwrap();
            scratch
                .run(&format!(
                    "view home/games/{ID}/assets/{folder}/{file} --wav heard.wav"
                ))
                .expect(0, &[]);
        }
    }
}
