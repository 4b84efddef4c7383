//! Each included game on wasmtime, beside its native library.

use crate::home::{Home, time};
use crate::{games, table};
use anyhow::{Context, Result};
use jamjack_native::game_files::WASM;
use serde_json::Value;
use std::path::Path;
use std::time::Duration;

const ROUNDS: usize = 11;
const ENGINES: [&str; 2] = ["native", "wasm"];

/// `modules` is what `make dist-wasm` writes. A game's scene is its demo, unless one of `replays` is of it.
pub fn run(modules: &Path, replays: &[String]) -> Result<()> {
    table::heading(&[
        "Game",
        "Compiling",
        "`run`, 1 tick, native",
        "As wasm",
        "Median tick, native",
        "As wasm",
    ]);
    for game in games::included()? {
        let home = Home::new()?;
        let folder = home.path("games/copy");
        games::link_copy(&game, "copy", &folder)?;
        std::fs::create_dir_all(folder.join(WASM).with_file_name(""))?;
        std::fs::copy(
            modules.join(format!("{}.wasm", game.key)),
            folder.join(WASM),
        )?;
        let start = |engine: &str| {
            time(
                home.jamjack()?
                    .args(["run", "copy", "--ticks", "1", "--engine", engine]),
            )
        };
        let replay = replays
            .iter()
            .find(|path| path.contains(&game.key))
            .map_or(game.assets.join(jamjack_assets::manifest::DEMO), Into::into);
        let text = std::fs::read_to_string(replay)?.replace(&format!("{:?}", game.key), "\"copy\"");
        std::fs::write(home.path("replay.ron"), text)?;
        let tick = |engine: &str| {
            let output = home
                .jamjack()?
                .args(["run", "copy", "--engine", engine, "--replay"])
                .arg(home.path("replay.ron"))
                .output()?;
            let millis =
                serde_json::from_slice::<Value>(&output.stdout)?["tick_ms_median"].as_f64();
            Ok(Duration::from_secs_f64(
                millis.context("it gave no time")? / 1000.0,
            ))
        };
        let compiling = format!("{:.1} s", start("wasm")?.as_secs_f64());
        table::row(
            &game.manifest.title,
            &[
                &[compiling][..],
                &in_turns(ROUNDS, start)?,
                &in_turns(3, tick)?,
            ]
            .concat(),
        );
    }
    Ok(())
}

/// The median for each engine.
fn in_turns(rounds: usize, measure: impl Fn(&str) -> Result<Duration>) -> Result<[String; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for engine in (0..rounds).flat_map(|_| 0..ENGINES.len()) {
        times[engine].push(measure(ENGINES[engine])?);
    }
    Ok(times.map(|times| table::median(&times)))
}
