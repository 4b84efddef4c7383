//! How a release of Jamjack is named and laid out, and finding the host in one that is at hand.

use crate::catalog;
use anyhow::{Context, Result, bail};
use jamjack_native::Home;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

/// The file in a release that holds the licences of what the host is made from.
pub const NOTICES: &str = "THIRD-PARTY-LICENSES.txt";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum System {
    Linux,
    Windows,
    Macos,
}

impl System {
    pub fn of(target: &str) -> Self {
        match target {
            _ if target.contains("-windows-") => Self::Windows,
            _ if target.contains("-apple-") => Self::Macos,
            _ => Self::Linux,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::Macos => "macOS",
        }
    }

    /// Those that it may be released for, the usual one first.
    fn targets(self) -> [&'static str; 2] {
        match self {
            Self::Linux => ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"],
            Self::Windows => ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu"],
            Self::Macos => ["aarch64-apple-darwin", "x86_64-apple-darwin"],
        }
    }

    /// The host's path in a release's folder.
    pub fn program(self) -> &'static str {
        match self {
            Self::Linux => "jamjack",
            Self::Windows => "jamjack.exe",
            Self::Macos => "Jamjack.app/Contents/MacOS/jamjack",
        }
    }

    /// What starts the paths of the games and the web player there.
    pub fn resources(self) -> &'static str {
        match self {
            Self::Linux | Self::Windows => "",
            Self::Macos => "Jamjack.app/Contents/Resources/",
        }
    }
}

/// The one folder in this version's release for a target.
pub fn folder_name(target: &str) -> String {
    format!("jamjack-{}-{target}", env!("CARGO_PKG_VERSION"))
}

pub fn archive_name(target: &str) -> String {
    let extension = match System::of(target) {
        System::Windows => "zip",
        System::Linux | System::Macos => "tar.gz",
    };
    format!("{}.{extension}", folder_name(target))
}

/// A release of this version, as it was downloaded or unpacked.
pub struct Release {
    pub target: &'static str,
    path: PathBuf,
}

impl Release {
    /// Looks in the home's `hosts`, and in the `dist` of a checkout that this host was built in.
    pub fn find(system: System, home: &Home) -> Result<Self> {
        let folders = [
            Some(home.hosts()),
            catalog::checkout().map(|root| root.join("dist")),
        ];
        for folder in folders.into_iter().flatten() {
            for target in system.targets() {
                let mut paths = [archive_name(target), folder_name(target)]
                    .map(|name| folder.join(name))
                    .into_iter();
                if let Some(path) = paths.find(|path| path.exists()) {
                    return Ok(Self { target, path });
                }
            }
        }
        let [usual, other] = system.targets().map(archive_name);
        bail!(
            "a standalone for {} is made from Jamjack's release for it, which is not at hand. \
            Put {usual} or {other} in {}",
            system.name(),
            home.hosts().display()
        )
    }

    /// A file, by its path in the release's folder.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let inside = format!("{}/{name}", folder_name(self.target));
        let read = match System::of(self.target) {
            _ if self.path.is_dir() => std::fs::read(self.path.join(name)).map_err(Into::into),
            System::Windows => read_zip(&self.path, &inside),
            System::Linux | System::Macos => read_tarball(&self.path, &inside),
        };
        read.with_context(|| {
            format!(
                "{name} could not be read from {}. Download that again",
                self.path.display()
            )
        })
    }
}

fn read_zip(archive: &Path, name: &str) -> Result<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(BufReader::new(File::open(archive)?))?;
    let mut bytes = Vec::new();
    archive.by_name(name)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_tarball(archive: &Path, name: &str) -> Result<Vec<u8>> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(File::open(archive)?));
    for entry in archive.entries()? {
        let mut entry = entry?;
        if *entry.path_bytes() == *name.as_bytes() {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            return Ok(bytes);
        }
    }
    bail!("it has no such file")
}
