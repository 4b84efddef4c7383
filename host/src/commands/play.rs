//! `jamjack` and `jamjack play`.

use super::game::GameArgs;
use crate::catalog::{self, GameFiles};
use crate::console::{self, Launch, Start};
use crate::event_log::EventLog;
use crate::home::Home;
use crate::printable::say;
use crate::replays;
use crate::session::Options;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Appends a line of JSON to this file for each start, reload, crash and stop
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

impl WindowArgs {
    pub fn open(&self, home: Home, first: Option<Launch>) -> Result<()> {
        console::run(home, EventLog::open(self.events.as_deref())?, first)
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Starts a new game. The kept run becomes a backup
    #[arg(long)]
    new: bool,
    /// Starts a new game, and seeds its random numbers
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Plays this replay, and then hands over the controls. Nothing is saved
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Starts a new game, and writes a replay of it to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn library(args: &WindowArgs) -> Result<()> {
    let home = Home::find()?;
    // The installed games can be played without them.
    if let Err(error) = catalog::prepare(&home) {
        say(&format!("warning: {error:#}\n"));
    }
    let only = |game: GameFiles| Launch::new(game.clone(), Options::new(&game, None));
    args.open(home, catalog::standalone().map(only))
}

pub fn run(args: Args) -> Result<()> {
    let home = Home::find()?;
    let game = args.game.open(&home)?;
    let mut options = args.game.options(&game, args.seed);
    options.replay = args
        .replay
        .map(|path| replays::read(&path, &game.manifest))
        .transpose()?;
    let afresh = args.new || args.seed.is_some() || args.record.is_some();
    let start = if afresh {
        Start::NewGame
    } else {
        Start::Continue
    };
    args.window.open(
        home,
        Some(Launch {
            record: args.record,
            start,
            ..Launch::new(game, options)
        }),
    )
}
