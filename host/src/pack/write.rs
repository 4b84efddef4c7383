//! Writes a pack. The same game always gives the same bytes.

use super::assets::{self, Selection};
use super::layout::{self, ASSETS, MAX_BYTES, NEEDS, Needs, Paths, WASM};
use super::names;
use anyhow::{Context, Result, ensure};
use jamjack_abi::extension;
use jamjack_assets::Folder;
use jamjack_assets::manifest::{self, Manifest};
use jamjack_assets::{BMFONT, FONT_SIDECAR, strip_extension};
use jamjack_native::files::write_atomically;
use jamjack_native::game_files::{GameFiles, TARGET};
use jamjack_native::glibc::{self, Version};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

/// What a pack came to.
pub struct Written {
    pub bytes: u64,
    /// The oldest glibc that it runs on.
    pub glibc: Option<Version>,
    pub assets: Selection,
}

/// All that a game's pack holds.
pub struct Gathered {
    pub contents: Contents,
    /// The oldest glibc that loads its library.
    pub glibc: Option<Version>,
    pub assets: Selection,
}

/// Files, by their path in an archive.
pub type Contents = BTreeMap<String, Vec<u8>>;

/// What ships of a game in every form, apart from its code.
pub struct Shipped {
    /// The text of its game.ron.
    pub manifest: String,
    /// By their paths within the asset folder.
    pub assets: Contents,
    pub selection: Selection,
}

/// Packs a game that has been built, for this platform alone.
pub fn write(game: &GameFiles, to: &Path) -> Result<Written> {
    write_with_wasm(game, None, to)
}

/// Packs a game that has been built, along with its `game.wasm` if it has one.
pub fn write_with_wasm(game: &GameFiles, wasm: Option<Vec<u8>>, to: &Path) -> Result<Written> {
    let Gathered {
        contents,
        glibc,
        assets,
    } = gather(game, Some(TARGET), wasm)?;
    let bytes = zipped(&contents, |_| false)?;
    let unpacked = contents.values().map(|file| file.len() as u64).sum();
    layout::check_size(bytes.len() as u64, unpacked).context("no host would open this pack")?;
    finish(&bytes, glibc, assets, to)
}

pub fn finish(
    bytes: &[u8],
    glibc: Option<Version>,
    assets: Selection,
    to: &Path,
) -> Result<Written> {
    write_atomically(to, bytes)
        .with_context(|| format!("{} could not be written", to.display()))?;
    Ok(Written {
        bytes: bytes.len() as u64,
        glibc,
        assets,
    })
}

/// Refuses a game that could not be unpacked on Windows.
pub fn check_names(game: &GameFiles) -> Result<()> {
    let selection =
        assets::select(&game.assets, &game.manifest.assets).with_context(|| unpackable(game))?;
    names::check_for_windows(&game.manifest.id, &selection.packed)
}

fn unpackable(game: &GameFiles) -> String {
    format!(
        "the asset folder, {}, cannot be packed",
        game.assets.display()
    )
}

/// With a `target`, the game's library is taken, as the one for that.
pub fn gather(game: &GameFiles, target: Option<&str>, wasm: Option<Vec<u8>>) -> Result<Gathered> {
    let read = |_| std::fs::read(&game.library).with_context(|| game.library.display().to_string());
    let library = target.map(read).transpose()?;
    let glibc = library.as_deref().and_then(glibc::needed);
    let Shipped {
        manifest,
        assets,
        selection,
    } = shipped(game)?;
    let has_new_fonts = assets.keys().any(|file| {
        [BMFONT, FONT_SIDECAR]
            .iter()
            .any(|end| strip_extension(file, end).is_some())
    });
    let mut contents: Contents = assets
        .into_iter()
        .map(|(file, bytes)| (format!("{ASSETS}/{file}"), bytes))
        .collect();
    contents.insert(manifest::FILE.into(), manifest.into());
    let used = library
        .iter()
        .chain(&wasm)
        .flat_map(|code| layout::extensions_in(code));
    let extensions = used
        .chain(game.manifest.has_options().then_some(extension::OPTIONS))
        .chain(has_new_fonts.then_some(extension::TEXT))
        .map(String::from);
    contents.insert(
        NEEDS.into(),
        Needs::new(glibc.clone(), extensions.collect())
            .to_text()?
            .into(),
    );
    contents.extend(target.map(layout::library).zip(library));
    contents.extend(wasm.map(|module| (WASM.into(), module)));
    Ok(Gathered {
        contents,
        glibc,
        assets: selection,
    })
}

pub fn shipped(game: &GameFiles) -> Result<Shipped> {
    // Written afresh, since the author's may say where on their machine the assets are.
    let manifest = Manifest {
        assets: ASSETS.into(),
        ..Manifest::clone(&game.manifest)
    };
    let refused = || unpackable(game);
    let selection = assets::select(&game.assets, &game.manifest.assets).with_context(refused)?;
    Ok(Shipped {
        manifest: to_ron(&manifest)?,
        assets: read_assets(&game.assets, &selection.packed).with_context(refused)?,
        selection,
    })
}

pub(super) fn to_ron(value: &impl serde::Serialize) -> Result<String> {
    let style = ron::ser::PrettyConfig::new()
        .new_line("\n")
        .struct_names(true)
        .compact_arrays(true);
    Ok(ron::ser::to_string_pretty(value, style)?)
}

/// A link to another file in the folder is packed as a copy. Any other link would put one of the author's
/// private files in a public pack.
fn read_assets(root: &Path, files: &[String]) -> Result<Contents> {
    let folder = Folder::new(root);
    let mut paths = Paths::default();
    let mut total = 0;
    for file in files {
        let path = root.join(file);
        if path.is_symlink() {
            let inside = |real: &Path| {
                real.is_file() && root.canonicalize().is_ok_and(|root| real.starts_with(root))
            };
            ensure!(
                path.canonicalize().is_ok_and(|real| inside(&real)),
                "{file} is a symbolic link to something other than a file in this folder. Put a copy in its place"
            );
        }
        paths
            .add(&format!("{ASSETS}/{file}"))
            .with_context(|| format!("rename or remove {file}"))?;
        total += path.metadata().with_context(|| file.clone())?.len();
    }
    layout::check_size(total, total)?;
    files
        .iter()
        .map(|file| Ok((file.clone(), folder.read(file, MAX_BYTES)?)))
        .collect()
}

/// Compressing a file again would be most of the time that a large pack takes, and gain nothing.
fn method(path: &str) -> CompressionMethod {
    let extension = Path::new(path).extension().unwrap_or_default();
    let compressed = [
        "jpg", "jpeg", "ogg", "oga", "opus", "mp3", "flac", "png", "gif", "webp",
    ]
    .iter()
    .any(|it| extension.eq_ignore_ascii_case(it));
    if compressed {
        CompressionMethod::Stored
    } else {
        CompressionMethod::Deflated
    }
}

/// A zip file with no dates or owners in it.
pub fn zipped(contents: &Contents, is_program: impl Fn(&str) -> bool) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in contents {
        let options = SimpleFileOptions::default()
            .compression_method(method(path))
            .last_modified_time(DateTime::default())
            .unix_permissions(if is_program(path) { 0o755 } else { 0o644 });
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
