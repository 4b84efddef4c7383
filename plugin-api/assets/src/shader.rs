//! A shader once it is compiled. `jamjack-shader` does that, and a web page is given the result.

use crate::{AssetError, Folder, Loaded};
use jamjack_abi::assets::Shader;
use serde::{Deserialize, Serialize};

/// The extensions of shaders.
pub const SHADER_EXTENSIONS: &[&str] = &["glsl"];
/// Far past what the largest shader comes to.
const MAX_COMPILED_BYTES: u64 = 16 << 20;

/// What the renderer needs of a shader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// GLSL with a `main`, which calls the renderer's functions.
    pub text: String,
    /// The most operations that a pixel takes.
    pub cost: u32,
    /// How many of a sprite's pixels it draws past each edge.
    pub margin: u32,
    /// Whether it reads `iChannel0`.
    pub reads_source: bool,
}

/// Its encoding is the asset's description. A game reads only the interface.
#[derive(Debug, Serialize, Deserialize)]
pub struct CompiledShader {
    /// What a game can set.
    pub interface: Shader,
    /// What the renderer runs.
    pub program: Program,
}

impl CompiledShader {
    /// As an asset.
    pub fn loaded(&self) -> Loaded {
        Loaded {
            description: crate::encode(self),
            pixels: None,
        }
    }
}

/// What a page holds in place of a shader's text: its description, or what is wrong with it.
pub fn precompiled(outcome: &Result<Vec<u8>, AssetError>) -> Vec<u8> {
    crate::encode(outcome)
}

/// Reads what [`precompiled`] wrote. Only a page's files are taken for that, and never those on a disk.
pub(crate) fn load_precompiled(folder: &Folder, name: &str) -> Result<Vec<u8>, AssetError> {
    let file = folder.require("shader", name, SHADER_EXTENSIONS)?;
    let bytes = folder.read(file, MAX_COMPILED_BYTES)?;
    let outcome = postcard::from_bytes(&bytes)
        .ok()
        .filter(|_| folder.is_in_memory());
    outcome.unwrap_or_else(|| Err(AssetError::new(file, "it has not been compiled")))
}
