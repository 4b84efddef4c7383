//! The parts of a page that are no one game's: index.html, the player and the licences.

use super::player::{INDEX, WebPlayer};
use crate::source::{Files, Source};
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use jamjack_player::site::Site;

const LICENSES: &str = "licenses.txt";

/// `only` is the page's one game, unless it is a library. `credits` is what its games have to say.
pub fn files(
    player: &WebPlayer,
    site: &Site,
    only: Option<&Manifest>,
    credits: &str,
) -> Result<Files> {
    let is_needed = |decoder: &str| {
        let mut needed = site.games.iter().flat_map(|game| &game.decoders);
        site.dev || needed.any(|name| name == decoder)
    };
    let mut files = player.files(is_needed);
    files.insert(INDEX.into(), index(player, site, only)?.into());
    files.insert(LICENSES.into(), licenses(player, credits)?.into());
    Ok(files)
}

fn index(player: &WebPlayer, site: &Site, only: Option<&Manifest>) -> Result<String> {
    let title = only.map_or("Jamjack", |game| &game.title);
    let description = only.map_or("", |game| &game.description);
    let preload: String = site
        .games
        .iter()
        .filter(|_| !site.library)
        .flat_map(|game| [&game.code.url, &game.assets.url])
        .map(|url| {
            let url = escape(url);
            format!("<link rel=\"preload\" as=\"fetch\" crossorigin href=\"{url}\">")
        })
        .collect();
    // Within a script element, only `<` can end the text.
    let json = serde_json::to_string(site)?.replace('<', "\\u003c");
    let fields = [
        ("{{player}}", &*player.folder),
        ("{{title}}", &escape(title)),
        ("{{description}}", &escape(description)),
        ("{{preload}}", &preload),
        ("{{site}}", &json),
    ];
    Ok(fill(&player.template, &fields))
}

/// One pass, so that a value which holds a field's name stays as it is.
fn fill(mut template: &str, fields: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    while let Some((start, name, value)) = fields
        .iter()
        .filter_map(|&(name, value)| Some((template.find(name)?, name, value)))
        .min()
    {
        filled += &template[..start];
        filled += value;
        template = &template[start + name.len()..];
    }
    filled + template
}

/// Safe between tags, and within either kind of quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn licenses(player: &WebPlayer, credits: &str) -> Result<String> {
    let mut text = format!(
        "This page plays with Jamjack, under either of the two licences at the end of this file.\n\
        Those of the crates that Jamjack is built from are in {}/notices.txt.\n{credits}",
        player.folder
    );
    for (name, bytes) in Source::load()?.moved("LICENSE", "LICENSE") {
        text += &section("Jamjack", &name, &String::from_utf8_lossy(&bytes));
    }
    Ok(text)
}

/// One file's part of licenses.txt.
pub fn section(owner: &str, file: &str, text: &str) -> String {
    format!("\n======== {owner}: {file}\n\n{}\n", text.trim_end())
}
