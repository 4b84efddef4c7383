//! A loader that runs apart from whoever asks it, since a decoder may crash or hang on a stranger's file.

use super::{Loader, Outcome, is_well_formed};
use jamjack_assets::{AssetError, Folder, Loaded, Pixels, sounds};
use jamjack_sound::{Formats, Sound};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// What to say of a file when the loader does not answer for it.
pub const DECODER_CRASHED: &str = "it is damaged, or too large: its decoder crashed";

/// [`jamjack_assets::load`], or the part of it that a program has.
type Load = fn(&Folder, u32, &str) -> Result<Loaded, AssetError>;

#[derive(Serialize, Deserialize)]
pub enum LoadJob {
    Asset { kind: u32, name: String },
    Sound(String),
    Chunk { name: String, number: usize },
    SoundFiles,
}

#[derive(Serialize, Deserialize)]
pub enum Product {
    Asset(ByteBuf, Option<Pixels>),
    Sound(ByteBuf),
    SoundFiles(Vec<(String, String)>),
}

impl From<Loaded> for Product {
    fn from(loaded: Loaded) -> Self {
        Self::Asset(loaded.description.into(), loaded.pixels)
    }
}

impl LoadJob {
    /// The loader's side.
    pub fn perform(self, folder: &Folder, load: Load, sounds: Formats) -> Outcome<Product> {
        let product = match self {
            Self::Asset { kind, name } => load(folder, kind, &name).map(Product::from),
            Self::Sound(name) => sounds
                .load(folder, &name)
                .map(|sound| Product::Sound(sound.to_bytes().into())),
            Self::Chunk { name, number } => sounds
                .load_chunk(folder, &name, number)
                .map(|samples| Product::Sound(samples.into())),
            Self::SoundFiles => sound_files(folder).map(Product::SoundFiles),
        };
        (product, folder.take_files_read())
    }

    /// As [`perform`](Self::perform), for a program that is asked for no sound, and so has no code for one.
    pub fn perform_asset(self, folder: &Folder, load: Load) -> Outcome<Product> {
        let Self::Asset { kind, name } = self else {
            unreachable!("it is asked for nothing else")
        };
        let product = load(folder, kind, &name).map(Product::from);
        (product, folder.take_files_read())
    }
}

/// See [`Loader::sound_files`].
pub fn sound_files(folder: &Folder) -> Result<Vec<(String, String)>, AssetError> {
    Ok(folder
        .stems(sounds::EXTENSIONS)?
        .filter(|(file, stem)| !sounds::gives_way(folder, file, stem))
        .map(|(file, stem)| (file.into(), stem.into()))
        .collect())
}

/// The asker's side. Nothing that comes back is believed.
pub trait RemoteLoader {
    /// `name` is for an error.
    fn submit(&mut self, name: &str, job: LoadJob) -> Outcome<Product>;
    /// See [`Loader::reset`].
    fn stop(&mut self);
    /// See [`Loader::id`].
    fn worker_id(&self) -> Option<u32> {
        None
    }
}

impl<R: RemoteLoader> Loader for R {
    fn asset(&mut self, kind: u32, name: &str) -> Outcome<Loaded> {
        let (product, files) = self.submit(
            name,
            LoadJob::Asset {
                kind,
                name: name.into(),
            },
        );
        let loaded = product.and_then(|product| match product {
            Product::Asset(description, pixels) if pixels.iter().all(is_well_formed) => {
                Ok(Loaded {
                    description: description.into_vec(),
                    pixels,
                })
            }
            _ => Err(AssetError::new(name, "it decoded to a malformed image")),
        });
        (loaded, files)
    }

    fn sound(&mut self, name: &str) -> Outcome<Sound> {
        let (product, files) = self.submit(name, LoadJob::Sound(name.into()));
        let sound = product.and_then(|product| match product {
            Product::Sound(bytes) => {
                Sound::from_bytes(&bytes).map_err(|cause| AssetError::new(name, cause))
            }
            _ => Err(AssetError::new(name, DECODER_CRASHED)),
        });
        (sound, files)
    }

    fn chunk(&mut self, name: &str, number: usize) -> Result<Vec<u8>, AssetError> {
        match self
            .submit(
                name,
                LoadJob::Chunk {
                    name: name.into(),
                    number,
                },
            )
            .0?
        {
            Product::Sound(samples) => Ok(samples.into_vec()),
            _ => Err(AssetError::new(name, DECODER_CRASHED)),
        }
    }

    fn sound_files(&mut self) -> Vec<(String, String)> {
        match self.submit("", LoadJob::SoundFiles).0 {
            Ok(Product::SoundFiles(files)) => files,
            _ => Vec::new(),
        }
    }

    fn reset(&mut self) {
        self.stop();
    }

    fn id(&self) -> Option<u32> {
        self.worker_id()
    }
}
