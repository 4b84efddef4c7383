//! What each command makes its user wait for, on a usual input and on a much larger one.

use crate::game::Workload;
use crate::home::{Home, press, time};
use crate::{games, table};
use anyhow::Result;
use jamjack_api::Random;
use jamjack_assets::Folder;
use jamjack_assets::manifest;
use jamjack_native::game_files::GameFiles;
use rand::{Rng, SeedableRng};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const TICKS: u32 = 36_000;
const ASSET_BYTES: usize = 20 << 10;
/// A little over what a GIF holds.
const FILMED: Duration = Duration::from_millis(10_500);

pub fn median(mut round: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    Ok(table::quantile(
        &(0..ROUNDS).map(|_| round()).collect::<Result<Vec<_>>>()?,
        0.5,
    ))
}

pub fn run() -> Result<()> {
    table::heading(&[
        "Game",
        "`run`, 1 tick",
        "Ticks a second",
        "Songs, times real speed",
        "A GIF",
    ]);
    for game in games::included()? {
        let home = Home::new()?;
        let run = |ticks: u32| {
            time(home.jamjack()?.args([
                "run",
                &game.key,
                "--monkey",
                "--ticks",
                &ticks.to_string(),
            ]))
        };
        let first = median(|| run(1))?;
        let rate = f64::from(TICKS) / run(TICKS)?.as_secs_f64();
        let songs = song_speed(&game, &home)?;
        let gif = gif(&game, &home)?;
        let cells = [
            table::millis(first),
            format!("{rate:.0}"),
            format!("{songs:.0}"),
            gif,
        ];
        table::row(&game.manifest.title, &cells);
    }
    table::heading(&["Assets", "The pack", "`pack`, after the build", "`install`"]);
    [100, 1000, 5000].into_iter().try_for_each(ship)?;

    table::heading(&["Installed games", "`list`", "From launch to playing one"]);
    [5, 50, 500].into_iter().try_for_each(library)
}

/// Seconds of a game's songs that `view --wav` writes in a second.
fn song_speed(game: &GameFiles, home: &Home) -> Result<f64> {
    let wav = home.path("song.wav");
    let mut length = 0.0;
    let mut taken = Duration::ZERO;
    for song in Folder::new(&game.assets)
        .files()?
        .iter()
        .filter(|file| file.ends_with(".song.ron"))
    {
        taken += time(
            home.jamjack()?
                .arg("view")
                .arg(game.assets.join(song))
                .arg("--wav")
                .arg(&wav),
        )?;
        let sound = hound::WavReader::open(&wav)?;
        length += f64::from(sound.duration()) / f64::from(sound.spec().sample_rate);
    }
    Ok(length / taken.as_secs_f64())
}

/// From the key to the file, while the game's demo goes on playing.
fn gif(game: &GameFiles, home: &Home) -> Result<String> {
    let demo = game.assets.join(manifest::DEMO);
    let mut host = home.open(&["play", &game.key, "--replay", &demo.to_string_lossy()])?;
    host.event("started", 0)?;
    std::thread::sleep(FILMED);
    press("shift+F12")?;
    let began = Instant::now();
    let file = home.path(&format!("captures/{}-001.gif", game.key));
    let bytes = host.until(|_| Ok(file.metadata().ok()))?.len();
    Ok(format!(
        "{:.1} s, {}",
        began.elapsed().as_secs_f64(),
        table::megabytes(bytes)
    ))
}

/// Packs and installs a game with this many assets, which compress no more than PNG and Ogg do.
fn ship(assets: usize) -> Result<()> {
    let workload = Workload::new("startup", 1, None)?;
    let mut rng = Random::seed_from_u64(1);
    for index in 0..assets {
        let mut bytes = vec![0; ASSET_BYTES];
        rng.fill_bytes(&mut bytes);
        std::fs::write(workload.files.assets.join(format!("{index}.png")), bytes)?;
    }
    let pack = workload.folder.path().join("game.jam");
    let packing = median(|| {
        let began = Instant::now();
        jamjack::pack::write(&workload.files, &pack).map(|_| began.elapsed())
    })?;
    let installing = median(|| time(Home::new()?.jamjack()?.arg("install").arg(&pack)))?;
    let cells = [
        table::megabytes(pack.metadata()?.len()),
        table::millis(packing),
        table::millis(installing),
    ];
    table::row(&assets.to_string(), &cells);
    Ok(())
}

/// Fills a library with copies of an included game.
fn library(count: usize) -> Result<()> {
    let home = Home::new()?;
    let game = games::included()?.next().expect("there are included games");
    for index in 0..count {
        let id = format!("copy-{index}");
        games::link_copy(&game, &id, &home.path("games").join(&id))?;
    }
    let listing = median(|| time(home.jamjack()?.arg("list")))?;
    let opening = median(|| {
        let began = Instant::now();
        let mut host = home.open(&[])?;
        host.until(|events| {
            if events.is_empty() {
                press("Return").map(|()| None)
            } else {
                Ok(Some(began.elapsed()))
            }
        })
    })?;
    table::row(&count.to_string(), &[listing, opening].map(table::millis));
    Ok(())
}
