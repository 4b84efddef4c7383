//! Looks for what a game's translations lack: messages, values, and glyphs to draw them with.

use super::progress::Progress;
use super::{Report, Topic};
use crate::tools::headless::Headless;
use anyhow::Result;
use jamjack_abi::assets::{PIXEL_FONT, SANS_FONT, kind};
use jamjack_abi::text::{MAX_PARAGRAPH_BYTES, Messages, Piece, Shaped, add_run, flag};
use jamjack_assets::{FONT_EXTENSIONS, Folder, language};
use jamjack_native::LoaderProcess;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::Loader;
use jamjack_player::input::Monkey;
use jamjack_player::session::Options;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};

/// How many keys or characters one finding lists.
const MAX_LISTED: usize = 12;
/// Each further language is played for at most this long.
const MAX_TICKS: u64 = 600;

/// All that any variant of a message writes.
#[derive(Default)]
struct Wording {
    text: String,
    values: BTreeSet<String>,
}

impl Wording {
    fn add(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.text.extend([text, "\n"]),
                Piece::Value(name) => _ = self.values.insert(name.clone()),
                Piece::Choice {
                    value, variants, ..
                } => {
                    self.values.insert(value.clone());
                    variants.iter().for_each(|(_, pieces)| self.add(pieces));
                }
            }
        }
    }
}

fn describe<T: DeserializeOwned>(loader: &mut LoaderProcess, kind: u32, name: &str) -> Option<T> {
    postcard::from_bytes(&loader.asset(kind, name).0.ok()?.description).ok()
}

/// `None` for a file that cannot be read, which is reported with the other assets.
fn wordings(loader: &mut LoaderProcess, language: &str) -> Option<BTreeMap<String, Wording>> {
    let Messages { messages, .. } = describe(loader, kind::MESSAGES, language)?;
    let wording = |(key, pieces): (String, Vec<Piece>)| {
        let mut wording = Wording::default();
        wording.add(&pieces);
        (key, wording)
    };
    Some(messages.into_iter().map(wording).collect())
}

fn listed(all: impl Iterator<Item = String>) -> Option<String> {
    let all = Vec::from_iter(all);
    let more = all.len().saturating_sub(MAX_LISTED);
    let first = all[..all.len() - more].join(", ");
    (!all.is_empty()).then(|| {
        if more > 0 {
            format!("{first} and {more} more")
        } else {
            first
        }
    })
}

/// Returns the languages besides the default one.
pub fn check_files(
    game: &GameFiles,
    loader: &mut LoaderProcess,
    report: &mut Report,
) -> Vec<String> {
    let folder = Folder::new(&game.assets);
    let languages = language::choose(&folder, "").unwrap_or_default();
    let default = &languages.default;
    let mut fonts = vec![if game.manifest.pixel_art {
        PIXEL_FONT
    } else {
        SANS_FONT
    }];
    fonts.extend(
        folder
            .stems(FONT_EXTENSIONS)
            .into_iter()
            .flatten()
            .map(|(file, _)| file),
    );
    let model = wordings(loader, default).unwrap_or_default();
    for language in &languages.all {
        let Some(own) = wordings(loader, language) else {
            continue;
        };
        let lacking = |a: &BTreeMap<String, Wording>, b: &BTreeMap<String, Wording>| {
            listed(b.keys().filter(|key| !a.contains_key(*key)).cloned())
        };
        if let Some(keys) = lacking(&own, &model) {
            report.error(
                Topic::Language,
                format!("{language}.ftl lacks {keys}"),
                format!("Translate them. Until then they are shown as {default}.ftl has them."),
            );
        }
        if let Some(keys) = lacking(&model, &own) {
            report.warning(
                Topic::Language,
                format!("{language}.ftl has {keys}, which {default}.ftl lacks"),
                "Correct the keys, or remove the messages.",
            );
        }
        let strange = own.iter().flat_map(|(key, wording)| {
            let unknown = model
                .get(key)
                .into_iter()
                .flat_map(|model| wording.values.difference(&model.values));
            unknown.map(move |value| format!("${value} in {key}"))
        });
        if let Some(values) = listed(strange) {
            report.warning(
                Topic::Language,
                format!("{language}.ftl uses {values}, which {default}.ftl does not"),
                "Correct the names, unless the game gives those values too.",
            );
        }
        let boxes = own.iter().filter_map(|(key, wording)| {
            let letter = wording
                .text
                .lines()
                .find_map(|line| undrawable(loader, &fonts, line))?;
            Some(format!("{letter} (U+{:04X}) in {key}", u32::from(letter)))
        });
        if let Some(letters) = listed(boxes) {
            report.error(
                Topic::Language,
                format!("{language}.ftl has letters that no font has: {letters}"),
                "Add a font that has them, and name it among the `fallbacks` in NAME.font.ron.",
            );
        }
    }
    languages
        .all
        .iter()
        .filter(|language| *language != default)
        .cloned()
        .collect()
}

/// The first character of `line` that none of the fonts can draw.
fn undrawable(loader: &mut LoaderProcess, fonts: &[&str], line: &str) -> Option<char> {
    let line = &line[..line.floor_char_boundary(MAX_PARAGRAPH_BYTES / 2)];
    let mut suspects =
        BTreeSet::from_iter(line.char_indices().filter(|(_, letter)| !letter.is_ascii()));
    for font in fonts {
        suspects.first()?;
        let mut name = String::new();
        add_run(&mut name, font, line);
        if let Some(Shaped { clusters, .. }) = describe(loader, kind::SHAPED, &name) {
            let missing = BTreeSet::from_iter(
                clusters
                    .iter()
                    .filter(|cluster| cluster.flags & flag::MISSING != 0)
                    .map(|cluster| cluster.offset as usize),
            );
            suspects.retain(|(offset, _)| missing.contains(offset));
        }
    }
    suspects.first().map(|&(_, letter)| letter)
}

/// Plays a little in one language, which shows whether the fonts that its words are drawn in have them.
pub fn play(
    game: &GameFiles,
    options: &Options,
    language: String,
    ticks: u64,
    report: &mut Report,
) -> Result<()> {
    let ticks = ticks.min(MAX_TICKS);
    let mut progress = Progress::start(format!("Playing in {language}"), ticks, "ticks");
    let mut monkey = Monkey::new(&game.manifest, options.seed);
    let mut run = Headless::open_quietly(
        game.clone(),
        Options {
            language: language.clone(),
            ..options.clone()
        },
    )?;
    while run.session.tick() < ticks && run.session.fault().is_none() {
        run.step(&monkey.next_frame());
        progress.advance();
    }
    let has_crashed = report
        .findings
        .iter()
        .any(|finding| matches!(finding.topic, Topic::Crash | Topic::Library));
    let fault = run
        .session
        .fault()
        .filter(|_| !has_crashed)
        .map(ToString::to_string);
    for problem in run.problems.iter().chain(&fault) {
        if !report
            .findings
            .iter()
            .any(|finding| finding.what.ends_with(problem))
        {
            let mend = format!(
                "See it with `jamjack run . --language {language} --monkey --ticks {ticks}`."
            );
            report.error(Topic::Language, format!("in {language}: {problem}"), mend);
        }
    }
    Ok(())
}
