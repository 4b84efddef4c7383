//! `jamjack check`.

use super::game::GameArgs;
use crate::pack;
use crate::tools::check::{self, Finding};
use anyhow::{Result, ensure};
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::game_files::Engine;
use jamjack_player::game::Origin;
use std::fmt::Write as _;
use std::io::Write;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).default_value(".")))]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How long each of the two runs of random input lasts
    #[arg(long, value_name = "N", default_value_t = 1800)]
    ticks: u64,
    /// Seeds the first run. The second takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let home = Home::find()?;
    let game = args.game.open(&home)?;
    if game.origin == Origin::Source {
        pack::check_names(&game)?;
        match game.engine {
            Engine::Native => _ = pack::write(&game, &Scratch::new()?.path().join("trial.jam"))?,
            Engine::Wasm => _ = pack::shipped(&game)?,
        }
    }
    let other = match game.engine {
        Engine::Native => Engine::Wasm,
        Engine::Wasm => Engine::Native,
    };
    // A game that is only wasm is the same everywhere.
    let compares = args.game.engine.is_none() && (other == Engine::Wasm || game.library.is_file());
    let counterpart = compares.then(|| args.game.on_engine(game.clone(), other));
    let report = check::run(
        &game,
        counterpart,
        &args.game.options(&game, Some(args.seed)),
        args.ticks,
        &home,
    )?;
    let mut text = String::new();
    for Finding {
        is_error,
        topic,
        what,
        mend,
    } in &report.findings
    {
        let severity = if *is_error { "error" } else { "warning" };
        writeln!(text, "{severity}[{}]: {what}\n  {mend}\n", topic.name())?;
    }
    let id = &game.manifest.id;
    let errors = report.errors();
    if errors == 0 {
        writeln!(
            text,
            "{id} passed: {} assets loaded and {} ticks played.",
            report.assets, report.ticks
        )?;
    }
    // A closed pipe must not hide a failure.
    let printed = std::io::stdout().write_all(text.as_bytes());
    ensure!(
        errors == 0,
        "{id} failed the check, with {errors} {}",
        if errors == 1 { "error" } else { "errors" }
    );
    Ok(printed?)
}
