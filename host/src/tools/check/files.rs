//! Loads every file of a game, whether or not play reaches it.

use super::progress::Progress;
use super::{Report, Topic};
use crate::desktop::sdl::Offscreen;
use anyhow::Result;
use jamjack_abi::assets::kind;
use jamjack_abi::draw::PLACEHOLDER;
use jamjack_api::glam::Vec2;
use jamjack_assets::manifest::{COVER, DEMO};
use jamjack_assets::replay::Replay;
use jamjack_assets::{Folder, IMAGE_EXTENSIONS, Loaded};
use jamjack_native::LoaderProcess;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::Loader;
use jamjack_render::Scene;

const MEND: &str =
    "Correct the file, or move it out of the asset folder if the game does not use it.";
const MEND_IMAGES: &str =
    "Make the images smaller or fewer. All that a game draws in one play share one texture.";
pub const RECORD_DEMO: &str = "`jamjack play . --record assets/demo.replay.ron`";

/// Returns the demo, if there is one that can be played.
pub fn check(
    game: &GameFiles,
    mut loader: LoaderProcess,
    offscreen: Option<Offscreen>,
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
    let scene = offscreen
        .as_ref()
        .map(|offscreen| Scene::new(offscreen.renderer(), Vec2::ONE, game.manifest.pixel_art))
        .transpose()?;
    load_all(&assets, &mut loader, scene, report);
    check_cover(&folder, report);
    Ok(load_demo(game, &mut loader, report))
}

/// The images go into `scene` until one does not fit.
fn load_all(
    assets: &[(u32, String)],
    loader: &mut LoaderProcess,
    mut scene: Option<Scene>,
    report: &mut Report,
) {
    let sounds = loader.sound_files();
    report.assets = assets.len() + sounds.len();
    let mut progress = Progress::start("Loading".into(), report.assets as u64, "assets");
    for ((kind, file), number) in assets.iter().zip(PLACEHOLDER + 1..) {
        let loaded = match *kind {
            kind::DATA => loader.check_syntax(file).map(|()| None),
            kind => loader
                .asset(kind, file)
                .0
                .map(|Loaded { pixels, .. }| pixels),
        };
        match (loaded, &mut scene) {
            (Err(error), _) => report.error(Topic::Asset, error, MEND),
            (Ok(Some(pixels)), Some(atlas)) => {
                // A warning, since the game may never draw them all.
                if let Err(error) = atlas.put_image(number, pixels) {
                    let what = format!("the images do not all fit at once. At {file}, {error:#}");
                    report.warning(Topic::Drawing, what, MEND_IMAGES);
                    scene = None;
                }
            }
            _ => {}
        }
        progress.advance();
    }
    for (file, _) in sounds {
        if let Err(error) = loader.sound(&file).0 {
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
