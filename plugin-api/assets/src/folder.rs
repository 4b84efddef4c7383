//! Finding a game's files by name, and never outside its asset folder.

use crate::error::OUTSIDE;
use crate::{AssetError, DATA_EXTENSIONS, RESERVED_EXTENSIONS, image, spelling, text};
use jamjack_text::suggest;
use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// The most files and folders that an asset folder may hold.
const MAX_ENTRIES: usize = 20_000;

/// One look at an asset folder. It lists the folder once, so make another to see new files.
///
/// A *file* is a path from the folder's root with `/` between its parts: `art/frog.png`. A *name* is a
/// file less its extension (`art/frog`), or only the last part of that (`frog`), or a whole file. Both
/// match whether their accents are composed or not.
pub struct Folder {
    root: PathBuf,
    deep: bool,
    compose: Compose,
    files: OnceCell<Result<Vec<String>, AssetError>>,
    /// The places in `files` of those with each [`base`], composed.
    by_base: OnceCell<HashMap<String, Vec<usize>>>,
    read: RefCell<BTreeSet<String>>,
    /// The contents, if they are not on a disk.
    held: Option<BTreeMap<String, Arc<[u8]>>>,
    cache: RefCell<Vec<Cached>>,
}

/// Gives a name with its accents composed.
pub type Compose = fn(&str) -> Cow<'_, str>;

/// See [`Folder::cached`].
struct Cached {
    key: (TypeId, String),
    value: Rc<dyn Any>,
    files: BTreeSet<String>,
}

/// An open file.
pub trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

