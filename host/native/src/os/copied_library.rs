//! A private copy of a game's library, in a folder of its own. The build's own files are never loaded:
//! Windows would lock them against the next build, and macOS kills a process whose signed code is rewritten.

use super::scratch::Scratch;
use super::system::{BorrowedHandle, Handle, loading};
use super::{Frame, types};
use object::{Object, ObjectKind, ObjectSection, ReadCache};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// A library whose code can no longer change.
pub struct LibraryImage {
    copy: PathBuf,
    _folder: Scratch,
    /// The room that the copy takes.
    pub bytes: usize,
}

impl LibraryImage {
    /// The size of a library. The error says what the file is, if not a whole library.
    pub fn check(library: &File) -> Result<usize, &'static str> {
        let length = library.metadata().map_or(0, |file| file.len());
        let data = &ReadCache::new(library);
        let file = object::File::parse(data).map_err(|_| loading::UNREADABLE)?;
        if file.format() != loading::FORMAT || file.kind() != ObjectKind::Dynamic {
            return Err(loading::UNREADABLE);
        }
        let mut ranges = file.sections().filter_map(|section| section.file_range());
        if ranges.any(|(start, size)| start.saturating_add(size) > length) {
            return Err(types::CUT_SHORT);
        }
        Ok(length as usize)
    }

    /// Copies the library at `path`, if it passes [`check`](Self::check).
    pub fn new(path: &Path, mut original: File) -> Result<Self, String> {
        let bytes = Self::check(&original)?;
        let folder = Scratch::new().map_err(|error| format!("{error:#}"))?;
        let copy = folder.path().join(path.file_name().unwrap_or_default());
        original
            .rewind()
            .and_then(|()| io::copy(&mut original, &mut File::create_new(&copy)?))
            .and_then(|_| loading::finish_copy(path, &copy))
            .map_err(|error| format!("it could not be copied to {}: {error}", copy.display()))?;
        Ok(Self {
            copy,
            _folder: folder,
            bytes,
        })
    }

    /// Feeds its code to `hasher`.
    pub fn hash_into(&self, hasher: &mut impl std::hash::Hasher) {
        hasher.write(&std::fs::read(&self.copy).unwrap_or_default());
    }

    /// What to send to a runner, for a [`ReceivedLibrary`].
    pub fn describe(&self) -> (Vec<BorrowedHandle<'_>>, OsString) {
        (Vec::new(), self.copy.clone().into())
    }
}

/// A runner's side of a [`LibraryImage`].
pub struct ReceivedLibrary(PathBuf);

impl ReceivedLibrary {
    pub fn new(_: Vec<Handle>, path: OsString) -> Option<Self> {
        Some(Self(path.into()))
    }

    /// The path to load it by.
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    /// Gives the library's functions that are running at an address, innermost first.
    pub fn locator(&self) -> impl Fn(usize) -> Vec<Frame> + Send + Sync + use<> {
        let library = self.path();
        move |address| {
            let mut frames = Vec::new();
            if loading::holds(&library, address) {
                // It takes a return address, and steps back by itself.
                backtrace::resolve(std::ptr::without_provenance_mut(address + 1), |symbol| {
                    frames.extend(symbol.name().map(|name| Frame {
                        file: symbol.filename().map(|file| file.display().to_string()),
                        line: symbol.lineno(),
                        ..Frame::named(name.as_bytes())
                    }));
                });
            }
            frames
        }
    }

    /// A debugger finds the symbols beside the copy.
    pub fn reveal_symbols(&mut self) {}
}
