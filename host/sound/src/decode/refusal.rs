//! Why a sound file is not played, and the way out.

use jamjack_assets::AssetError;
use jamjack_assets::sounds::conversion;

pub enum Refusal {
    /// What it is, as in "this is AAC".
    Unsupported(String),
    /// What is wrong with it.
    Damaged(&'static str),
    /// A whole message.
    Other(String),
}

impl Refusal {
    pub fn unsupported(what: &str) -> Self {
        Self::Unsupported(what.into())
    }

    pub fn explain(self, file: &str) -> AssetError {
        let cause = match self {
            Self::Unsupported(what) => {
                format!("this is {what}, which is not played; {}", conversion(file))
            }
            Self::Damaged(fault) => format!(
                "this cannot be decoded ({fault}); export it again as WAV, Ogg Vorbis, FLAC or MP3"
            ),
            Self::Other(cause) => cause,
        };
        AssetError::new(file, cause)
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}