impl Folder {
    /// A folder that does not exist is empty.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self::unlisted(root.into(), spelling::composed)
    }

    fn unlisted(root: PathBuf, compose: Compose) -> Self {
        Self {
            root,
            deep: true,
            compose,
            files: OnceCell::new(),
            by_base: OnceCell::new(),
            read: RefCell::default(),
            held: None,
            cache: RefCell::default(),
        }
    }

    /// For a folder that is not a game's, and may be vast. The folders inside it are not listed, so what
    /// is in them is found only as a whole file.
    pub fn shallow(root: impl Into<PathBuf>) -> Self {
        Self {
            deep: false,
            ..Self::new(root)
        }
    }

    /// A folder with nothing in it, from which only what is built in loads.
    pub fn empty() -> Self {
        Self::in_memory_with(BTreeMap::new(), |name| name.into())
    }

    /// A folder of these files, with no disk behind it.
    pub fn in_memory(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self::in_memory_with(files, spelling::composed)
    }

    /// As [`in_memory`](Self::in_memory), for a program that has to be small, and so links no Unicode tables.
    pub fn in_memory_with(files: BTreeMap<String, Vec<u8>>, compose: Compose) -> Self {
        Self {
            files: OnceCell::from(Ok(files.keys().cloned().collect())),
            held: Some(
                files
                    .into_iter()
                    .map(|(file, bytes)| (file, bytes.into()))
                    .collect(),
            ),
            ..Self::unlisted(PathBuf::new(), compose)
        }
    }

    /// Every file, sorted. Hidden files and links to folders are left out.
    pub fn files(&self) -> Result<&[String], AssetError> {
        self.files
            .get_or_init(|| list(&self.root, self.deep))
            .as_deref()
            .map_err(Clone::clone)
    }

    /// The file that `name` means among those with one of `extensions` (`"png"`, `"sfx.ron"`), if any.
    ///
    /// Of several, an image of a secondary format comes last, then a file whose accents are spelled in
    /// another way, and then one that matches only by its last part.
    pub fn find<'a>(
        &'a self,
        name: &'a str,
        extensions: &[&str],
    ) -> Result<Option<&'a str>, AssetError> {
        let is_whole = || {
            extensions
                .iter()
                .any(|extension| strip_extension(name, extension).is_some())
        };
        if !self.deep && is_whole() && self.root.join(&*self.spelled(name)).is_file() {
            return Ok(Some(name));
        }
        let mut best = Vec::new();
        let mut best_rank = [true; 3];
        for (file, stem) in self.stems_like(name, extensions)? {
            for (known_as, is_short) in [(file, false), (stem, false), (last_part(stem), true)] {
                let rank = [image::is_secondary(file), known_as != name, is_short];
                if rank > best_rank || !self.is_same(known_as, name) {
                    continue;
                }
                if rank < best_rank {
                    best.clear();
                }
                best_rank = rank;
                best.push(file);
            }
        }
        match best[..] {
            [] => Ok(None),
            [file] => Ok(Some(file)),
            [first, second, ..] => Err(AssetError::new(
                name,
                format!(
                    "this could be {first} or {second}; remove one, or ask for it by its whole path"
                ),
            )),
        }
    }

    /// As [`find`](Self::find), but no match is an error that suggests the nearest name. `what` is
    /// "image", "sound" and so on.
    pub fn require<'a>(
        &'a self,
        what: &str,
        name: &'a str,
        extensions: &[&str],
    ) -> Result<&'a str, AssetError> {
        if let Some(file) = self.find(name, extensions)? {
            return Ok(file);
        }
        let names = self
            .stems(extensions)?
            .flat_map(|(_, stem)| [last_part(stem), stem]);
        let hint = suggest(name, names);
        let looked_for = extensions.join(", .");
        Err(AssetError::new(
            name,
            format!("the asset folder has no {what} of this name (.{looked_for}){hint}"),
        ))
    }

    /// Each file with one of `extensions`, in any letter case, and that file less the extension.
    /// Plain `"ron"` leaves out the [`RESERVED_EXTENSIONS`].
    pub fn stems<'a>(
        &'a self,
        extensions: &[&str],
    ) -> Result<impl Iterator<Item = (&'a str, &'a str)>, AssetError> {
        Ok(with_stems(self.files()?.iter(), extensions))
    }

    /// As [`stems`](Self::stems), for only the files that `name` could mean. It does not look at the rest.
    pub fn stems_like<'a>(
        &'a self,
        name: &str,
        extensions: &[&str],
    ) -> Result<impl Iterator<Item = (&'a str, &'a str)>, AssetError> {
        Ok(with_stems(self.files_like(name)?, extensions))
    }

    fn files_like<'a>(
        &'a self,
        name: &str,
    ) -> Result<impl Iterator<Item = &'a String> + use<'a>, AssetError> {
        let files = self.files()?;
        let by_base = self.by_base.get_or_init(|| {
            let mut by_base = HashMap::<_, Vec<_>>::new();
            for (index, file) in files.iter().enumerate() {
                let base = (self.compose)(base(file)).into_owned();
                by_base.entry(base).or_default().push(index);
            }
            by_base
        });
        let alike = by_base.get(&*(self.compose)(base(name)));
        Ok(alike.into_iter().flatten().map(|&index| &files[index]))
    }

    /// The file with one of `extensions` that is `stem` and no more.
    pub(crate) fn with_stem(
        &self,
        stem: &str,
        extensions: &[&str],
    ) -> Result<Option<&str>, AssetError> {
        let best = self
            .stems_like(stem, extensions)?
            .filter(|(_, other)| self.is_same(other, stem))
            .min_by_key(|&(_, other)| other != stem);
        Ok(best.map(|(file, _)| file))
    }

    fn is_same(&self, one: &str, other: &str) -> bool {
        (self.compose)(one) == (self.compose)(other)
    }

    fn spelled<'a>(&'a self, file: &'a str) -> Cow<'a, str> {
        if file.is_ascii() {
            return file.into();
        }
        if !self.deep {
            return self.spelled_on_disk(file).map_or(file.into(), Cow::Owned);
        }
        let listed = self.files_like(file).into_iter().flatten();
        let best = listed
            .filter(|other| self.is_same(other, file))
            .min_by_key(|other| *other != file);
        best.map_or(file, String::as_str).into()
    }

    /// Lists only the folders along the way.
    fn spelled_on_disk(&self, file: &str) -> Option<String> {
        let mut found = String::new();
        for part in file.split('/') {
            let entries = self.root.join(&found).read_dir().ok()?.flatten();
            let name = entries
                .filter_map(|entry| entry.file_name().into_string().ok())
                .filter(|name| self.is_same(name, part))
                .min_by_key(|name| name != part)?;
            found += &name;
            found.push('/');
        }
        found.pop();
        Some(found)
    }

    pub(crate) fn is_in_memory(&self) -> bool {
        self.held.is_some()
    }

    /// Reads a file of at most `limit` bytes.
    pub fn read(&self, file: &str, limit: u64) -> Result<Vec<u8>, AssetError> {
        let (source, length) = self.open(file, limit)?;
        text::read_whole(source, file, length)
    }

    /// Opens a file of at most `limit` bytes, and gives its length.
    pub fn open(&self, file: &str, limit: u64) -> Result<(Box<dyn Source>, u64), AssetError> {
        let file = &*self.spelled(file);
        self.read.borrow_mut().insert(file.to_owned());
        if let Some(held) = &self.held {
            let bytes = held
                .get(file)
                .ok_or_else(|| AssetError::new(file, "there is no such file"))?;
            let length = bytes.len() as u64;
            text::check_length(file, length, limit)?;
            return Ok((Box::new(Cursor::new(bytes.clone())), length));
        }
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| AssetError::new(file, error))
        };
        let path = real(&self.root.join(file))?;
        if !path.starts_with(real(&self.root)?) {
            return Err(AssetError::new(
                file,
                format!("this {OUTSIDE}; move it inside"),
            ));
        }
        let (opened, length) = text::open_limited(&path, file, limit)?;
        Ok((Box::new(opened), length))
    }

    /// What `make` gave when this folder was first asked for a `T` by this name. Its files count as read again.
    pub fn cached<T: 'static>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T, AssetError>,
    ) -> Result<Rc<T>, AssetError> {
        let key = (TypeId::of::<T>(), name.to_owned());
        if let Some(cached) = self.cache.borrow().iter().find(|cached| cached.key == key)
            && let Ok(value) = cached.value.clone().downcast()
        {
            self.read.borrow_mut().extend(cached.files.iter().cloned());
            return Ok(value);
        }
        let earlier = self.read.take();
        let made = make().map(Rc::new);
        let files = self.read.borrow().clone();
        self.read.borrow_mut().extend(earlier);
        made.inspect(|value| {
            self.cache.borrow_mut().push(Cached {
                key,
                value: value.clone(),
                files,
            })
        })
    }

    /// Takes back the reading of a file that proved to be no part of the asset.
    pub(crate) fn forget_reading(&self, file: &str) {
        self.read.borrow_mut().remove(file);
    }

    /// The files that [`read`](Self::read) was asked for since this was last called.
    pub fn take_files_read(&self) -> Vec<String> {
        self.read.take().into_iter().collect()
    }
}

