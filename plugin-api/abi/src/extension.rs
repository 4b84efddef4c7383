//! What a host can do beyond ABI 1.0. A host answers `query` for each name that it has, and a pack lists
//! those that its game uses.

/// Layers, blend modes, masks and the hidden pointer: the [`compose`](crate::compose) table.
pub const LAYERS: &str = "layers.1";
/// [Shader assets](crate::assets::kind::SHADER), and the styles that use them.
pub const SHADERS: &str = "shaders.1";
/// [Batches of triangles](crate::compose::kind::MESH).
pub const MESHES: &str = "meshes.1";
/// [Batches of lights](crate::compose::kind::LIGHT).
pub const LIGHTS: &str = "lights.1";
/// [Painting on an image](crate::command::PATCH), and [reading one](crate::assets::kind::PIXELS).
pub const BITMAPS: &str = "bitmaps.1";
/// The manifest's `scaling`, `rewind` and `slow_motion`.
pub const OPTIONS: &str = "options.1";
/// [A place in the music](crate::music), [stems](crate::command::STEM) and [buses](crate::command::BUS).
pub const MUSIC: &str = "music.1";
/// [Shaped text and translations](crate::text), and fonts from images.
pub const TEXT: &str = "text.1";

/// All that this version knows.
pub const ALL: [&str; 8] = [
    LAYERS, SHADERS, MESHES, LIGHTS, BITMAPS, OPTIONS, MUSIC, TEXT,
];

/// `jamjack pack` lists each extension whose name follows these bytes anywhere in a game's code.
pub const MARK: &str = "jamjack needs ";
