//! The licences of the host's crates and of the system's libraries, which a standalone archive has to carry.

use super::write::Contents;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Debian's packages refer to these texts, and do not repeat them.
const COMMON: &str = "/usr/share/common-licenses";

/// The licences of the Rust crates in this host, as its build gathered them.
pub fn crate_notices() -> Result<Vec<u8>> {
    let deflated = include_bytes!(concat!(env!("OUT_DIR"), "/notices.deflate"));
    miniz_oxide::inflate::decompress_to_vec(deflated)
        .ok()
        .filter(|text| !text.is_empty())
        .context(
            "this host was built without the licences of its crates, so it cannot be passed on. \
            Build it again and see cargo's warning, or use a released host",
        )
}

/// The texts that the packages of `libraries` came with, as `PACKAGE/FILE`, and whether none is missing.
pub fn gather(libraries: &[&Path]) -> (Contents, bool) {
    let (packages, mut complete) = owners(libraries);
    let mut contents = Contents::new();
    for package in packages {
        let mut files = files_in(&Path::new("/usr/share/licenses").join(&package));
        files.push(Path::new("/usr/share/doc").join(&package).join("copyright"));
        let texts = read(&package, files);
        complete &= !texts.is_empty();
        contents.extend(texts);
    }
    let all = String::from_utf8_lossy(&contents.values().flatten().copied().collect::<Vec<_>>())
        .into_owned();
    let referred = files_in(Path::new(COMMON))
        .into_iter()
        .filter(|file| all.contains(&*file.to_string_lossy()));
    contents.extend(read("common-licenses", referred));
    (contents, complete)
}

/// The packages that installed `libraries`, and whether each library has one.
fn owners(libraries: &[&Path]) -> (BTreeSet<String>, bool) {
    let real = Vec::from_iter(
        libraries
            .iter()
            .map(|library| library.canonicalize().unwrap_or(library.into())),
    );
    // dpkg may know a file by its path in /lib, which is a link to /usr/lib.
    let anywhere = |file: &PathBuf| {
        Path::new("*")
            .join(file.file_name().unwrap_or_default())
            .into_os_string()
    };
    let questions: [(&str, &[&str], Vec<OsString>); 3] = [
        (
            "dpkg-query",
            &["--search"],
            real.iter().map(anywhere).collect(),
        ),
        (
            "rpm",
            &["--query", "--queryformat=%{NAME}\\n", "--file"],
            real.iter().map(Into::into).collect(),
        ),
        ("pacman", &["-Qqo"], real.iter().map(Into::into).collect()),
    ];
    let mut answers = questions
        .into_iter()
        .filter_map(|(program, options, files)| {
            let answer = Command::new(program)
                .args(options)
                .args(files)
                .output()
                .ok()?;
            Some((
                package_names(&String::from_utf8_lossy(&answer.stdout)),
                answer.status.success(),
            ))
        });
    answers
        .find(|(packages, _)| !packages.is_empty())
        .unwrap_or((BTreeSet::new(), libraries.is_empty()))
}

/// Each line is a name, or from dpkg `NAME:ARCH, NAME: PATH`. A sentence is no name.
fn package_names(answer: &str) -> BTreeSet<String> {
    let listed = answer
        .lines()
        .filter_map(|line| line.split(": ").next())
        .flat_map(|names| names.split(", "));
    listed
        .filter(|name| !name.contains(' '))
        .filter_map(|name| name.split(':').next())
        .map(String::from)
        .collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect()
}

fn read(folder: &str, files: impl IntoIterator<Item = PathBuf>) -> Contents {
    let text = |file: PathBuf| {
        Some((
            format!("{folder}/{}", file.file_name()?.to_str()?),
            std::fs::read(&file).ok()?,
        ))
    };
    files.into_iter().filter_map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_picked_out_of_an_answer() {
        let answer =
            "zlib1g:amd64, zlib1g:i386: /lib/libz.so.1\ndiversion by other from: /lib/a\nSDL2\n";
        assert_eq!(Vec::from_iter(package_names(answer)), ["SDL2", "zlib1g"]);
    }

    #[test]
    fn a_library_that_no_package_installed_is_not_passed_over() {
        assert_eq!(
            gather(&[Path::new("/opt/libhomemade-for-this-test.so")]),
            (Contents::new(), false)
        );
    }
}
