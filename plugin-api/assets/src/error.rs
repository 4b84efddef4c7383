//! Why a file could not be used.

use serde::{Deserialize, Serialize};
use std::fmt;

pub(crate) const OUTSIDE: &str = "is outside the game's asset folder";

/// A message for the person who can mend the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssetError {
    /// The file, or the name that matched none.
    pub file: String,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    /// What is wrong, and what to do.
    pub cause: String,
}

impl AssetError {
    /// An error about a whole file.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            place: None,
            cause: cause.to_string(),
        }
    }

    /// Whether the cause is a link or a reference that leaves the asset folder.
    pub fn is_outside(&self) -> bool {
        self.cause.contains(OUTSIDE)
    }

    /// Narrows the error to a line and column.
    pub fn at(self, line: usize, column: usize) -> Self {
        Self {
            place: Some((line, column)),
            ..self
        }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for AssetError {}
