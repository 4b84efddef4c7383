//! Both directions of the native boundary: what the host calls in a game, and what a game calls back.
//!
//! Every call is made on the runner's main thread. A borrowed argument lives until the call returns.

use crate::draw::{DrawTarget, View};
use crate::input::InputFrame;
use crate::{RawTable, Table};
use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RStr};

/// An opaque pointer that its maker gets back on each call.
pub type Context = *mut ();

/// Bytes lent by the callee, valid until the next call into the same table.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Lent {
    /// The first byte. Never null.
    pub start: *const u8,
    /// How many there are.
    pub len: usize,
}

impl Lent {
    /// Lends `bytes`, which the caller of this function must keep in place.
    pub fn new(bytes: &[u8]) -> Self {
        Self {
            start: bytes.as_ptr(),
            len: bytes.len(),
        }
    }

    /// # Safety
    /// The result must be dropped before the next call into the table that lent it.
    pub unsafe fn get<'a>(self) -> &'a [u8] {
        // SAFETY: the lender keeps the bytes in place until then.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// How a call into a game ended.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Outcome {
    /// One of the [`status`](super::status) numbers. After any but `OK`, the game is not called again.
    pub status: u32,
    /// The call's result, or a UTF-8 explanation of its failure.
    pub bytes: Lent,
}

/// What a game's manifest says about it.
#[repr(C)]
#[derive(StableAbi)]
pub struct Setup<'a> {
    /// Logical width and height.
    pub size: [u32; 2],
    /// Whether it is drawn at its logical size, unsmoothed.
    pub pixel_art: bool,
    /// The name of each bit in a [`PlayerInput`](crate::input::PlayerInput).
    pub actions: RSlice<'a, RStr<'a>>,
}

/// One stored value.
#[repr(C)]
#[derive(StableAbi)]
pub struct Save<'a> {
    /// Its name.
    pub name: RStr<'a>,
    /// Its content, which only the game reads.
    pub bytes: RSlice<'a, u8>,
}

/// The runner, as a game first meets it.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Host {
    /// Passed to every function in the host's tables. Valid as long as the process.
    pub context: Context,
    /// Returns the host's table of that name, if it has one.
    pub query: extern "C" fn(name: RStr<'_>) -> ROption<RawTable>,
}

/// `"game.1"`: what every game provides.
#[repr(C)]
#[derive(StableAbi)]
pub struct GameTable {
    /// Called first, once. Runs none of the author's code. Null if the host lacks a table it needs.
    pub create: unsafe extern "C" fn(host: Host, setup: &Setup<'_>) -> Context,
    /// Begins a new game, dropping any state.
    pub start:
        unsafe extern "C" fn(game: Context, seed: u64, saves: RSlice<'_, Save<'_>>) -> Outcome,
    /// Takes on a whole snapshot from any build of this game. Returns the paths of the fields that
    /// had to be reset, a line each.
    pub restore: unsafe extern "C" fn(game: Context, snapshot: RSlice<'_, u8>) -> Outcome,
    /// Runs one tick. This and the next three are called only after `start` or `restore`.
    pub update: unsafe extern "C" fn(game: Context, input: &InputFrame) -> Outcome,
    /// Fills the draw list. May be called any number of times between two ticks, and changes no state.
    pub draw: unsafe extern "C" fn(game: Context, view: &View<'_>, target: &DrawTarget) -> Outcome,
    /// Returns the state in one of the [`form`](super::form)s.
    pub snapshot: unsafe extern "C" fn(game: Context, form: u32) -> Outcome,
    /// Replaces the copy of the saves inside the state.
    pub replace_saves: unsafe extern "C" fn(game: Context, saves: RSlice<'_, Save<'_>>) -> Outcome,
    /// Says that assets have changed, so that none fetched so far may be used again.
    pub forget_assets: unsafe extern "C" fn(game: Context),
}

impl Table for GameTable {
    const NAME: &'static str = "game.1";
}

/// Something that a game asks the host to do. See [`command`](crate::command) for the kinds.
#[repr(C)]
#[derive(StableAbi)]
pub struct RawCommand<'a> {
    /// What to do.
    pub kind: u32,
    /// The sound or save concerned.
    pub name: RStr<'a>,
    /// Numbers whose meaning depends on the kind.
    pub values: [f32; 4],
    /// Bytes whose meaning depends on the kind.
    pub bytes: RSlice<'a, u8>,
}

/// A loaded asset.
#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawAsset {
    /// What regions call its pixels, if it has any. Valid until `forget_assets`.
    pub image: u32,
    /// Its description, in the format that [`assets`](crate::assets) gives for its kind.
    pub description: Lent,
}

/// `"host.1"`: what every host provides. A game calls these only from inside a call from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct HostTable {
    /// Loads an asset. `older` counts back through the versions saved while the game has been
    /// running, for a game that cannot read the newest. The host reports a failure to the user.
    pub asset: unsafe extern "C" fn(
        host: Context,
        kind: u32,
        name: RStr<'_>,
        older: u32,
    ) -> ROption<RawAsset>,
    /// Stores generated pixels (straight RGBA, top row first) in place of any others of that name,
    /// and returns their image number.
    pub upload: unsafe extern "C" fn(
        host: Context,
        name: RStr<'_>,
        width: u32,
        height: u32,
        rgba: RSlice<'_, u8>,
    ) -> u32,
    /// Queues a command, which takes effect only if the current call finishes.
    pub command: unsafe extern "C" fn(host: Context, command: &RawCommand<'_>),
    /// Reports a panic while its stack still stands. May be called from any thread.
    pub panicked: extern "C" fn(message: RStr<'_>, file: RStr<'_>, line: u32),
}

impl Table for HostTable {
    const NAME: &'static str = "host.1";
}
