//! A loader for files in memory that need no decoder of another's making.

use super::{Loader, Outcome, remote};
use jamjack_assets::{AssetError, Folder, Loaded, NO_DECODER};
use jamjack_sound::Sound;

/// See [`jamjack_assets::load_basic`].
pub struct BasicLoader(pub Folder);

impl Loader for BasicLoader {
    fn asset(&mut self, kind: u32, name: &str) -> Outcome<Loaded> {
        (
            jamjack_assets::load_basic(&self.0, kind, name),
            self.0.take_files_read(),
        )
    }

    fn sound(&mut self, name: &str) -> Outcome<Sound> {
        (
            jamjack_sound::load_basic(&self.0, name),
            self.0.take_files_read(),
        )
    }

    fn chunk(&mut self, name: &str, _: usize) -> Result<Vec<u8>, AssetError> {
        Err(AssetError::new(name, NO_DECODER))
    }

    fn sound_files(&mut self) -> Vec<(String, String)> {
        remote::sound_files(&self.0).unwrap_or_default()
    }

    fn reset(&mut self) {}
}
