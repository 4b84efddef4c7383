//! What a pack holds, under which names and within which limits.

use abi_stable::library::RootModule;
use anyhow::{Result, bail, ensure};
use jamjack_abi::PluginRef;
use jamjack_abi::extension;
use jamjack_assets::text::parse_ron;
use jamjack_native::game_files::TARGET;
use jamjack_native::glibc::{self, Version};
use jamjack_native::os::linking;
use jamjack_player::printable::printable_within;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use jamjack_native::game_files::{ASSETS, LIBRARIES, WASM, library};

/// The file that holds a [`Needs`].
pub const NEEDS: &str = "pack.ron";
/// That of a pack that lists extensions. Any other is written as format 1, which every host reads.
const FORMAT: u32 = 2;
/// What format 2 calls its struct, before the extensions' names. A host of format 1 would pass over their list,
/// but it stops at this and quotes it.
const NEWER: &str = "Needs_a_newer_Jamjack_for";

/// The most bytes in a pack, packed or unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
/// The most files and folders: as many as an asset folder may hold, and the rest of the pack.
pub const MAX_ENTRIES: usize = 20_100;
const MAX_PATH_BYTES: usize = 255;
/// Past [`FREE_BYTES`], a pack may unpack to only this many times its size.
const MAX_RATIO: u64 = 100;
const FREE_BYTES: u64 = 64 << 20;

/// Checks what a pack of `packed` bytes would unpack to.
pub fn check_size(packed: u64, unpacked: u64) -> Result<()> {
    let megabytes = unpacked >> 20;
    let limit = MAX_BYTES >> 20;
    ensure!(
        unpacked <= MAX_BYTES,
        "its files come to {megabytes} MB, and the limit is {limit} MB"
    );
    ensure!(
        unpacked <= FREE_BYTES + packed * MAX_RATIO,
        "its files come to {megabytes} MB, over {MAX_RATIO} times their packed size, like a zip bomb's"
    );
    Ok(())
}

/// The paths in a pack, each safe to create below a folder on any system.
#[derive(Default)]
pub struct Paths {
    /// Whether each is a folder, by its path in lower case.
    seen: HashMap<String, bool>,
}

impl Paths {
    /// Adds a file, or a folder if `path` ends with a slash.
    pub fn add(&mut self, path: &str) -> Result<()> {
        if path.len() > MAX_PATH_BYTES {
            let start: String = path.chars().take(60).collect();
            bail!("the path that begins {start:?} is longer than {MAX_PATH_BYTES} bytes");
        }
        let (bare, is_folder) = path
            .strip_suffix('/')
            .map_or((path, false), |bare| (bare, true));
        ensure!(
            bare.split('/').all(|part| !matches!(part, "" | "." | "..")),
            "the path {path:?} leads outside the game's folder, or nowhere"
        );
        if let Some(character) = bare
            .chars()
            .find(|&c| c.is_control() || c == '\\' || c == ':')
        {
            bail!("the path {path:?} holds {character:?}, which a file's name may not");
        }
        let folded = bare.to_lowercase();
        let folders = folded
            .match_indices('/')
            .map(|(end, _)| (&folded[..end], true));
        for (entry, is_folder) in folders.chain([(&*folded, is_folder)]) {
            let was_folder = self.seen.insert(entry.into(), is_folder);
            ensure!(
                was_folder.is_none_or(|was_folder| was_folder && is_folder),
                "the name {entry:?} is used twice, if letter case is ignored"
            );
        }
        ensure!(
            self.seen.len() <= MAX_ENTRIES,
            "it has more than {MAX_ENTRIES} files and folders"
        );
        Ok(())
    }
}

/// Which of a pack's builds is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Whichever this host can run.
    Any,
    Wasm,
}

/// What a pack needs of a host, so that one which cannot run it can say why without loading it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack")]
pub struct Needs {
    format: u32,
    /// The major version of the ABI. Minor versions work together in both directions.
    #[serde(default = "first_abi")]
    abi: u32,
    /// The oldest glibc that loads each target's library.
    #[serde(default)]
    glibc: BTreeMap<String, Version>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    extensions: BTreeSet<String>,
}

/// The extensions that a game's library or module has been [marked](extension::MARK) with.
pub fn extensions_in(code: &[u8]) -> impl Iterator<Item = &'static str> {
    extension::ALL.into_iter().filter(|name| {
        memchr::memmem::find(code, format!("{}{name}", extension::MARK).as_bytes()).is_some()
    })
}

fn first_abi() -> u32 {
    1
}

fn host_abi() -> u32 {
    PluginRef::VERSION_STRINGS
        .parsed()
        .expect("cargo gives a valid version")
        .major
}

impl Needs {
    /// For a library that was built with this host's SDK.
    pub fn new(glibc: Option<Version>, extensions: BTreeSet<String>) -> Self {
        let glibc = glibc
            .map(|version| (TARGET.to_owned(), version))
            .into_iter()
            .collect();
        Self {
            format: if extensions.is_empty() { 1 } else { FORMAT },
            abi: host_abi(),
            glibc,
            extensions,
        }
    }

    /// The text of its [`NEEDS`].
    pub fn to_text(&self) -> Result<String> {
        let text = super::write::to_ron(self)?;
        if self.extensions.is_empty() {
            return Ok(text);
        }
        let names = self
            .extensions
            .iter()
            .filter_map(|name| name.split('.').next());
        Ok(text.replacen(
            "Pack",
            &format!("{NEWER}_{}", Vec::from_iter(names).join("_and_")),
            1,
        ))
    }

    /// Reads a [`NEEDS`], and checks that this host is new enough.
    pub fn parse(text: &[u8]) -> Result<Self> {
        let name = text
            .iter()
            .position(|&byte| byte == b'(')
            .filter(|_| text.starts_with(NEWER.as_bytes()));
        let needs @ Self { format, abi, .. } = parse_ron(NEEDS, &text[name.unwrap_or(0)..])?;
        let unknown = Vec::from_iter(
            needs
                .extensions
                .iter()
                .map(String::as_str)
                .filter(|name| !extension::ALL.contains(name)),
        );
        ensure!(
            unknown.is_empty(),
            "it needs a newer Jamjack: this one lacks {}",
            printable_within(&unknown.join(", "), 200)
        );
        ensure!(
            format <= FORMAT,
            "it needs a newer Jamjack: it is in pack format {format}, and this one reads {FORMAT}"
        );
        let ours = host_abi();
        ensure!(
            abi <= ours,
            "it needs a newer Jamjack: it uses version {abi} of the game API, and this one has {ours}"
        );
        Ok(needs)
    }

    /// Checks that this system can load the pack's library for it.
    pub fn check_library(&self) -> Result<()> {
        if let Some((needed, system)) = self.glibc.get(TARGET).zip(linking::system_glibc()) {
            ensure!(
                *needed <= system,
                "it needs glibc {}, and this system has {}. Ask its author for a build from an older system",
                glibc::dotted(&needed[..needed.len().min(3)]),
                glibc::dotted(&system)
            );
        }
        Ok(())
    }
}
