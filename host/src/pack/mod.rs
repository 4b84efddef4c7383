//! `.jam` files: making them, opening a stranger's, and installing them. docs/shipping.md has the format.

mod assets;
mod install;
pub mod layout;
mod licenses;
pub mod names;
mod read;
pub mod release;
pub mod standalone;
#[cfg(test)]
mod tests;
mod write;

pub use assets::{SITE_LIST, Selection};
pub use install::{
    Holder, Identity, InstallError, install, keep_apart, uninstall, unpack_wasm, visit,
};
pub use licenses::crate_notices;

pub use layout::extensions_in;
pub(crate) use write::finish;
pub use write::{
    Contents, Shipped, Written, check_names, gather, shipped, write, write_with_wasm, zipped,
};
