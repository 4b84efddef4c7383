//! `jamjack dev`.

use super::play::WindowArgs;
use crate::console::Launch;
use crate::dev::Builder;
use crate::home::Home;
use crate::project::{Profile, Project};
use crate::session::Options;
use anyhow::Result;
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
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let (project, profile) = (
        Project::open(&args.dir)?,
        if args.release {
            Profile::Release
        } else {
            Profile::Debug
        },
    );
    let game = project.files(profile)?;
    let options = Options {
        developer: true,
        ..Options::new(&game, args.seed)
    };
    let builder = Some(Builder::start(project, profile, &game)?);
    args.window.open(
        Home::find()?,
        Some(Launch {
            builder,
            ..Launch::new(game, options)
        }),
    )
}
