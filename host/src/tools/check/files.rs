//! Loads every file of a game, whether or not play reaches it.

use super::progress::Progress;
use super::{Report, Topic};

use anyhow::Result;
use jamjack_abi::assets::kind;
use jamjack_abi::map::{Map, Supplement};

use jamjack_assets::manifest::{COVER, DEMO};
use jamjack_assets::replay::Replay;
use jamjack_assets::{Folder, IMAGE_EXTENSIONS};
use jamjack_native::LoaderProcess;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::Loader;

const MEND: &str =
    "Correct the file, or move it out of the asset folder if the game does not use it.";

pub const RECORD_DEMO: &str = "`jamjack play . --record assets/demo.replay.ron`";

/// Returns the demo, if there is one that can be played.
pub fn check(
    game: &GameFiles,
    loader: &mut LoaderProcess,
    report: &mut Report,
) -> Result<Option<Replay>> {
    let folder = Folder::new(&game.assets);
    let assets = match jamjack_assets::list(&folder) {
        Ok(assets) => assets,
        Err(error) => {
            report.error(Topic::Asset, error, MEND);
            return Ok(None);
        }
    };

    load_all(&assets, loader, report);
    check_cover(&folder, report);
    Ok(load_demo(game, loader, report))
}

fn load_all(assets: &[(u32, String)], loader: &mut LoaderProcess, report: &mut Report) {
    let sounds = loader.sound_files();
    report.assets = assets.len() + sounds.len();
    let mut progress = Progress::start("Loading".into(), report.assets as u64, "assets");
    for (kind, file) in assets {
        let loaded = match *kind {
            kind::DATA => loader.check_syntax(file),
            kind::MAP => loader.asset(kind::MAP, file).0.map(|map| {
                let described: postcard::Result<(Map, Supplement)> =
                    postcard::from_bytes(&map.description);
                for mistake in described
                    .into_iter()
                    .flat_map(|(_, supplement)| supplement.mistakes)
                {
                    report.error(Topic::Asset, mistake, MEND);
                }
            }),
            kind => loader.asset(kind, file).0.map(drop),
        };
        if let Err(error) = loaded {
            report.error(Topic::Asset, error, MEND);
        }
        progress.advance();
    }
    for (file, _) in sounds {
        let chunks = loader.sound(&file).0.map(|sound| sound.streamed_chunks());
        if let Err(error) = chunks.and_then(|mut chunks| {
            chunks.try_for_each(|number| loader.chunk(&file, number).map(drop))
        }) {
            report.error(Topic::Asset, error, MEND);
        }
        progress.advance();
    }
}

fn check_cover(folder: &Folder, report: &mut Report) {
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
}

fn load_demo(game: &GameFiles, loader: &mut LoaderProcess, report: &mut Report) -> Option<Replay> {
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
