//! Finder learns what opens `.jam` files from a bundle's Info.plist, and from nothing else.

use anyhow::{Result, bail};
use std::path::Path;

pub fn add(_program: &Path) -> Result<()> {
    bail!(
        "on macOS, move a release's Jamjack.app into Applications, and Finder opens .jam files with it"
    )
}

pub fn remove() -> Result<()> {
    bail!("on macOS, move Jamjack.app to the Bin")
}
