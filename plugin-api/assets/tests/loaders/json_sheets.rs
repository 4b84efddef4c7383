//! Sheets that were exported with JSON.

use crate::project::{CLEAR, Project, at, crop, png, steps};
use jamjack_abi::assets::kind;
use jamjack_assets::load;

/// For a 4x2 image. The first frame by name is the last in the file, and is trimmed.
pub const EXPORT: &str = r#"{ "frames": {
  "a 9.ase": { "frame": { "x": 0, "y": 0, "w": 2, "h": 2 }, "rotated": false, "trimmed": false,
    "spriteSourceSize": { "x": 0, "y": 0, "w": 2, "h": 2 }, "sourceSize": { "w": 2, "h": 2 }, "duration": 50 },
  "a 10.ase": { "frame": { "x": 3, "y": 1, "w": 1, "h": 1 }, "rotated": false, "trimmed": true,
    "spriteSourceSize": { "x": 1, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 2, "h": 2 }, "duration": 200 }
 },
 "meta": { "image": "a.png", "size": { "w": 4, "h": 2 }, "scale": "1",
  "frameTags": [ { "name": "nod", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "2" } ],
  "slices": [ { "name": "hand", "keys": [
    { "frame": 0, "bounds": { "x": 1, "y": 0, "w": 1, "h": 1 }, "pivot": { "x": 1, "y": 0 } } ] } ]
 }
}"#;

fn project(json: &str) -> Project {
    Project::new().with("a.png", png(4, 2)).with("a.json", json)
}

fn files_read(project: &Project) -> Vec<String> {
    let folder = project.folder();
    load(&folder, kind::IMAGE, "a").unwrap();
    folder.take_files_read()
}

#[test]
fn a_hash_gives_whole_frames_in_order_with_tags_and_slices() {
    let project = project(&format!("\u{feff}{EXPORT}"));
    assert_eq!(
        project.frames("a"),
        [
            [at(0, 0), at(1, 0), at(0, 1), at(1, 1)],
            [CLEAR, at(3, 1), CLEAR, CLEAR]
        ]
    );
    let (sheet, _) = project.image("a");
    assert_eq!(sheet.frames[1].name, "a 10.ase");
    assert_eq!(
        steps(&sheet, "nod"),
        (&[(1, 12), (0, 3), (1, 12)][..], false)
    );
    assert_eq!(project.frames("a#hand"), [[at(1, 0)], [at(3, 1)]]);
    assert_eq!(project.image("a#hand").0.origin, [1.0, 0.0]);
    assert_eq!(files_read(&project), ["a.json", "a.png"]);
}

#[test]
fn regions_of_a_trimmed_sheet_stay_where_they_are() {
    let (_, pixels) = project(EXPORT).image("a");
    assert_eq!(crop(&pixels, [2, 1, 2, 1]), [at(2, 1), at(3, 1)]);
}

#[test]
fn an_array_may_hold_rotated_and_padded_frames() {
    let json = r#"{ "frames": [
        { "filename": "f", "frame": { "x": 0, "y": 0, "w": 2, "h": 1 }, "rotated": true },
        { "filename": "f", "frame": { "x": 1, "y": 0, "w": 3, "h": 3 },
          "spriteSourceSize": { "x": 0, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 1, "h": 1 } }
    ] }"#;
    let project = project(json).with("a.png", png(4, 3));
    assert_eq!(
        project.frames("a"),
        [vec![at(0, 0), at(0, 1)], vec![at(2, 1)]]
    );
}

#[test]
fn a_sidecar_adds_to_an_export_or_replaces_it() {
    let added = r#"(origin: (0, 1), animations: { "rest": (frames: ["a 10.ase"]) })"#;
    let (sheet, _) = project(EXPORT).with("a.sheet.ron", added).image("a");
    assert_eq!(sheet.origin, [0.0, 1.0]);
    assert_eq!(steps(&sheet, "rest").0, [(1, 6)]);

    let replaced = project(EXPORT).with("a.sheet.ron", "(grid: (1, 2))");
    assert_eq!(replaced.frames("a").len(), 4);
    assert_eq!(files_read(&replaced), ["a.png", "a.sheet.ron"]);
}

#[test]
fn other_json_is_passed_over() {
    let for_another = EXPORT.replace("a.png", "b.png");
    let deep = "[".repeat(100_000);
    for json in [
        "",
        "{",
        "[1]",
        r#"{"frames": 4}"#,
        r#"{"frames": []}"#,
        &for_another,
        &deep,
    ] {
        let project = project(json).with("b.png", png(4, 2));
        assert_eq!(project.frames("a").len(), 1);
        assert_eq!(files_read(&project), ["a.png"]);
    }
}

#[test]
fn an_export_follows_a_renamed_image_of_its_size() {
    let project = project(&EXPORT.replace("a.png", "Sprite-0001.png"));
    assert_eq!(project.frames("a").len(), 2);
    assert_eq!(project.with("a.png", png(9, 9)).frames("a").len(), 1);
}

#[test]
fn an_export_that_disagrees_with_its_image_is_refused() {
    for (from, to, words) in [
        (r#""w": 4"#, r#""w": 8"#, "a.json: it is for a 8x2 image"),
        (r#""x": 3"#, r#""x": 4"#, "frame \"a 10.ase\" is outside"),
        (r#""y": 1, "w": 1"#, r#""y": 1, "w": 0"#, "has been scaled"),
        (r#""to": 1"#, r#""to": 2"#, "the tag \"nod\" reaches past"),
        (r#""2""#, r#""4000000000""#, "repeat them less"),
        (
            r#""sourceSize": { "w": 2"#,
            r#""sourceSize": { "w": 4000000000"#,
            "do not fit",
        ),
        ("pingpong_reverse", "sideways", "cannot be read as a sheet"),
        (r#""meta": {"#, "", "cannot be read as a sheet"),
    ] {
        project(&EXPORT.replace(from, to)).refuses(kind::IMAGE, "a", words);
    }
    let typed = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},]}"#;
    project(typed).refuses(kind::IMAGE, "a", "trailing comma");
}