/// `file` less a dot and `extension`, if it ends with them in any letter case.
pub fn strip_extension<'a>(file: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, rest) = file.split_at_checked(file.len().checked_sub(extension.len())?)?;
    stem.strip_suffix('.')
        .filter(|_| rest.eq_ignore_ascii_case(extension))
}

/// The file that `reference`, written in `from`, means. None if it is outside the asset folder.
pub(crate) fn resolve(from: &str, reference: &str) -> Option<String> {
    if reference.starts_with(['/', '\\']) || reference.contains(":/") || reference.contains(":\\") {
        return None;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in reference.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn with_stems<'a>(
    files: impl Iterator<Item = &'a String>,
    extensions: &[&str],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let reserved = if extensions == DATA_EXTENSIONS {
        RESERVED_EXTENSIONS
    } else {
        &[]
    };
    let wanted = move |file: &&String| {
        reserved
            .iter()
            .all(|other| strip_extension(file, other).is_none())
    };
    files.filter(wanted).filter_map(move |file| {
        let stem = extensions
            .iter()
            .find_map(|extension| strip_extension(file, extension))?;
        Some((file.as_str(), stem))
    })
}

/// A path's last part up to its first dot, which a file shares with every name for it.
fn base(path: &str) -> &str {
    last_part(path).split('.').next().unwrap_or(path)
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn list(root: &Path, deep: bool) -> Result<Vec<String>, AssetError> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    let mut seen = 0;
    while let Some(folder) = folders.pop() {
        for entry in root
            .join(&folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
        {
            seen += 1;
            if deep && seen > MAX_ENTRIES {
                let cause =
                    format!("an asset folder may hold at most {MAX_ENTRIES} files and folders");
                return Err(AssetError::new(root.display(), cause));
            }
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else {
                continue;
            };
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => {
                    folders.extend(deep.then(|| format!("{folder}{name}/")))
                }
                _ => files.push(format!("{folder}{name}")),
            }
        }
    }
    files.sort();
    Ok(files)
}
