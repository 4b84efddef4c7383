//! Loads every file of a game, whether or not play reaches it.

use super::{Report, Topic};
use crate::assets::Loader;
use crate::catalog::GameFiles;
use jamjack_abi::assets::kind;
use jamjack_assets::manifest::{COVER, DEMO};
use jamjack_assets::replay::Replay;
use jamjack_assets::{Folder, IMAGE_EXTENSIONS};

const MEND: &str =
    "Correct the file, or move it out of the asset folder if the game does not use it.";
pub const RECORD_DEMO: &str = "`jamjack play . --record assets/demo.replay.ron`";

/// Returns the demo, if there is one that can be played.
pub fn check(game: &GameFiles, mut loader: Loader, report: &mut Report) -> Option<Replay> {
    let folder = Folder::new(&game.assets);
    let assets = jamjack_assets::list(&folder)
        .map_err(|error| report.error(Topic::Asset, error, MEND))
        .ok()?;
    let mut errors = Vec::from_iter(assets.iter().map(|(kind, file)| match *kind {
        kind::DATA => loader.check_syntax(file).err(),
        kind => loader.asset(kind, file).0.err(),
    }));
    errors.extend(
        loader
            .sound_files()
            .iter()
            .map(|(file, _)| loader.sound(file).0.err()),
    );
    report.assets = errors.len();
    errors
        .into_iter()
        .flatten()
        .for_each(|error| report.error(Topic::Asset, error, MEND));

    match folder.find(COVER, IMAGE_EXTENSIONS) {
        Ok(Some(_)) => {}
        Ok(None) => report.warning(
            Topic::Cover,
            "there is no cover for the library to show",
            "Draw assets/cover.png at 640x360, or start from \
             `jamjack run . --ticks 600 --monkey --scale 2 --screenshot assets/cover.png`.",
        ),
        Err(error) => report.error(Topic::Cover, error, "Leave only one image called cover."),
    }
    if !game.assets.join(DEMO).exists() {
        let mend = format!("Record half a minute of good play: {RECORD_DEMO}.");
        report.warning(
            Topic::Demo,
            "there is no demo for the library to play",
            mend,
        );
        return None;
    }
    let what = match loader.demo(game.manifest.action_names()) {
        Ok(demo) if demo.game == game.manifest.id => return Some(demo),
        Ok(demo) => format!("{DEMO} is a replay of another game, {:?}", demo.game),
        Err(error) => error.to_string(),
    };
    report.error(
        Topic::Demo,
        what,
        format!("Record it again: {RECORD_DEMO}."),
    );
    None
}
