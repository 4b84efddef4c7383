//! `shaper.wasm`: shapes text, and draws the glyphs that come of that.

#[path = "../../decoders/src/exports.rs"]
mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    let LoadJob::Asset { kind, name } = job else {
        unreachable!("it is asked for nothing else")
    };
    let product = jamjack_assets::load_shaped(folder, kind, &name).map(Product::from);
    (product, folder.take_files_read())
}
