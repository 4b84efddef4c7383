//! A game's decoded assets. They are parsed in a sandboxed process, and outlive any one runner.

mod loader;
mod sounds;
mod store;

pub use loader::{Loader, ROLE, serve};
pub use sounds::{SoundBank, SoundNews};
pub use store::{AssetStore, Pictures};

/// Whether a change to `changed`, a file or folder within the asset folder, may alter the asset that was
/// asked for as `name` and made from `files`. A new file counts if the name could come to mean it.
fn is_affected(name: &str, files: &[String], changed: &str) -> bool {
    let stem = |path: &'_ str| {
        path.rsplit('/')
            .next()
            .and_then(|file| file.split('.').next())
            .map(str::to_owned)
    };
    let inside = |file: &String| {
        file.strip_prefix(changed)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    changed.is_empty() || stem(name) == stem(changed) || files.iter().any(inside)
}
