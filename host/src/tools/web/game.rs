//! One game, as the files and the description that a page has of it.

use super::page;
use crate::pack::{self, Selection, Shipped};
use crate::project::{Profile, Project};
use crate::source::Files;
use crate::{picture, wasm};
use anyhow::{Context, Result};
use jamjack_abi::assets::kind;
use jamjack_abi::extension;
use jamjack_assets::manifest::{COVER, DEMO, Manifest};
use jamjack_assets::shader::SHADER_EXTENSIONS;
use jamjack_assets::{Folder, IMAGE_EXTENSIONS, precompiled, strip_extension};
use jamjack_native::LoaderProcess;
use jamjack_native::files::Scratch;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::Loader;
use jamjack_player::site::{self, Download, SiteGame};
use jamjack_player::task::Cancel;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// The kinds of image that a browser shows as they are.
const BROWSER_IMAGES: [&str; 3] = ["png", "jpg", "jpeg"];

/// A game that is wanted as wasm. Only a source folder's build runs any of its code.
pub struct Entry {
    pub game: GameFiles,
    code: Code,
    _unpacked: Option<Scratch>,
}

enum Code {
    Unbuilt(Project),
    File(PathBuf),
}

impl Entry {
    /// A source folder or a `.jam` file.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            let project = Project::open(path)?;
            return Ok(Self {
                game: project.files(Profile::Release)?,
                code: Code::Unbuilt(project),
                _unpacked: None,
            });
        }
        let scratch = Scratch::new()?;
        let game = pack::unpack_wasm(path, &scratch)?;
        Ok(Self {
            code: Code::File(game.code().into()),
            game,
            _unpacked: Some(scratch),
        })
    }

    /// A game of the library.
    pub fn listed(game: GameFiles) -> Result<Self> {
        let file = game.wasm.clone().with_context(|| {
            format!(
                "the library's {} has no game.wasm. Name its source folder, or a pack that has one",
                game.manifest.id
            )
        })?;
        Ok(Self {
            game,
            code: Code::File(file),
            _unpacked: None,
        })
    }

    /// Its `game.wasm`, which is built first if it is a source folder.
    pub fn module(&self) -> Result<Vec<u8>> {
        match &self.code {
            Code::Unbuilt(project) => project.build_wasm(),
            Code::File(file) => wasm::read(file),
        }
    }

    pub fn publish(&self) -> Result<Published> {
        Published::new(&self.game, wasm::without_names(self.module()?))
    }
}

pub struct Published {
    pub manifest: Arc<Manifest>,
    pub game: SiteGame,
    /// By their paths in the page.
    pub files: Files,
    /// Its part of licenses.txt.
    pub credits: String,
    pub selection: Selection,
}

impl Published {
    pub fn new(game: &GameFiles, code: Vec<u8>) -> Result<Self> {
        let Shipped {
            manifest,
            mut assets,
            selection,
        } = pack::shipped(game)?;
        let id = &game.manifest.id;
        let mut files = Files::new();
        let mut add = |extension: &str, bytes: Vec<u8>| {
            let download = Download {
                url: format!("games/{id}-{:016x}.{extension}", xxh3_64(&bytes)),
                bytes: bytes.len() as u64,
            };
            files.insert(download.url.clone(), bytes);
            download
        };
        let mut credits = String::new();
        for (name, bytes) in assets.extract_if(.., |name, _| selection.credits.contains(name)) {
            let text = match strip_extension(&name, "pdf") {
                Some(_) => format!("See {}.", add("pdf", bytes).url),
                None => String::from_utf8_lossy(&bytes).into_owned(),
            };
            credits += &page::section(&game.manifest.title, &name, &text);
        }
        let cover = take_cover(&game.assets, &mut assets, &code);
        let mut loader = LoaderProcess::new(&game.assets, Cancel::default());
        for (file, bytes) in assets
            .iter_mut()
            .filter(|(file, _)| precompiled::is_compiled(file))
        {
            *bytes = precompiled::wrap(&loader.precompile(file));
        }
        compile_shaders(&mut loader, &game.assets, &mut assets, &code);
        let described = SiteGame {
            manifest,
            code: add("wasm", code),
            assets: add("bin", site::bundle(&assets)),
            cover: cover.map(|(extension, bytes)| add(extension, bytes)),
            has_demo: assets.contains_key(DEMO),
            decoders: site::decoders(&assets),
        };
        Ok(Self {
            manifest: game.manifest.clone(),
            game: described,
            files,
            credits,
            selection,
        })
    }
}

/// A page has no shader compiler, so it is given what each shader comes to, or what is wrong with it.
fn compile_shaders(loader: &mut LoaderProcess, root: &Path, assets: &mut Files, code: &[u8]) {
    let is_shader = |file: &&String| {
        SHADER_EXTENSIONS
            .iter()
            .any(|end| strip_extension(file, end).is_some())
    };
    let mut shaders = Vec::from_iter(
        assets
            .keys()
            .filter(is_shader)
            .map(|file| (file.clone(), file.clone())),
    );
    if pack::extensions_in(code).any(|name| name == extension::SHADERS) {
        let folder = Folder::new(root);
        let built_in = jamjack_shader::BUILT_IN
            .iter()
            .filter(|(name, _)| matches!(folder.find(name, SHADER_EXTENSIONS), Ok(None)));
        shaders.extend(built_in.map(|(name, _)| (format!("{name}.glsl"), name.to_string())));
    }
    for (file, name) in shaders {
        let compiled = loader
            .asset(kind::SHADER, &name)
            .0
            .map(|loaded| loaded.description);
        assets.insert(file, precompiled::wrap(&compiled));
    }
}

/// Whether a game's code or one of its files may name the cover. Only the SDK's `recover.rs` is known not to.
fn may_name_cover(bytes: &[u8]) -> bool {
    let count = |word: &str| {
        bytes
            .windows(word.len())
            .filter(|it| *it == word.as_bytes())
            .count()
    };
    count(COVER) > count("recover.rs")
}

/// The cover, as an extension and a file that a browser can show. It leaves `assets` unless the game may draw
/// it, since a game with no other image then needs no decoder.
fn take_cover(root: &Path, assets: &mut Files, code: &[u8]) -> Option<(&'static str, Vec<u8>)> {
    let folder = Folder::new(root);
    let file = folder.find(COVER, IMAGE_EXTENSIONS).ok()??;
    let bytes = assets.remove(file)?;
    if may_name_cover(code) || assets.values().any(|other| may_name_cover(other)) {
        assets.insert(file.into(), bytes.clone());
    }
    let shown = BROWSER_IMAGES
        .into_iter()
        .find(|extension| strip_extension(file, extension).is_some());
    if let Some(extension) = shown {
        return Some((extension, bytes));
    }
    let (image, _) = LoaderProcess::new(root, Cancel::default()).asset(kind::IMAGE, file);
    Some((
        "png",
        picture::encode_png(&image.ok()?.first_frame()?).ok()?,
    ))
}
