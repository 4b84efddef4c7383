//! Markup, as it is read, shaped, wrapped and drawn.

#![no_main]

use jamjack_abi::draw::{Batch, Record, Region};
use jamjack_api::embed::{Fetched, Painter, Services, Setup, Surface, View};
use jamjack_api::prelude::*;
use jamjack_assets::Folder;
use std::rc::Rc;

/// Loads the dialogue example's files, and ignores the mistakes that are reported.
struct Host(Folder);

impl Services for Host {
    fn asset(&self, kind: u32, name: &str, _older: u32) -> Option<Fetched> {
        let loaded = jamjack_assets::load(&self.0, kind, name).ok()?;
        Some(Fetched {
            image: 1,
            description: loaded.description,
        })
    }

    fn upload(&self, _: &str, _: [u32; 2], _: &[u8]) -> u32 {
        1
    }

    fn command(&self, _: u32, _: &str, _: [f32; 4], _: &[u8]) {}
}

thread_local! {
    static HOST: Rc<Host> = Rc::new(Host(Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/dialogue/assets"))));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let setup = Setup {
        size: Vec2::splat(256.0),
        pixel_art: true,
        actions: Rc::new([]),
    };
    let surface = Surface {
        records: &mut [Record::default(); 1024],
        batches: &mut [Batch::default(); 16],
        regions: &mut [Region::default(); 1024],
    };
    let view = View {
        resolution: 1.0,
        shake: 1.0,
        flash: 1.0,
        binding: &|_| "Key",
    };
    Painter::new(HOST.with(Rc::clone), setup).paint(surface, view, 0, |canvas| {
        let markup = canvas.markup(text).with("name", text);
        let half = markup.letters() / 2;
        canvas.text(Vec2::ZERO, markup).wrap(90.0).reveal(half);
    });
});
