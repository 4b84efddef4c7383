//! Opens a pack that nobody vouches for. All that can be checked is, before anything is written.

use super::layout::{
    self, ASSETS, Form, LIBRARIES, MAX_BYTES, MAX_ENTRIES, NEEDS, Needs, Paths, WASM,
};
use super::names;
use super::release::System;
use anyhow::{Context, Result, anyhow, bail, ensure};
use jamjack_assets::manifest::{self, Manifest};
use jamjack_native::game_files::TARGET;
use jamjack_native::os::LibraryImage;
use jamjack_player::printable::printable_within;
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use zip::ZipArchive;

const MAX_DIRECTORY_BYTES: u64 = 8 << 20;
const NOT_A_PACK: &str = "it is not a pack, or it is cut short. `jamjack pack` makes one";
const NO_WASM: &str = "it has no game.wasm. Ask its author to run `jamjack upgrade` and `jamjack pack` with \
    this version of Jamjack, which says why if it cannot build one";

/// A pack whose table of contents is sound, and which has the wanted form of its game.
pub struct Pack {
    pub manifest: Manifest,
    /// The SHA-256 of the file, in hexadecimal. Anyone can copy a manifest, so only this tells packs apart.
    pub digest: String,
    archive: ZipArchive<BufReader<File>>,
    /// The files that this host has a use for, by their index in the archive.
    wanted: Vec<(usize, String)>,
}

impl Pack {
    pub fn open(path: &Path, form: Form) -> Result<Self> {
        // Asked before opening, because opening a named pipe would wait for a writer.
        ensure!(path.metadata()?.is_file(), "it is not an ordinary file");
        let mut file = File::open(path)?;
        let size = file.metadata()?.len();
        ensure!(
            size <= MAX_BYTES,
            "it has {} MB, and the limit is {} MB",
            size >> 20,
            MAX_BYTES >> 20
        );
        check_directory(&mut file, size)?;
        let mut archive =
            ZipArchive::new(BufReader::new(file.try_clone()?)).context("it is damaged")?;
        let files = list(&archive, size)?;
        let mut small_file = |name: &str| -> Result<Option<Vec<u8>>> {
            let Some((index, _)) = files.iter().find(|(_, path)| path == name) else {
                return Ok(None);
            };
            let limit = manifest::MAX_BYTES;
            ensure!(
                archive.by_index_data(*index)?.size() <= limit,
                "its {name} has over {limit} bytes"
            );
            let mut bytes = Vec::new();
            copy(&mut archive, *index, name, &mut bytes)?;
            Ok(Some(bytes))
        };
        let needs = small_file(NEEDS)?
            .map(|needs| Needs::parse(&needs))
            .transpose()?;
        let text = small_file(manifest::FILE)?
            .context("it has no game.ron at its top, so it is not a pack")?;
        let manifest = Manifest::parse(manifest::FILE, &text)?;
        let library = layout::library(TARGET);
        let has = |name: &str| files.iter().any(|(_, path)| path == name);
        let loadable = match needs {
            _ if !has(&library) => Err(anyhow!(other_platform(&files))),
            Some(needs) => needs.check_library(),
            None => Ok(()),
        };
        let takes_library = form == Form::Any && loadable.is_ok();
        match form {
            _ if has(WASM) => {}
            Form::Any => loadable?,
            Form::Wasm => bail!(NO_WASM),
        }
        let is_code = |path: &str| path == WASM || (takes_library && path == library);
        let is_asset = |path: &str| path.split_once('/').is_some_and(|(top, _)| top == ASSETS);
        let wanted = Vec::from_iter(
            files
                .into_iter()
                .filter(|(_, path)| path == manifest::FILE || is_code(path) || is_asset(path)),
        );
        // Elsewhere they are ordinary names, which 0.1.0 packed.
        if System::of(TARGET) == System::Windows {
            names::check_for_windows(&manifest.id, wanted.iter().map(|(_, path)| path))
                .context("ask its author to pack it again")?;
        }
        Ok(Self {
            manifest,
            digest: digest(file)?,
            wanted,
            archive,
        })
    }

    /// Writes the game into a new folder.
    pub fn unpack(&mut self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder.join(ASSETS))?;
        for (index, name) in &self.wanted {
            let path = folder.join(name);
            let create = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let mut file = create
                .and_then(|()| File::create_new(&path))
                .with_context(|| name.clone())?;
            copy(&mut self.archive, *index, name, &mut file)?;
        }
        let library = folder.join(layout::library(TARGET));
        if library.exists() {
            LibraryImage::check(&File::open(library)?)
                .map_err(|reason| anyhow!("its library is unusable: {reason}"))?;
        }
        Ok(())
    }
}

