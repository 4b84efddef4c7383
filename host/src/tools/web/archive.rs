//! One game's page as a zip file, within the limits of itch.io.

use super::game::Published;
use super::page;
use super::player::WebPlayer;
use crate::pack::{self, Written};
use crate::source::Files;
use anyhow::{Context, Result, ensure};
use jamjack_player::site::Site;
use std::path::Path;

const MEGABYTE: usize = 1_000_000;
const MAX_FILES: usize = 1000;
const MAX_PATH_CHARACTERS: usize = 240;
const MAX_FILE_MEGABYTES: usize = 200;
const MAX_MEGABYTES: usize = 500;

pub fn write_archive(published: Published, player: &WebPlayer, to: &Path) -> Result<Written> {
    let site = Site {
        library: false,
        dev: false,
        games: vec![published.game],
    };
    let mut files = page::files(player, &site, Some(&published.manifest), &published.credits)?;
    files.extend(published.files);
    check_limits(&sizes(&files))
        .with_context(|| format!("itch.io would refuse {}", to.display()))?;
    let bytes = pack::zipped(&files, |_| false)?;
    pack::finish(&bytes, None, published.selection, to)
}

fn sizes(files: &Files) -> Vec<(&str, usize)> {
    files
        .iter()
        .map(|(path, bytes)| (path.as_str(), bytes.len()))
        .collect()
}

fn check_limits(files: &[(&str, usize)]) -> Result<()> {
    ensure!(
        files.len() <= MAX_FILES,
        "it has {} files, and the limit is {MAX_FILES}. Put the game's PDF files together",
        files.len()
    );
    for &(path, bytes) in files {
        ensure!(
            path.chars().count() <= MAX_PATH_CHARACTERS,
            "the path {path} is longer than {MAX_PATH_CHARACTERS} characters. Shorten it"
        );
        let what = if path.ends_with(".bin") {
            ", which holds all the assets,"
        } else {
            ""
        };
        ensure!(
            bytes <= MAX_FILE_MEGABYTES * MEGABYTE,
            "{path}{what} has {} MB, and the limit for a file is {MAX_FILE_MEGABYTES} MB. \
            Make it smaller, or publish with `jamjack site`",
            bytes.div_ceil(MEGABYTE)
        );
    }
    let total: usize = files.iter().map(|(_, bytes)| bytes).sum();
    ensure!(
        total <= MAX_MEGABYTES * MEGABYTE,
        "its files come to {} MB, and the limit is {MAX_MEGABYTES} MB. \
        Make them smaller, or publish with `jamjack site`",
        total.div_ceil(MEGABYTE)
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_allowed_and_one_more_is_refused_by_name() {
        let refusal = |files: &[(&str, usize)]| check_limits(files).unwrap_err().to_string();
        let full = 200 * MEGABYTE;
        check_limits(&[("a", 1); 1000]).unwrap();
        assert!(refusal(&[("a", 1); 1001]).contains("1001 files"));
        check_limits(&[(&"é".repeat(240), full), ("b", full), ("c", full / 2)]).unwrap();
        assert!(refusal(&[(&"é".repeat(241), 1)]).contains("240 characters"));
        assert!(
            refusal(&[("a.bin", full + 1)])
                .contains("a.bin, which holds all the assets, has 201 MB")
        );
        assert!(refusal(&[("a", full), ("b", full), ("c", full / 2 + 1)]).contains("501 MB"));
    }
}
