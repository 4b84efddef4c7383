//! `sequences.wasm`: plays tracker modules and reads MIDI, and decodes recordings too.

#![no_main]

mod exports;

use jamjack_assets::Folder;
use jamjack_player::assets::{LoadJob, Outcome, Product};
use jamjack_sound::Formats;

fn perform(job: LoadJob, folder: &Folder) -> Outcome<Product> {
    job.perform(
        folder,
        |_, _, _| unreachable!("it is asked only for sounds"),
        Formats::ALL,
    )
}
