//! The frames, tags and limits of Aseprite files.

use crate::aseprite_file::{sized, words};
use crate::project::{Project, crop, steps, zlib};
use jamjack_abi::assets::kind;

fn cel(size: [u16; 2], rgba: &[u8]) -> Vec<u8> {
    sized(
        0x2005,
        &[
            &[0, 0, 0, 0, 0, 0, 255, 2, 0][..],
            &[0; 7],
            &words(&size),
            &zlib(rgba),
        ]
        .concat(),
    )
}

fn tag(name: &str, direction: u8, repeat: u16) -> Vec<u8> {
    [
        &words(&[0, 2])[..],
        &[direction],
        &words(&[repeat, 0, 0, 0, 0, 0, name.len() as u16]),
        name.as_bytes(),
    ]
    .concat()
}

/// A frame of 25 milliseconds for each cel, with an ICC profile and a tag in each direction.
fn file(size: [u16; 2], cels: &[Vec<u8>]) -> Vec<u8> {
    let tags = [
        tag("on", 0, 0),
        tag("back", 1, 0),
        tag("swing", 2, 0),
        tag("gniws", 3, 0),
        tag("thrice", 2, 3),
    ];
    let preamble = [
        sized(0x2007, &words(&[2, 0, 0, 0, 0, 0, 0, 0, 0, 0])),
        sized(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0])),
        sized(
            0x2018,
            &[words(&[tags.len() as u16, 0, 0, 0, 0]), tags.concat()].concat(),
        ),
    ];
    let mut body = words(&[cels.len() as u16, size[0], size[1], 32, 1]);
    body.resize(122, 0);
    for (index, cel) in cels.iter().enumerate() {
        let chunks = [
            if index == 0 { &preamble[..] } else { &[] },
            std::slice::from_ref(cel),
        ]
        .concat();
        body.extend(sized(
            0xf1fa,
            &[words(&[chunks.len() as u16, 25, 0, 0, 0]), chunks.concat()].concat(),
        ));
    }
    sized(0xa5e0, &body)
}

pub fn three_frames() -> Vec<u8> {
    file(
        [2, 1],
        &[10, 20, 30].map(|red| cel([1, 1], &[red, 0, 0, 255])),
    )
}

#[test]
fn frames_are_packed_and_tags_become_animations() {
    let (sheet, pixels) = Project::new().with("a.ase", three_frames()).image("a");
    let frames: Vec<_> = sheet
        .frames
        .iter()
        .map(|frame| crop(&pixels, frame.rect))
        .collect();
    assert_eq!(frames, [10, 20, 30].map(|red| [[red, 0, 0, 255], [0; 4]]));
    for (name, frames, looping) in [
        ("default", &[0, 1, 2][..], true),
        ("on", &[0, 1, 2], true),
        ("back", &[2, 1, 0], true),
        ("swing", &[0, 1, 2, 1], true),
        ("gniws", &[2, 1, 0, 1], true),
        ("thrice", &[0, 1, 2, 1, 0, 1, 2], false),
    ] {
        let (steps, loops) = steps(&sheet, name);
        assert_eq!(
            (steps.iter().map(|step| step.0).collect(), loops),
            (frames.to_vec(), looping),
            "{name}"
        );
    }
    // Four frames of a tick and a half.
    assert_eq!(
        steps(&sheet, "swing")
            .0
            .iter()
            .map(|step| step.1)
            .sum::<u32>(),
        6
    );
}

#[test]
fn sizes_are_checked_before_anything_is_unpacked() {
    let dot = cel([1, 1], &[0; 4]);
    let mut linked = vec![
        sized(
            0x2005,
            &[&[0, 0, 0, 0, 0, 0, 255, 1][..], &[0; 10]].concat()
        );
        100
    ];
    linked[0] = cel([2000, 2000], &[]);
    for (bytes, words) in [
        (file([1, 1], &linked), "draw more than"),
        (
            file([5000, 1], std::slice::from_ref(&dot)),
            "the image is 5000x1",
        ),
        (file([4096, 4096], &[dot.clone(), dot]), "do not fit"),
        (
            file([1, 1], &[cel([60_000, 60_000], &[])]),
            "flatten or split",
        ),
        (
            file([1, 1], &[cel([1, 1], &vec![0; 1 << 20])]),
            "more pixels than its size allows",
        ),
        (three_frames()[..200].to_vec(), "ends early"),
    ] {
        Project::new()
            .with("a.aseprite", bytes)
            .refuses(kind::IMAGE, "a", words);
    }
}
