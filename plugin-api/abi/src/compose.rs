//! What the [extensions](crate::extension) add to the draw list. A 1.0 host skips every batch that uses any.
//!
//! A batch's `kind` becomes four fields: see [`Key`]. The records of the frame's last [`kind::TABLE`] batch
//! describe the layers and the styles that keys name.

/// The kinds of batch after [`MIXED`](crate::draw::kind::MIXED).
pub mod kind {
    /// Three records to a triangle, one for each corner: `a` position, `b` the place in the region as a
    /// fraction, `color`. Payload: 16 bits of region index, then [`TEXTURED`](super::TEXTURED) and
    /// [`REPEATS`](super::REPEATS).
    pub const MESH: u32 = 8;
    /// `a` position, `b` radius and the radius of the source, `c` direction, `color`, `d` how many records
    /// before this one its [shadow map](super::SHADOW_BINS) starts, or 0 for none. Payload: 16 bits of half its
    /// spread in 65536ths of half a turn, or 0 for all round, then 8 bits of intensity in 32nds.
    pub const LIGHT: u32 = 9;
    /// Draws nothing. Other records refer to these.
    pub const DATA: u32 = 10;
    /// Draws nothing. Each record is a [`row`](super::row).
    pub const TABLE: u32 = 11;
}

/// The bit of a mesh corner's tag that says that it has an image.
pub const TEXTURED: u32 = 1 << 20;
/// The bit that repeats that image past its edges.
pub const REPEATS: u32 = 1 << 21;
/// A shadow map is a `u16` for each of this many equal angles, clockwise from the x axis: the distance to
/// the nearest wall, in 65535ths of twice the light's radius.
pub const SHADOW_BINS: usize = 512;
/// A light's intensity counts this many steps to 1.
pub const INTENSITY_STEPS: f32 = 32.0;

/// The most layers in a frame, which are numbered from 1.
pub const MAX_LAYERS: u32 = 32;
/// The most pixels on a side of a layer.
pub const MAX_LAYER_SIDE: u32 = 4096;
/// The most styles in a frame, which are numbered from 1.
pub const MAX_STYLES: u32 = 4095;
/// How many `vec4`s a shader's parameters may take. The first two are the time and `iMouse`.
pub const MAX_VALUES: usize = 64;
/// A region whose image is this plus a layer's number is a rectangle of that layer, in its coordinates.
pub const LAYER_IMAGE: u32 = 1 << 31;

/// Where a batch is drawn. Any other number is a layer's.
pub mod target {
    /// The picture.
    pub const SCREEN: u32 = 0;
    /// The picture after its screen effects, at the window's resolution.
    pub const POST: u32 = 254;
    /// Over all of that.
    pub const HUD: u32 = 255;
}

/// How a batch's colours combine with what is there.
pub mod blend {
    /// Covers it.
    pub const NORMAL: u32 = 0;
    /// Adds to it.
    pub const ADD: u32 = 1;
    /// Multiplies it.
    pub const MULTIPLY: u32 = 2;
    /// Multiplies what it lacks of white.
    pub const SCREEN: u32 = 3;
    /// Makes it transparent.
    pub const ERASE: u32 = 4;
    /// Takes away from it.
    pub const SUBTRACT: u32 = 5;
}

/// The kinds of record in a table, which are their whole tags.
pub mod row {
    /// Layer number `d`: `a` its size, `b` its size in pixels, `color` what it starts as. Layers are drawn in
    /// the order of these rows, before all else.
    pub const LAYER: u32 = 0;
    /// The next style, which sprites use. As words: the [`picture`](super::picture)s that are its source, its
    /// three further images and its mask, then its shader's number or 0. The source 0 is each sprite's region.
    pub const STYLE: u32 = 1;
    /// Sets value `d` of the last style's shader to the four numbers of `a` and `b`.
    pub const VALUE: u32 = 2;
    /// Hides the system's pointer while it is over the game.
    pub const HIDE_POINTER: u32 = 3;
}

/// What a style reads. The low 16 bits are the number, and 0 is nothing.
pub mod picture {
    /// A region, by its index.
    pub const REGION: u32 = 1 << 16;
    /// A layer.
    pub const LAYER: u32 = 2 << 16;
    /// What the target holds already. Only a source can be this, and the result takes its place.
    pub const BACKDROP: u32 = 3 << 16;
}

/// The fields of a batch's `kind`, from the low bits up: 8, 8, 4 and 12 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    /// The kind of its records.
    pub kind: u32,
    /// A [`target`], or a layer's number.
    pub target: u32,
    /// A [`blend`].
    pub blend: u32,
    /// A style's number, or 0 for none.
    pub style: u32,
}

impl Key {
    /// Takes a batch's `kind` apart.
    #[inline]
    pub const fn unpack(word: u32) -> Self {
        Self {
            kind: word & 0xff,
            target: word >> 8 & 0xff,
            blend: word >> 16 & 0xf,
            style: word >> 20,
        }
    }

    /// The reverse of [`unpack`](Self::unpack).
    #[inline]
    pub const fn pack(self) -> u32 {
        self.kind | self.target << 8 | self.blend << 16 | self.style << 20
    }
}
