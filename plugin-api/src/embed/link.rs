//! The SDK's line to whatever is hosting it.

use jamjack_abi::{command, extension};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

/// A safe form of [`HostTable`](jamjack_abi::tables::HostTable), which describes each call.
#[allow(missing_docs)]
pub trait Services {
    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched>;
    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32;
    fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]);
    /// Whether the host has this [extension](jamjack_abi::extension).
    fn has(&self, _extension: &str) -> bool {
        true
    }
}

/// A safe form of [`RawAsset`](jamjack_abi::tables::RawAsset).
#[allow(missing_docs)]
pub struct Fetched {
    pub image: u32,
    pub description: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Link(Rc<Shared>);

struct Shared {
    services: Rc<dyn Services>,
    reported: RefCell<FxHashSet<u64>>,
    muted: Cell<bool>,
}

impl Link {
    pub fn new(services: Rc<dyn Services>) -> Self {
        Self(Rc::new(Shared {
            services,
            reported: RefCell::default(),
            muted: Cell::new(false),
        }))
    }

    pub fn services(&self) -> &dyn Services {
        &*self.0.services
    }

    pub fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        if !self.0.muted.get() {
            self.0.services.command(kind, name, values, bytes);
        }
    }

    /// Runs `run` with its sounds, saves and scores thrown away.
    pub fn muted<T>(&self, run: impl FnOnce() -> T) -> T {
        self.0.muted.set(true);
        let result = run();
        self.0.muted.set(false);
        result
    }

    /// Tells the author of a mistake, once for each `asset` and `detail`.
    pub fn problem(&self, asset: &str, detail: &str, message: impl FnOnce() -> String) {
        if self
            .0
            .reported
            .borrow_mut()
            .insert(FxBuildHasher.hash_one((asset, detail)))
        {
            self.0
                .services
                .command(command::PROBLEM, asset, [0.0; 4], message().as_bytes());
        }
    }

    /// Says that the game uses an extension. `marked` is its name after [`extension::MARK`], which is how
    /// `jamjack pack` finds it in the code that is linked.
    pub fn require(&self, marked: &'static str) {
        let name = &std::hint::black_box(marked)[extension::MARK.len()..];
        if self
            .0
            .reported
            .borrow_mut()
            .insert(FxBuildHasher.hash_one(name))
        {
            self.has(name);
        }
    }

    /// Whether the host has an extension. If not, the player is told.
    pub fn has(&self, name: &str) -> bool {
        let has = self.0.services.has(name);
        if !has {
            self.problem("", name, || {
                format!(
                    "this Jamjack lacks {name}, so parts of the game are missing. Get a newer one"
                )
            });
        }
        has
    }

    /// Lets mistakes be reported again, now that the files have changed.
    pub fn forget_problems(&self) {
        self.0.reported.borrow_mut().clear();
    }
}
