//! Streams a snapshot into a type that may have changed.
//!
//! Each field, element or payload is a *slot*. serde tells us a slot's Rust type, so a slot that fails
//! can be read again on the spot, from another source, without disturbing its neighbours. An unchanged
//! type never fails, and is read in one pass.

mod buffered;
mod deserializer;
mod fields;
mod fit;
mod fresh;
mod paths;
mod recover;
mod scalars;
mod slots;

use crate::Error;
use crate::format::{Cursor, Document, Shape};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use std::cell::OnceCell;

type Name = &'static str;
/// Reads a snapshot as the game's type and drops the result.
type Survey = fn(&mut Reader);

/// Where the next value comes from.
#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    /// The snapshot, at the cursor.
    Stored,
    /// The fresh state, at the cursor. It has the right type, so nothing in it is migrated.
    Fresh,
    /// Nowhere: this is the number of the simple value to make up.
    Made(usize),
    /// The name of a field or a variant.
    Name(&'a str),
}

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Root,
    Seq,
    Map,
    /// Values by position: a tuple, an array, or the payload of a variant.
    Tuple(usize),
    /// A struct whose stored fields are exactly those that its type asks for.
    Exact(&'a Shape<'a>, usize),
    /// Any other struct, and its plan.
    Planned(&'a Shape<'a>, usize),
    /// A struct or a map of names, for a type that does not say which fields it has.
    Loose(&'a Shape<'a>),
    /// An enum whose payload has not been asked for yet.
    Variant(&'a Shape<'a>),
    /// An enum as a map of one entry, which is how serde buffers one.
    VariantEntry(&'a Shape<'a>),
}

/// A container that is being read, and its current slot.
struct Frame<'a> {
    kind: Kind<'a>,
    source: Source<'a>,
    /// Whether stored values, or the end mark after them, are still to be read.
    stored: bool,
    variant: Option<&'a str>,
    /// The Rust type that reads a sequence, a tuple, or an enum that is being made up. Otherwise empty.
    visitor: Name,
    depth: usize,

    /// How many slots have been started.
    index: usize,
    field: &'a str,
    /// Where the current slot's stored value starts.
    start: &'a [u8],
    /// How many reports there were before the current slot.
    reports: usize,
    /// How the current slot is being filled, if not simply from the snapshot.
    repair: Option<Box<recover::Repair<'a>>>,
    shapes: &'a [Shape<'a>],
    /// The container's own place among the paths, once something has needed it.
    node: Option<usize>,
}

/// The one `Deserializer`.
pub(crate) struct Reader<'a> {
    cursor: Cursor<'a>,
    source: Source<'a>,
    frames: Vec<Frame<'a>>,
    depth: usize,
    /// A variant whose head has been read, and whose payload is the next value.
    payload: Option<&'a Shape<'a>>,
    plans: fields::Plans<'a>,
    paths: paths::Paths<'a>,
    fresh: &'a dyn Fn() -> Option<Cursor<'a>>,
    survey: Survey,
    /// The first value of each Rust type in the fresh state.
    samples: Option<FxHashMap<Name, Cursor<'a>>>,
    /// Where the fresh state has a field of a struct, if anywhere.
    cousins: FxHashMap<(fresh::Owner<'a>, paths::Step<'a>), Option<Cursor<'a>>>,
    surveying: bool,
    /// How much more work may go into second tries. It keeps a migration linear in the snapshot's size.
    fuel: usize,
}

const FUEL_PER_BYTE: usize = 256;
const BASE_FUEL: usize = 16 << 20;

impl<'a> Reader<'a> {
    fn new(cursor: Cursor<'a>, fresh: &'a dyn Fn() -> Option<Cursor<'a>>, survey: Survey) -> Self {
        let mut reader = Self {
            cursor,
            source: Source::Stored,
            frames: Vec::with_capacity(16),
            depth: 0,
            payload: None,
            plans: fields::Plans::default(),
            paths: paths::Paths::new(),
            fresh,
            survey,
            samples: None,
            cousins: FxHashMap::default(),
            surveying: false,
            fuel: cursor
                .rest
                .len()
                .saturating_mul(FUEL_PER_BYTE)
                .saturating_add(BASE_FUEL),
        };
        reader.push(Kind::Root, true, None, "");
        reader.frames[0].node = Some(paths::ROOT);
        reader
    }

    pub fn root<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        self.slot(0)
    }
}

pub(crate) fn survey<T: DeserializeOwned>(reader: &mut Reader) {
    // Whatever was seen before an error is still a good sample.
    let _ = reader.root::<T>();
}

/// Calls `read` with a reader over `bytes`, and gives the paths that were reset, added and dropped.
pub(crate) fn run(
    bytes: &[u8],
    fresh: &mut dyn FnMut() -> Option<Vec<u8>>,
    survey: Survey,
    read: &mut dyn FnMut(&mut Reader) -> Result<(), Error>,
) -> Result<[Vec<String>; 3], Error> {
    let document = Document::open(bytes)?;
    let make_fresh = std::cell::RefCell::new(fresh);
    let fresh_bytes = OnceCell::new();
    let fresh_document = OnceCell::new();
    let fresh = || {
        let bytes: &Option<Vec<u8>> = fresh_bytes.get_or_init(|| make_fresh.borrow_mut()());
        fresh_document
            .get_or_init(|| Document::open(bytes.as_ref()?).ok())
            .as_ref()
            .map(Document::root)
    };
    let mut reader = Reader::new(document.root(), &fresh, survey);
    read(&mut reader)?;
    reader.cursor.finish()?;
    Ok(reader.paths.lists())
}