/// The zip crate reserves memory for as many entries as a file claims, and hunts for another directory if
/// the first is bad. So it gets only a file that ends with one plain directory of a modest size.
fn check_directory(file: &mut File, size: u64) -> Result<()> {
    // The end record, and before it the place where Zip64 would have a record of its own.
    let mut tail = [0; 42];
    file.seek(SeekFrom::End(-42))
        .and_then(|_| file.read_exact(&mut tail))
        .ok()
        .context(NOT_A_PACK)?;
    let (zip64, end) = tail.split_at(20);
    let number = |at: usize, bytes: usize| {
        end[at..at + bytes]
            .iter()
            .rfold(0, |n, &byte| n << 8 | u64::from(byte))
    };
    let entries = number(8, 2).max(number(10, 2));
    let length = number(12, 4);
    let start = number(16, 4);
    ensure!(
        end.starts_with(b"PK\x05\x06") && number(20, 2) == 0,
        NOT_A_PACK
    );
    ensure!(
        entries <= MAX_ENTRIES as u64 && length <= MAX_DIRECTORY_BYTES,
        "it has more than {MAX_ENTRIES} files and folders"
    );
    ensure!(
        !zip64.starts_with(b"PK\x06\x07"),
        "it uses Zip64, which no pack needs"
    );
    let mut first = [0; 4];
    file.seek(SeekFrom::Start(start))
        .and_then(|_| file.read_exact(&mut first))
        .ok()
        .context(NOT_A_PACK)?;
    ensure!(
        start + length + end.len() as u64 == size && first == *b"PK\x01\x02",
        NOT_A_PACK
    );
    Ok(())
}

/// The index and path of each file.
fn list(archive: &ZipArchive<BufReader<File>>, packed: u64) -> Result<Vec<(usize, String)>> {
    const KIND: u32 = 0o170_000;
    const FILE: u32 = 0o100_000;
    const FOLDER: u32 = 0o040_000;
    ensure!(!archive.has_duplicate_names(), "a name in it is used twice");
    let mut paths = Paths::default();
    let mut files = Vec::new();
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let path = str::from_utf8(entry.name_raw()).context("a name in it is not UTF-8")?;
        paths.add(path)?;
        ensure!(
            matches!(entry.unix_mode().unwrap_or(0) & KIND, 0 | FILE | FOLDER),
            "{path:?} is a symbolic link or a device, and a pack may hold only files"
        );
        unpacked = unpacked.saturating_add(entry.size());
        files.extend((!path.ends_with('/')).then(|| (index, path.to_owned())));
    }
    layout::check_size(packed, unpacked)?;
    // Entries that share their bytes could make a small file take hours to read.
    let mut stored = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok());
    let total = stored.try_fold(0_u64, |total, entry| {
        total.checked_add(entry.compressed_size())
    });
    ensure!(
        total.is_some_and(|total| total <= packed),
        "its files overlap, like a zip bomb's"
    );
    Ok(files)
}

/// Copies out one file, which has to be of the size that it claims.
fn copy(
    archive: &mut ZipArchive<BufReader<File>>,
    index: usize,
    name: &str,
    to: &mut impl Write,
) -> Result<()> {
    let failed = || format!("{name} could not be unpacked");
    let entry = archive.by_index(index).with_context(failed)?;
    let claimed = entry.size();
    let copied = io::copy(&mut entry.take(claimed + 1), to).with_context(failed)?;
    ensure!(
        copied == claimed,
        "{name} is not of the size that it claims"
    );
    Ok(())
}

fn other_platform(files: &[(usize, String)]) -> String {
    let target = |path: &'_ str| {
        Some(
            path.strip_prefix(LIBRARIES)?
                .strip_prefix('/')?
                .split_once('/')?
                .0
                .to_owned(),
        )
    };
    let targets: BTreeSet<_> = files
        .iter()
        .filter_map(|(_, path)| target(path))
        .filter(|t| t != TARGET && t != crate::wasm::TARGET)
        .collect();
    if targets.is_empty() {
        return format!(
            "it has no library, which would be {}",
            layout::library(TARGET)
        );
    }
    format!(
        "it was built for another platform, {}, and this is {TARGET}. Ask its author to pack it with this version of Jamjack, which adds a game.wasm that plays anywhere",
        printable_within(&Vec::from_iter(targets).join(" and "), 200)
    )
}

fn digest(mut file: File) -> io::Result<String> {
    file.rewind()?;
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut hash = Sha256::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hash.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hash
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
