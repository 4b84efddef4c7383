//! The draw list, which a game writes straight into memory that it shares with the window.
//!
//! Records go to the GPU untouched, so every bit pattern of every type here is valid.
//! Colours are straight sRGB bytes: red, green, blue, alpha. Angles are clockwise radians.

#[cfg(not(target_family = "wasm"))]
use abi_stable::std_types::{RSlice, RStr};
use bytemuck::{Pod, Zeroable};

/// One quad. The [`kind`]s say what the fields mean.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Record {
    /// Usually a position.
    pub a: [f32; 2],
    /// A second position, a size or a scale.
    pub b: [f32; 2],
    /// Usually an angle.
    pub c: f32,
    /// The colour or tint.
    pub color: [u8; 4],
    /// Packed options.
    pub d: u32,
    /// The kind in bits 0 to 2, [`ADDITIVE`] in bit 3, and a payload from bit [`PAYLOAD`] up.
    pub tag: u32,
}

/// The bits of a tag that hold the kind.
pub const KIND_MASK: u32 = 7;
/// The bit of a tag that selects additive blending.
pub const ADDITIVE: u32 = 8;
/// Where a tag's payload starts.
pub const PAYLOAD: u32 = 4;
/// The bit of an upright sprite's tag that moves its corners to whole pixels, as pixel art always does.
pub const SNAP: u32 = 1 << 28;
/// A packed length counts this many steps to a logical pixel.
pub const LENGTH_STEPS: f32 = 16.0;
/// A packed origin counts this many steps across its region.
pub const ORIGIN_STEPS: f32 = 4096.0;

/// The kinds of [`Record`]. Halves of `d` are given low half first.
pub mod kind {
    /// `a` position, `b` scale, `c` angle, `d` the origin as two `i16`. Payload: 16 bits of region
    /// index, then 8 bits of how far to replace the image's colour by the tint.
    pub const SPRITE: u32 = 0;
    /// `a` and `b` ends, `c` width, `d` 16 bits of glow length, 8 of glow strength and 8 of how white
    /// the core is. Payload: 14 bits for each end. Zero is a round end; `n` cuts it along a joint
    /// whose normal is the line's direction turned by `(n - 8192) * PI / 16384`.
    pub const LINE: u32 = 1;
    /// `a` centre, `b` half size, `c` angle, `d` the lengths of corner radius and of inner stroke
    /// (zero fills). Payload: 16 bits of glow length, 8 of glow strength.
    pub const BOX: u32 = 2;
    /// `a` centre, `b` radius and sweep, `c` start angle, the upper half of `d` inner stroke.
    /// Payload as for a box.
    pub const ARC: u32 = 3;
    /// `a` centre, `b` half size, `c` angle, `d` the bytes of the second colour. Payload: 0 runs top
    /// to bottom, 1 left to right, 2 from the centre out.
    pub const GRADIENT: u32 = 4;
    /// Corners at `a`, `b` and (`c`, `d` as an `f32`). Payload: a bit for each edge, in that order,
    /// that is to be smoothed.
    pub const TRIANGLE: u32 = 5;
    /// A region copied pixel for pixel, whatever the transform, with its top left corner on the pixel
    /// nearest `a`. Payload: 16 bits of region index.
    pub const GLYPH: u32 = 6;
    /// Only in a batch: its records are of any kinds.
    pub const MIXED: u32 = 7;
}

/// A run of records that share a transform and a clip. It starts where the one before it ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Batch {
    /// One past its last record.
    pub end: u32,
    /// The [`kind`] of all its records.
    pub kind: u32,
    /// To logical coordinates: the x axis, the y axis, the translation.
    pub transform: [f32; 6],
    /// Left, top, right and bottom, in logical coordinates.
    pub clip: [f32; 4],
}

/// A rectangle of an image, which sprite records name by its index.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Region {
    /// The number that the host gave the image, or [`PLACEHOLDER`].
    pub image: u32,
    /// Left, top, width and height in its pixels.
    pub rect: [u16; 4],
}

/// The image that stands in for one that is missing or broken.
pub const PLACEHOLDER: u32 = 0;
/// The placeholder's width and height.
pub const PLACEHOLDER_SIZE: u16 = 16;

/// Effects on the whole picture. All zeros is none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Effects {
    /// How strongly bright areas bleed.
    pub bloom: f32,
    /// The brightness, 0 to 1, at which they start to.
    pub bloom_threshold: f32,
    /// How dark the corners get, 0 to 1.
    pub vignette: f32,
    /// How far red and blue part at the edges, in logical pixels.
    pub chromatic_shift: f32,
    /// Added to a saturation of 1.
    pub saturation: f32,
    /// Added to a contrast of 1.
    pub contrast: f32,
    /// Added to a gain of 1 for red, green and blue.
    pub gain: [f32; 3],
    /// Laid over everything, by its alpha.
    pub fade: [u8; 4],
}

/// What one `draw` produced.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct FrameHeader {
    /// How many records were written.
    pub records: u32,
    /// How many batches.
    pub batches: u32,
    /// How many regions.
    pub regions: u32,
    /// The background.
    pub clear: [u8; 4],
    /// The screen effects.
    pub effects: Effects,
}

/// Where `draw` writes. Each pointer is valid and unaliased for its capacity during the call.
#[cfg(not(target_family = "wasm"))]
#[repr(C)]
#[derive(abi_stable::StableAbi)]
pub struct DrawTarget {
    /// Written last.
    pub header: *mut FrameHeader,
    /// In drawing order.
    pub records: *mut Record,
    /// In drawing order.
    pub batches: *mut Batch,
    /// All that the records name, written anew each frame.
    pub regions: *mut Region,
    /// Room for this many records.
    pub record_capacity: u32,
    /// Room for this many batches.
    pub batch_capacity: u32,
    /// Room for this many regions.
    pub region_capacity: u32,
}

/// What `draw` may know and `update` may not, because a replay does not hold it.
#[cfg(not(target_family = "wasm"))]
#[repr(C)]
#[derive(abi_stable::StableAbi)]
pub struct View<'a> {
    /// Pixels of the picture to a logical pixel. Always 1 for pixel art.
    pub resolution: f32,
    /// The share of screen shake that the player wants, 0 to 1.
    pub shake: f32,
    /// The share of flashing that the player wants, 0 to 1.
    pub flash: f32,
    /// For each action, what its control is called on the device in the first player's hands.
    pub bindings: RSlice<'a, RStr<'a>>,
}
