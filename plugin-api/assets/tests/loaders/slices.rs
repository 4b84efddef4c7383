//! Slices: what a game learns of them, and each as an image.

use crate::aseprite_file::{DOT, LAYER, Sprite, on, slice};
use crate::project::{CLEAR, Project, at, steps};
use jamjack_abi::assets::{Sheet, Slice, SliceKey, Spellings, kind};

/// Three frames of 4x4. The hand comes in the second, and grows in the third.
pub fn sprite() -> Vec<u8> {
    let pixels = Vec::from_iter((0..16).flat_map(|index| at(index % 4, index / 4)));
    let first = [
        LAYER.chunk(),
        on(0).pixels([4, 4], &pixels),
        slice("hand", 2, &[&[1, 1, 1, 1, 1, 0, 1], &[2, 2, 3, 2, 1, 1, 1]]),
        slice("panel", 1, &[&[0, 1, 0, 3, 4, 1, 1, 1, 2]]),
        slice("edge", 0, &[&[0, -1, 3, 2, 2]]),
        slice("vast", 0, &[&[0, i32::MIN, 0, i32::MAX, i32::MAX]]),
    ];
    let later = [on(0).linked(0)];
    Sprite {
        size: [4, 4],
        ..DOT
    }
    .file(&[&first, &later, &later])
}

fn project() -> Project {
    Project::new().with("art/a.ase", sprite())
}

#[test]
fn slices_trail_a_sheet_and_leave_it_as_it_was() {
    let ((sheet, _, slices), _) =
        project().load::<(Sheet, Spellings, Vec<Slice>)>(kind::IMAGE, "a");
    assert_eq!(sheet.frames.len(), 3);
    assert_eq!(sheet.origin, [0.5, 0.5]);
    let panel = SliceKey {
        frame: 0,
        rect: [1, 0, 3, 4],
        center: Some([1, 1, 1, 2]),
        pivot: None,
    };
    assert_eq!(slices[1].name, "panel");
    assert_eq!(slices[1].in_frame(2), Some(&panel));
    assert_eq!(slices[0].in_frame(0), None);
}

#[test]
fn a_slice_is_an_image_whose_frames_share_a_pivot() {
    let project = project();
    assert_eq!(
        project.frames("a#hand"),
        [[CLEAR, CLEAR], [CLEAR, at(1, 1)], [at(2, 3), at(3, 3)]]
    );
    let (sheet, _) = project.image("art/a.ase#hand");
    assert_eq!(sheet.origin, [0.5, 1.0]);
    assert_eq!(steps(&sheet, "default").0.len(), 3);
}

#[test]
fn a_slice_is_clear_outside_its_frame() {
    assert_eq!(
        project().frames("a#edge")[0],
        [CLEAR, at(0, 3), CLEAR, CLEAR]
    );
}

#[test]
fn a_slice_that_is_missing_or_vast_is_refused() {
    let project = project();
    project.refuses(
        kind::IMAGE,
        "a#hnad",
        "no slice \"hnad\"; did you mean \"hand\"?",
    );
    project.refuses(kind::IMAGE, "a#vast", "do not fit");
}

#[test]
fn a_file_may_have_the_mark_in_its_name() {
    let project = project().with("a#hand.ase", sprite());
    assert_eq!(project.frames("a#hand")[0].len(), 16);
    assert_eq!(project.frames("a#hand#edge")[0].len(), 4);
}
