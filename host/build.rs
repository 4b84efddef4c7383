//! Packs the source and the licences that the host carries.

#[path = "src/source/checkout.rs"]
mod checkout;
#[path = "build/notices.rs"]
mod notices;
#[path = "build/windows.rs"]
mod windows;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

fn variable(name: &str) -> String {
    std::env::var(name).expect("cargo sets it")
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if variable("CARGO_CFG_TARGET_OS") == "windows" {
        let is_msvc = variable("CARGO_CFG_TARGET_ENV") == "msvc";
        windows::link(
            variable("OUT_DIR").as_ref(),
            is_msvc,
            env!("CARGO_PKG_VERSION"),
        )?;
    }
    // A debug build reads the checkout as it runs, so that editing a game does not rebuild the host. The
    // checkout that `cargo install --git` makes, which cargo marks, may be gone by then.
    let root = Path::new("..");
    pack_notices(root)?;
    let mut archive = Vec::new();
    if variable("PROFILE") == "release" || root.join(".cargo-ok").exists() {
        for part in checkout::PARTS {
            rerun_if_changed(&root.join(part))?;
        }
        for (path, bytes) in checkout::read(root)? {
            for field in [path.as_bytes(), &bytes] {
                archive.extend((field.len() as u32).to_le_bytes());
                archive.extend(field);
            }
        }
        archive = miniz_oxide::deflate::compress_to_vec(&archive, 6);
    } else {
        println!(
            "cargo::rustc-env=JAMJACK_CHECKOUT={}/..",
            variable("CARGO_MANIFEST_DIR")
        );
    }
    let edition = BuildHasherDefault::<DefaultHasher>::default().hash_one(&archive);
    println!("cargo::rustc-env=JAMJACK_SOURCE_EDITION={edition:016x}");
    std::fs::write(
        PathBuf::from(variable("OUT_DIR")).join("source.deflate"),
        archive,
    )
}

/// Cargo looks at all that is below a folder, so a workspace's build output has to be stepped around.
fn rerun_if_changed(part: &Path) -> std::io::Result<()> {
    if part.join("Cargo.lock").exists() {
        for entry in part.read_dir()? {
            let entry = entry?;
            if entry.file_name() != "target" {
                rerun_if_changed(&entry.path())?;
            }
        }
    } else if part.exists() {
        println!("cargo::rerun-if-changed={}", part.display());
    }
    Ok(())
}

/// A host without them still plays games, so a failure here stops only `pack --standalone`.
fn pack_notices(root: &Path) -> std::io::Result<()> {
    let lock = root.join("Cargo.lock");
    println!("cargo::rerun-if-changed={}", lock.display());
    let host = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let out = PathBuf::from(variable("OUT_DIR"));
    let gathered = notices::gather(
        env!("CARGO_PKG_NAME"),
        &host,
        &lock,
        &out.join("notices"),
        &variable("TARGET"),
    );
    let text = gathered.unwrap_or_else(|error| {
        let cause = error.to_string().replace('\n', " ");
        println!("cargo::warning=the licences of the host's crates were not found: {cause}");
        String::new()
    });
    std::fs::write(
        out.join("notices.deflate"),
        miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6),
    )
}
