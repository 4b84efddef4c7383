//! One build of a game, in either of its forms.

use super::stamp::Stamp;
use crate::Home;
use crate::os::LibraryImage;
use crate::wasm::{self, Compiled, Progress};
use jamjack_player::runtime::Fault;
use jamjack_player::task::Cancel;
use std::cell::RefCell;
use std::io::Read;
use std::path::Path;

const MAX_NATIVE_BYTES: u64 = 512 << 20;

/// A game's code as it was when it was read. The host never maps it.
pub struct Library {
    pub(super) content: Content,
    pub(super) stamp: Stamp,
}

pub(super) enum Content {
    Native(LibraryImage),
    Wasm {
        module: Vec<u8>,
        compiled: RefCell<Compiled>,
    },
}

impl Library {
    pub fn read_native(path: &Path) -> Result<Self, Fault> {
        let (image, stamp) =
            Stamp::read(path, MAX_NATIVE_BYTES, |file| LibraryImage::new(path, file))?;
        Ok(Self {
            content: Content::Native(image),
            stamp,
        })
    }

    /// Compiles it, unless `home` has it compiled.
    pub fn read_wasm(
        path: &Path,
        home: Option<&Home>,
        cancel: &Cancel,
        progress: &Progress,
    ) -> Result<Self, Fault> {
        let (content, stamp) = Stamp::read(path, wasm::MAX_BYTES, |mut file| {
            let mut module = Vec::new();
            file.read_to_end(&mut module)
                .map_err(|error| error.to_string())?;
            let compiled = Compiled::of(&module, home, cancel, progress)?.into();
            Ok(Content::Wasm { module, compiled })
        })?;
        Ok(Self { content, stamp })
    }

    /// The memory that keeping it takes.
    pub(super) fn bytes(&self) -> usize {
        match &self.content {
            Content::Native(image) => image.bytes,
            Content::Wasm { module, compiled } => module.len() + compiled.borrow().0.len(),
        }
    }
}
