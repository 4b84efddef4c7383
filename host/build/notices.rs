//! The licences of all that is compiled into the host, which covers what the games use too.

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, Package};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use walkdir::WalkDir;

pub fn gather(metadata: &Metadata) -> Result<String> {
    let mut list = String::from("Jamjack is built from these, whose source is on crates.io.\n\n");
    // Most crates have the same few texts.
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in linked(metadata)? {
        writeln!(
            list,
            "{} {}: {}",
            package.name,
            package.version,
            package.license.as_deref().unwrap_or("see below")
        )?;
        // One level down are the licences of what a crate bundles, such as SDL's and our font's.
        let folder = package
            .manifest_path
            .parent()
            .context("a manifest is in a folder")?;
        for file in WalkDir::new(folder).max_depth(2) {
            let file = file?;
            let name = file.file_name().to_string_lossy().to_uppercase();
            if file.file_type().is_file()
                && ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
                    .iter()
                    .any(|word| name.contains(word))
            {
                let text = String::from_utf8_lossy(&std::fs::read(file.path())?)
                    .trim()
                    .to_owned();
                texts.entry(text).or_default().insert(&package.name);
            }
        }
    }
    for (text, users) in texts {
        write!(
            list,
            "\n======== {}\n\n{text}\n",
            Vec::from_iter(users).join(", ")
        )?;
    }
    Ok(list)
}

/// The host and all that it depends on when it runs.
fn linked(metadata: &Metadata) -> Result<Vec<&Package>> {
    let graph = metadata
        .resolve
        .as_ref()
        .context("cargo gave no dependency graph")?;
    let host = metadata
        .packages
        .iter()
        .find(|package| package.name == "jamjack")
        .context("there is no host")?;
    let (mut found, mut pending) = (BTreeSet::new(), vec![&host.id]);
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            let dependencies = graph[id].deps.iter();
            let normal = dependencies.filter(|to| {
                to.dep_kinds
                    .iter()
                    .any(|how| how.kind == DependencyKind::Normal)
            });
            pending.extend(normal.map(|to| &to.pkg));
        }
    }
    Ok(found.into_iter().map(|id| &metadata[id]).collect())
}
