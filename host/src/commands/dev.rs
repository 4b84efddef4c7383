//! `jamjack dev`.

use super::play::WindowArgs;
use crate::desktop;
use crate::project::{Profile, Project};
use crate::tools::dev::CargoBuilder;
use crate::tools::web;
use anyhow::Result;
use jamjack_native::Home;
use jamjack_native::playable;
use jamjack_player::Launch;
use jamjack_player::Start;
use jamjack_player::session::Options;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The game's source folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Builds for release, which runs faster and rebuilds more slowly
    #[arg(long)]
    release: bool,
    /// Seeds the game's random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Serves the game to a browser on this machine, and prints its address
    #[arg(long, conflicts_with = "seed")]
    web: bool,
    /// The port for --web, in place of 5252 or the next that is free
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let project = Project::open(&args.dir)?;
    let profile = if args.release {
        Profile::Release
    } else {
        Profile::Debug
    };
    let game = project.files(profile)?;
    let outputs = args.window.outputs(None, Some(&game), &[])?;
    if args.web {
        let listener = web::dev::listen(args.port)?;
        return web::dev::serve(project, profile, listener, outputs.events);
    }
    let options = Options {
        developer: true,
        ..game.options(args.seed)
    };

    desktop::run(Home::find()?, outputs, |waker| {
        // No sooner: as SDL starts, D-Bus may wait on a pipe that a new process would inherit and hold open.
        let builder = CargoBuilder::start(project, profile, &game, waker.clone())?;
        Ok(Some(Launch {
            options,
            builder: Some(Box::new(builder)),
            ..Launch::new(playable(game, waker), Start::Continue)
        }))
    })
}
