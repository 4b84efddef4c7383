//! Translations: which languages a game has, and which of them a player gets.

mod fluent;

pub(crate) use fluent::read;

use crate::{AssetError, Folder, precompiled};
use jamjack_abi::text::{Languages, Messages};

/// The extension of a language's file, which is named by its tag.
pub const EXTENSION: &str = "ftl";
const USUAL_DEFAULT: &str = "en";

/// `wanted` is the player's languages, best first, with commas between them.
pub fn choose(folder: &Folder, wanted: &str) -> Result<Languages, AssetError> {
    let mut all: Vec<String> = Vec::new();
    for (_, stem) in folder.stems(&[EXTENSION])? {
        let tag = stem.rsplit('/').next().unwrap_or(stem);
        all.insert(
            all.partition_point(|earlier| earlier.as_str() < tag),
            tag.into(),
        );
    }
    let default = best(&all, USUAL_DEFAULT)
        .or(all.first())
        .map_or(USUAL_DEFAULT, String::as_str);
    let chosen = wanted
        .split(',')
        .find_map(|tag| best(&all, tag))
        .map_or(default, String::as_str);
    Ok(Languages {
        chosen: chosen.into(),
        default: default.into(),
        all,
    })
}

/// The same language that has the most of the same script and region, and the fewest of others.
fn best<'a>(all: &'a [String], wanted: &str) -> Option<&'a String> {
    let wanted = subtags(wanted);
    let score = |tag: &String| {
        let own = subtags(tag);
        let shared = own.iter().filter(|subtag| wanted.contains(subtag)).count();
        (own[0] == wanted[0]).then_some(3 * shared as isize - own.len() as isize)
    };
    all.iter()
        .rev()
        .filter(|tag| score(tag).is_some())
        .max_by_key(|tag| score(tag))
}

/// In lower case. Chinese is given the script that its region writes.
fn subtags(tag: &str) -> Vec<String> {
    let mut subtags: Vec<_> = tag
        .trim()
        .split(['-', '_'])
        .map(str::to_ascii_lowercase)
        .collect();
    let has = |any: &[&str]| subtags.iter().any(|subtag| any.contains(&subtag.as_str()));
    if subtags[0] == "zh" && !has(&["hans", "hant"]) {
        subtags.push(
            if has(&["tw", "hk", "mo"]) {
                "hant"
            } else {
                "hans"
            }
            .into(),
        );
    }
    subtags
}

pub(crate) fn messages(folder: &Folder, name: &str) -> Result<Messages, AssetError> {
    precompiled::load(
        folder,
        folder.require("language", name, &[EXTENSION])?,
        read,
    )
}
