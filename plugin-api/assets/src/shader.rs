//! A shader once it is compiled. `jamjack-shader` does that, and a web page is given the result.

use crate::{AssetError, Folder, Loaded, precompiled};
use jamjack_abi::assets::Shader;
use serde::{Deserialize, Serialize};

/// The extensions of shaders.
pub const SHADER_EXTENSIONS: &[&str] = &["glsl"];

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

pub(crate) fn load_precompiled(folder: &Folder, name: &str) -> Result<Vec<u8>, AssetError> {
    precompiled::unwrap(folder, folder.require("shader", name, SHADER_EXTENSIONS)?)
}
