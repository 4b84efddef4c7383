//! Chooses the files of an asset folder that ship: what a game can load, and the licences and credits.

use crate::project;
use anyhow::{Result, bail};
use jamjack_abi::assets::kind;
use jamjack_assets::manifest::DEMO;
use jamjack_assets::{FILE_KINDS, Folder, MAP_EXTENSIONS, sounds, strip_extension, suggest};
use jamjack_native::LoaderProcess;
use jamjack_player::assets::Loader;
use jamjack_player::task::Cancel;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The file in which `jamjack site` lists what it wrote, and which marks a folder as a site.
pub const SITE_LIST: &str = ".jamjack-site";
/// Tiled's tilesets and templates, which are loaded only through a map.
const MAP_PARTS: &[&str] = &["tsx", "tx"];
/// A licence or a list of credits has one of these in its path.
const CREDIT_WORDS: [&str; 12] = [
    "acknowledg",
    "attribution",
    "authors",
    "cc-by",
    "cc0",
    "contributors",
    "copying",
    "copyright",
    "credit",
    "licence",
    "license",
    "notice",
];
/// It also has no extension or one of these, which tells `credits.txt` from `credits.psd`.
const CREDIT_EXTENSIONS: [&str; 13] = [
    "txt", "md", "rst", "htm", "html", "pdf", "rtf", "apache", "bsd", "cc0", "lesser", "mit", "ofl",
];

/// The files of an asset folder, by their path within it. Hidden ones are in neither list.
pub struct Selection {
    pub packed: Vec<String>,
    /// Those of `packed` that are there for people to read, and that no game loads.
    pub credits: BTreeSet<String>,
    /// A folder of several files, none of which is packed, is one entry.
    pub left_out: Vec<String>,
}

/// `declared` is what the manifest calls the folder.
pub fn select(root: &Path, declared: &str) -> Result<Selection> {
    require_folder(root, declared)?;
    let folder = Folder::new(root);
    let files = folder.files()?;
    let tooling = tooling_folders(root, files);
    let mut packed: BTreeSet<String> = files
        .iter()
        .filter(|file| !folders_of(file).any(|folder| tooling.contains(folder)))
        // A link to a folder may hide assets, so it goes on to be refused.
        .filter(|file| is_loadable(file) || is_credit(file) || root.join(file).is_dir())
        .cloned()
        .collect();
    let map_parts = read_by_maps(root, &packed);
    let credits = packed
        .iter()
        .filter(|file| !is_loadable(file) && !map_parts.contains(file))
        .cloned()
        .collect();
    packed.extend(map_parts);
    packed.extend(json_sheets(root, &folder, &packed));
    let (packed, left_out): (Vec<_>, Vec<_>) = files
        .iter()
        .cloned()
        .partition(|file| packed.contains(file));
    Ok(Selection {
        left_out: summarise(&left_out, &packed),
        packed,
        credits,
    })
}

/// A game needs no asset folder, but one that its manifest goes out of its way to name has to be there.
fn require_folder(root: &Path, declared: &str) -> Result<()> {
    if root.is_dir() || (declared == super::layout::ASSETS && !root.exists()) {
        return Ok(());
    }
    let beside = root.parent().unwrap_or(root).read_dir();
    let folders: Vec<_> = beside
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_dir())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    let hint = suggest(&name, folders.iter().map(String::as_str));
    bail!("there is no such folder. Correct `assets: {declared:?}` in game.ron{hint}")
}

/// The folders that hold `file`, outermost first.
fn folders_of(file: &str) -> impl Iterator<Item = &str> {
    file.match_indices('/').map(|(end, _)| &file[..end])
}

/// Cargo's output, sites and copies of the SDK, which are in the asset folder of a game whose assets are `"."`.
fn tooling_folders<'a>(root: &Path, files: &'a [String]) -> BTreeSet<&'a str> {
    let mut folders: BTreeSet<_> = files.iter().flat_map(|file| folders_of(file)).collect();
    folders.retain(|folder| {
        let folder = root.join(folder);
        project::is_target_folder(&folder)
            || folder.join(SITE_LIST).is_file()
            || folder.join("plugin-api/Cargo.toml").is_file()
    });
    folders
}

fn has_extension(file: &str, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|extension| strip_extension(file, extension).is_some())
}

fn is_loadable(file: &str) -> bool {
    if has_extension(file, &["replay.ron"]) {
        return file == DEMO;
    }
    FILE_KINDS
        .iter()
        .map(|&(_, extensions)| extensions)
        .chain([sounds::EXTENSIONS, MAP_PARTS])
        .any(|extensions| has_extension(file, extensions))
}

fn is_credit(file: &str) -> bool {
    let file = file.to_lowercase();
    let is_named = CREDIT_WORDS.iter().any(|word| file.contains(word))
        || file
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word == "ofl");
    // What follows the dot in `LICENSE-2.0` is no extension.
    let is_text = Path::new(&file).extension().is_none_or(|extension| {
        extension == "0" || CREDIT_EXTENSIONS.iter().any(|listed| extension == *listed)
    });
    let is_backup = file.ends_with(['~', '#']);
    is_named && is_text && !is_backup
}

/// A map may give any name to its tilesets and templates.
fn read_by_maps(root: &Path, files: &BTreeSet<String>) -> Vec<String> {
    let mut loader = LoaderProcess::new(root, Cancel::default());
    files
        .iter()
        .filter(|file| has_extension(file, MAP_EXTENSIONS))
        .flat_map(|map| loader.asset(kind::MAP, map).1)
        .collect()
}

/// A JSON file beside an image ships only if it is that image's sheet.
fn json_sheets(root: &Path, folder: &Folder, files: &BTreeSet<String>) -> Vec<String> {
    let mut loader = LoaderProcess::new(root, Cancel::default());
    files
        .iter()
        .filter(|file| jamjack_assets::has_json_beside(folder, file))
        .flat_map(|image| loader.asset(kind::IMAGE, image).1)
        .collect()
}

fn summarise(left_out: &[String], packed: &[String]) -> Vec<String> {
    let in_use: BTreeSet<_> = packed.iter().flat_map(|file| folders_of(file)).collect();
    let mut groups = BTreeMap::<&str, Vec<&str>>::new();
    for file in left_out {
        let unused = folders_of(file).find(|folder| !in_use.contains(folder));
        groups.entry(unused.unwrap_or(file)).or_default().push(file);
    }
    let describe = |(folder, files): (&str, Vec<&str>)| match files[..] {
        [file] => file.into(),
        _ => format!("{folder}/ ({} files)", files.len()),
    };
    groups.into_iter().map(describe).collect()
}
