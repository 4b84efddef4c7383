//! A game's decoded assets, which outlive any one instance of it, and the seam that they come through.

mod basic;
mod decoder;
mod remote;
mod residency;
mod sounds;
mod store;

pub use basic::BasicLoader;
pub use decoder::SoundDecoder;
pub use remote::{DECODER_CRASHED, LoadJob, Product, RemoteLoader};
pub use sounds::{Decoded, SoundBank, SoundEvent, SoundRequest};
pub use store::{AssetStore, GameAssets, is_well_formed};

use jamjack_assets::{AssetError, Loaded};
use jamjack_sound::Sound;

/// What a loader made, and the files that it read for that.
pub type Outcome<T> = (Result<T, AssetError>, Vec<String>);

/// Lists and decodes the files of one game.
pub trait Loader {
    /// Loads an asset of one of the ABI's kinds.
    fn asset(&mut self, kind: u32, name: &str) -> Outcome<Loaded>;
    fn sound(&mut self, name: &str) -> Outcome<Sound>;
    /// See [`jamjack_sound::load_chunk`].
    fn chunk(&mut self, name: &str, number: usize) -> Result<Vec<u8>, AssetError>;
    /// A sound with nothing left to stream.
    fn whole_sound(&mut self, name: &str) -> Result<Sound, AssetError> {
        self.sound(name)
            .0?
            .complete(|number| self.chunk(name, number))
    }
    /// Each sound file, and that file less its extension.
    fn sound_files(&mut self) -> Vec<(String, String)>;
    /// Frees what it holds. The next job sees the files as they are by then.
    fn reset(&mut self);
    /// The number that a debugger knows it by.
    fn id(&self) -> Option<u32> {
        None
    }
}

/// Whether a change to `changed`, a file or folder within the asset folder, may alter the asset that was
/// asked for as `name` and made from `files`. A new file counts if the name could come to mean it, or
/// if it could be the sheet of one of them.
fn is_affected(name: &str, files: &[String], changed: &str) -> bool {
    let stem = |path: &'_ str| {
        path.rsplit('/')
            .next()
            .and_then(|file| file.split('.').next())
            .map(str::to_owned)
    };
    let inside = |file: &String| {
        file.strip_prefix(changed)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let is_alike = |path: &str| stem(path) == stem(changed);
    changed.is_empty()
        || is_alike(name)
        || files.iter().any(|file| inside(file) || is_alike(file))
        || jamjack_assets::may_join_map(files, changed)
}

#[cfg(test)]
mod tests {
    use super::is_affected;

    #[test]
    fn a_new_sheet_affects_the_slices_of_its_image() {
        let files = ["art/ui.png".into()];
        assert!(is_affected("ui#button", &files, "art/ui.json"));
        assert!(!is_affected("ui#button", &files, "art/hero.json"));
    }
}
