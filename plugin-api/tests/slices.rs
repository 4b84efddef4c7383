//! Drawing slices and asking about them, through the real loader.

use jamjack_abi::draw::{Batch, PAYLOAD, Record, Region};
use jamjack_api::embed::{Fetched, Painter, Services, Setup, Surface, View};
use jamjack_api::prelude::*;
use jamjack_assets::Folder;
use std::cell::RefCell;
use std::rc::Rc;

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16"/>"#;
const SHEET: &str = r#"{
 "frames": [{ "frame": { "x": 0, "y": 0, "w": 16, "h": 16 } }, { "frame": { "x": 16, "y": 0, "w": 16, "h": 16 } }],
 "meta": {
  "frameTags": [{ "name": "e\u0301lan", "from": 1, "to": 1 }],
  "slices": [
   { "name": "hand", "keys": [{ "frame": 1, "bounds": { "x": 2, "y": 3, "w": 4, "h": 4 }, "pivot": { "x": 1, "y": 4 } }] },
   { "name": "panel", "keys": [{ "frame": 0, "bounds": { "x": 4, "y": 6, "w": 10, "h": 8 },
     "center": { "x": 1, "y": 2, "w": 6, "h": 2 } }] }
  ]
 }
}"#;

struct Host {
    folder: Folder,
    problems: RefCell<Vec<String>>,
}

impl Services for Host {
    fn asset(&self, kind: u32, name: &str, _older: u32) -> Option<Fetched> {
        let loaded = jamjack_assets::load(&self.folder, kind, name).ok()?;
        Some(Fetched {
            image: 1,
            description: loaded.description,
        })
    }

    fn upload(&self, _: &str, _: [u32; 2], _: &[u8]) -> u32 {
        unreachable!("slices generate no images")
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], bytes: &[u8]) {
        let problem = String::from_utf8_lossy(bytes);
        self.problems.borrow_mut().push(problem.into());
    }
}

fn stage() -> (Rc<Host>, Painter) {
    let files = [("ui.svg", PICTURE), ("ui.json", SHEET)];
    let host = Rc::new(Host {
        folder: Folder::in_memory(files.map(|(file, text)| (file.into(), text.into())).into()),
        problems: RefCell::default(),
    });
    let setup = Setup {
        size: Vec2::splat(64.0),
        pixel_art: true,
        actions: Rc::new([]),
    };
    (host.clone(), Painter::new(host, setup))
}

/// Each sprite's part of its image, and its place and size on the screen.
fn draw(painter: &mut Painter, draw: impl FnOnce(&mut Canvas)) -> Vec<([u16; 4], Rect)> {
    let mut records = [Record::default(); 32];
    let mut batches = [Batch::default(); 4];
    let mut regions = [Region::default(); 64];
    let surface = Surface {
        records: &mut records,
        batches: &mut batches,
        regions: &mut regions,
    };
    let view = View {
        resolution: 1.0,
        shake: 1.0,
        flash: 1.0,
        binding: &|_| "",
    };
    let header = painter.paint(surface, view, 0, draw);
    let sprite = |record: &Record| {
        let source = regions[usize::from((record.tag >> PAYLOAD) as u16)].rect;
        let size = vec2(source[2].into(), source[3].into()) * Vec2::from(record.b);
        (source, Rect::at(record.a.into(), size.round()))
    };
    records[..header.records as usize]
        .iter()
        .map(sprite)
        .collect()
}

#[test]
fn a_slice_is_found_in_the_frames_that_have_it() {
    let (host, painter) = stage();
    let assets = painter.assets();
    assert_eq!(assets.slice("ui", "hand", 0), None);
    let hand = assets.slice("ui", "hand", 3).unwrap();
    assert_eq!(hand.rect, Rect::new(2.0, 3.0, 4.0, 4.0));
    assert_eq!(hand.pivot, Some(vec2(3.0, 7.0)));
    assert_eq!(assets.image_size("ui#hand"), vec2(4.0, 4.0));
    assert!(host.problems.borrow().is_empty());

    assert_eq!(assets.slice("ui", "hnad", 0), None);
    assert!(host.problems.borrow()[0].contains("did you mean \"hand\"?"));
}

#[test]
fn a_nine_slice_takes_its_own_borders() {
    let (_, mut painter) = stage();
    let rect = Rect::new(0.0, 0.0, 40.0, 20.0);
    for (image, [left, top]) in [("ui", [4, 6]), ("ui#panel", [0, 0])] {
        let cells = draw(&mut painter, |canvas| {
            _ = canvas.nine_slice(image, rect, None)
        });
        assert_eq!(cells.len(), 9);
        assert_eq!(
            cells[4],
            ([left + 1, top + 2, 6, 2], Rect::new(1.0, 2.0, 36.0, 14.0))
        );
        assert_eq!(
            cells[8],
            ([left + 7, top + 4, 3, 4], Rect::new(37.0, 16.0, 3.0, 4.0))
        );
    }
}

#[test]
fn borders_share_a_rectangle_that_is_too_small() {
    let (_, mut painter) = stage();
    let rect = Rect::new(0.0, 0.0, 4.0, 3.0);
    let own = draw(&mut painter, |canvas| {
        _ = canvas.nine_slice("ui", rect, None)
    });
    assert_eq!(own[8].1, Rect::new(1.0, 1.0, 3.0, 2.0));
    let even = draw(&mut painter, |canvas| {
        _ = canvas.nine_slice("ui", rect, 5.0)
    });
    assert_eq!(even[8], ([11, 11, 5, 5], Rect::new(2.0, 1.5, 2.0, 2.0)));
}

#[test]
fn an_image_with_no_nine_slice_is_stretched_and_reported() {
    let (host, mut painter) = stage();
    let rect = Rect::new(0.0, 0.0, 40.0, 20.0);
    let cells = draw(&mut painter, |canvas| {
        _ = canvas.nine_slice("ui#hand", rect, None)
    });
    assert_eq!(cells, [([0, 0, 4, 4], rect)]);
    assert!(host.problems.borrow()[0].contains("has no nine-slice"));
}

#[test]
fn an_animation_is_found_however_its_accents_are_spelled() {
    let (_, painter) = stage();
    for name in ["\u{e9}lan", "e\u{301}lan"] {
        assert_eq!(painter.assets().animation_ticks("ui", name), 6);
    }
}
