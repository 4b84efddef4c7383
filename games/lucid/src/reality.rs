//! The dream and the nightmare, and values that differ between them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reality {
    #[default]
    Dream,
    Nightmare,
}

impl Reality {
    pub const BOTH: [Self; 2] = [Self::Dream, Self::Nightmare];

    pub fn other(self) -> Self {
        self.choose(Self::Nightmare, Self::Dream)
    }

    pub fn choose<T>(self, dream: T, nightmare: T) -> T {
        if self == Self::Dream {
            dream
        } else {
            nightmare
        }
    }
}

/// A value for each reality.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Both<T> {
    pub dream: T,
    pub nightmare: T,
}

impl<T> std::ops::Index<Reality> for Both<T> {
    type Output = T;

    fn index(&self, reality: Reality) -> &T {
        reality.choose(&self.dream, &self.nightmare)
    }
}
