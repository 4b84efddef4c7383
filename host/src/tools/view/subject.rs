//! What kind of asset a file is, and which folder its references may reach into.

use crate::project::asset_folder;
use crate::terminal::say;
use anyhow::{Context, Result, bail, ensure};
use jamjack_abi::assets::kind;
use jamjack_assets::shader::SHADER_EXTENSIONS;
use jamjack_assets::{
    AssetError, FONT_EXTENSIONS, IMAGE_EXTENSIONS, MAP_EXTENSIONS, strip_extension,
};
use jamjack_native::LoaderProcess;
use jamjack_player::assets::Loader;
use jamjack_player::printable::printable;
use jamjack_player::task::Cancel;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// How many folders above its own a map that belongs to no game may reach.
const MAX_CLIMB: usize = 2;
const SHEET: &str = "sheet.ron";
const KINDS: [(Kind, &[&str]); 6] = [
    (Kind::Image, IMAGE_EXTENSIONS),
    (Kind::Image, &[SHEET]),
    (Kind::Map, MAP_EXTENSIONS),
    (Kind::Font, FONT_EXTENSIONS),
    (Kind::Shader, SHADER_EXTENSIONS),
    (Kind::Sound, jamjack_sound::EXTENSIONS),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Image,
    Map,
    Font,
    Shader,
    Sound,
}

#[derive(Clone, Debug)]
pub struct Subject {
    pub kind: Kind,
    /// The file, with links followed.
    pub path: PathBuf,
    /// The only folder that the loader may read.
    pub folder: PathBuf,
    /// What the loader knows it by.
    pub name: String,
    /// Whether the folder is a game's. Any other may be someone's whole home, and is not searched.
    in_game: bool,
}

impl Subject {
    pub fn find(file: &Path) -> Result<Self> {
        let path = dunce::canonicalize(file).with_context(|| file.display().to_string())?;
        ensure!(path.is_file(), "{} is not a file", file.display());
        let text = path.to_string_lossy();
        let fits = |extensions: &[&str]| {
            extensions
                .iter()
                .any(|end| strip_extension(&text, end).is_some())
        };
        let Some(&(kind, _)) = KINDS.iter().find(|(_, extensions)| fits(extensions)) else {
            let known: Vec<_> = KINDS
                .iter()
                .flat_map(|(_, extensions)| *extensions)
                .copied()
                .collect();
            bail!(
                "{} cannot be previewed: its name must end in .{}",
                file.display(),
                known.join(", .")
            );
        };
        if let Some(folder) = asset_folder(&path) {
            return Self::within(folder, &path, kind, true);
        }
        let mut folders = path.ancestors().skip(1);
        let mut subject = Self::within(folders.next().unwrap_or(&path), &path, kind, false)?;
        for folder in folders.take(MAX_CLIMB) {
            if kind != Kind::Map || !subject.reaches_outside() {
                break;
            }
            subject = Self::within(folder, &path, kind, false)?;
            let file = file.display();
            let folder = folder.display();
            say(&printable(&format!(
                "note: {file} refers to files above it, so {folder} is read too\n"
            )));
        }
        Ok(subject)
    }

    fn within(folder: &Path, path: &Path, kind: Kind, in_game: bool) -> Result<Self> {
        let name = path.strip_prefix(folder)?.to_str();
        let name =
            name.with_context(|| format!("{}: the name is not UTF-8; rename it", path.display()))?;
        // A sheet stands for the image beside it.
        let name = strip_extension(name, SHEET)
            .unwrap_or(name)
            .replace(MAIN_SEPARATOR, "/");
        Ok(Self {
            kind,
            path: path.into(),
            folder: folder.into(),
            name,
            in_game,
        })
    }

    pub fn loader(&self) -> LoaderProcess {
        let loader = LoaderProcess::new(&self.folder, Cancel::default());
        if self.in_game {
            loader
        } else {
            loader.shallow()
        }
    }

    /// An error's text, which says where the asset folder is if that is the trouble.
    pub fn explain(&self, error: &AssetError) -> String {
        let folder = error
            .is_outside()
            .then(|| format!(". The asset folder is {}", self.folder.display()));
        printable(&format!("{error}{}", folder.unwrap_or_default()))
    }

    fn reaches_outside(&self) -> bool {
        self.loader()
            .asset(kind::MAP, &self.name)
            .0
            .is_err_and(|error| error.is_outside())
    }
}
