//! Tells the desktop that this host opens `.jam` files, as freedesktop.org's specifications have it.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

const ENTRY: &str = "applications/jamjack.desktop";
const MIME_TYPE: &str = "mime/packages/jamjack.xml";
const ICON: &str = "icons/jamjack.png";

/// Each file by its path in a `share` folder, for a host that `program` starts.
pub fn files(program: &str) -> [(&'static str, Vec<u8>); 3] {
    let entry = include_str!("jamjack.desktop").replace("PROGRAM", &quoted(program));
    [
        (ENTRY, entry.into()),
        (MIME_TYPE, include_bytes!("jamjack.xml").into()),
        (
            ICON,
            include_bytes!("../../../../../assets/host/icon.png").into(),
        ),
    ]
}

pub fn add(program: &Path) -> Result<()> {
    let program = program
        .to_str()
        .context("a desktop entry cannot hold this host's path, which is not UTF-8")?;
    let share = share()?;
    for (name, bytes) in files(program) {
        let path = share.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&share))
            .and_then(|()| std::fs::write(&path, bytes))
            .with_context(|| format!("{} could not be written", path.display()))?;
    }
    refresh(&share)
}

pub fn remove() -> Result<()> {
    let share = share()?;
    let present = [ENTRY, MIME_TYPE, ICON].map(|name| share.join(name));
    let present = Vec::from_iter(present.iter().filter(|path| path.exists()));
    for path in &present {
        std::fs::remove_file(path)
            .with_context(|| format!("{} could not be removed", path.display()))?;
    }
    if present.is_empty() {
        Ok(())
    } else {
        refresh(&share)
    }
}

fn share() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().context("there is no home folder")?;
    Ok(folders.data_dir().into())
}

/// Desktops read only the indexes that these write.
fn refresh(share: &Path) -> Result<()> {
    let tools = [
        ("update-mime-database", "mime", "shared-mime-info"),
        (
            "update-desktop-database",
            "applications",
            "desktop-file-utils",
        ),
    ];
    for (tool, folder, package) in tools {
        let ran = Command::new(tool).arg(share.join(folder)).output();
        let ran = ran.with_context(|| format!("{tool} could not be started. Install {package}"))?;
        let said = String::from_utf8_lossy(&ran.stderr);
        anyhow::ensure!(ran.status.success(), "{tool} failed: {}", said.trim_end());
    }
    Ok(())
}

/// An argument of `Exec`, which is unescaped once as a string and again as a command line.
fn quoted(argument: &str) -> String {
    if argument
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        return argument.into();
    }
    let escape = |character| match character {
        '"' | '`' | '$' => format!(r"\\{character}"),
        '\\' => r"\\\\".into(),
        '\n' => r"\n".into(),
        '%' => "%%".into(),
        _ => character.to_string(),
    };
    format!("\"{}\"", String::from_iter(argument.chars().map(escape)))
}
