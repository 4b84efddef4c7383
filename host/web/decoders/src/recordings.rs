//! `recordings.wasm`: decodes sounds.

#![no_main]

mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    job.perform(folder, |_, _, _| {
        unreachable!("it is asked only for sounds")
    })
}
