//! Gathers the licences of all that is compiled into the host, which covers what the games use too.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEADING: &str = "Jamjack is built from Rust's standard library (MIT OR Apache-2.0), and from these, \
    whose source is on crates.io.\n\n";
const LICENSE_WORDS: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// `host` is the folder of the package called `name`, `lock` its Cargo.lock, and `scratch` a folder to work in.
pub fn gather(
    name: &str,
    host: &Path,
    lock: &Path,
    scratch: &Path,
    target: &str,
) -> Result<String> {
    let metadata = metadata(name, host, lock, scratch, target)?;
    let mut notices = String::from(HEADING);
    // Most crates have the same few texts.
    let mut users_of = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in linked(&metadata) {
        let name = text(&package["name"]);
        let license = package["license"].as_str().unwrap_or("see below");
        writeln!(notices, "{name} {}: {license}", text(&package["version"]))?;
        for license in license_texts(Path::new(text(&package["manifest_path"])))? {
            users_of.entry(license).or_default().insert(name);
        }
    }
    for (license, users) in users_of {
        let users = Vec::from_iter(users).join(", ");
        write!(notices, "\n======== {users}\n\n{license}\n")?;
    }
    Ok(notices)
}

/// Asks cargo about a package that depends on the host alone. Asking about the workspace would need the
/// crates of its tests, which `cargo install` does not download.
fn metadata(name: &str, host: &Path, lock: &Path, scratch: &Path, target: &str) -> Result<Value> {
    let manifest = scratch.join("Cargo.toml");
    // A JSON string is a TOML string too.
    let path = Value::from(host.to_string_lossy());

    fs::create_dir_all(scratch)?;
    fs::write(
        &manifest,
        format!(
            "[workspace]\n[package]\nname = \"notices\"\nedition = \"2024\"\n\
            [lib]\npath = \"lib.rs\"\n[dependencies]\n{name}.path = {path}\n"
        ),
    )?;
    let ask = || -> Result<Value> {
        let answer = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["metadata", "--format-version=1", "--offline"])
            .args(["--filter-platform", target])
            .arg("--manifest-path")
            .arg(&manifest)
            .output()?;
        if !answer.status.success() {
            return Err(String::from_utf8_lossy(&answer.stderr).into());
        }
        Ok(serde_json::from_slice(&answer.stdout)?)
    };
    let own_lock = scratch.join("Cargo.lock");
    fs::write(&own_lock, fs::read(lock).unwrap_or_default())?;
    // Without --locked, `cargo install` has downloaded the newest versions in place of these.
    ask().or_else(|_| {
        fs::remove_file(&own_lock)?;
        ask()
    })
}

/// The host and all that it depends on when it runs, in order of name.
fn linked(metadata: &Value) -> Vec<&Value> {
    let graph = &metadata["resolve"];
    let root = text(&graph["root"]);
    let mut found = BTreeSet::new();
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            let normal = items(&graph["nodes"])
                .filter(|node| node["id"] == id)
                .flat_map(|node| items(&node["deps"]))
                .filter(|to| items(&to["dep_kinds"]).any(|how| how["kind"].is_null()));
            pending.extend(normal.map(|to| text(&to["pkg"])));
        }
    }
    found.remove(root);
    let mut packages: Vec<_> = items(&metadata["packages"])
        .filter(|package| found.contains(text(&package["id"])))
        .collect();
    packages.sort_by_key(|&package| (text(&package["name"]), text(&package["version"])));
    packages
}

fn license_texts(manifest: &Path) -> Result<Vec<String>> {
    let folder = manifest.parent().ok_or("a manifest is in a folder")?;
    let mut texts = Vec::new();
    // One level down are the licences of what a crate bundles, such as SDL's and our font's.
    for file in WalkDir::new(folder).max_depth(2) {
        let file = file?;
        let name = file.file_name().to_string_lossy().to_uppercase();
        let is_license = LICENSE_WORDS.iter().any(|word| name.contains(word));
        if is_license && file.file_type().is_file() && !name.ends_with(".RS") {
            texts.push(
                String::from_utf8_lossy(&fs::read(file.path())?)
                    .trim()
                    .into(),
            );
        }
    }
    Ok(texts)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
