//! `jamjack` and `jamjack play`.

use super::game::GameArgs;
use crate::desktop::{self, EventFile, Outputs};
use crate::outputs::{self, Kind};
use crate::terminal::say;
use crate::{catalog, replays};
use anyhow::Result;
use jamjack_native::game_files::GameFiles;
use jamjack_native::{Home, playable};
use jamjack_player::printable::printable;
use jamjack_player::session::Options;
use jamjack_player::{Launch, Start};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Appends a line of JSON to this file for each start, reload, crash and stop
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

impl WindowArgs {
    /// Refuses a file that cannot be written, or that would replace one of `inputs` or a part of the game.
    pub fn outputs(
        &self,
        record: Option<&Path>,
        game: Option<&GameFiles>,
        inputs: &[&Path],
    ) -> Result<Outputs> {
        let events = self.events.as_deref();
        outputs::check(
            &[(Kind::Events, events), (Kind::Replay, record)],
            game,
            inputs,
        )?;
        Ok(Outputs {
            events: EventFile::open(events)?,
            record: record.map(PathBuf::from),
        })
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
    let only = catalog::standalone();
    let outputs = args.outputs(None, only.as_ref(), &[])?;
    // The installed games can be played without them.
    if let Err(error) = catalog::prepare(&home) {
        say(&format!("warning: {error:#}\n"));
    }
    desktop::run(home, outputs, |waker| {
        Ok(only.map(|game| Launch::new(playable(game, waker), Start::Continue)))
    })
}

/// For a pack that a desktop opens. If it is refused and there is no terminal to say why in, the library says so.
pub fn open_pack(pack: PathBuf, window: WindowArgs) -> Result<()> {
    let home = Home::find()?;
    let args = Args {
        game: GameArgs::plain(pack),
        new: false,
        seed: None,
        replay: None,
        record: None,
        window,
    };
    match args.game.open(&home) {
        Ok(game) => play(&args, game, home),
        Err(error) if std::io::stderr().is_terminal() => Err(error),
        Err(error) => {
            _ = desktop::explain_refusal(home, &printable(&format!("{error:#}")));
            Err(error)
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let home = Home::find()?;
    let game = args.game.open(&home)?;
    play(&args, game, home)
}

fn play(args: &Args, game: GameFiles, home: Home) -> Result<()> {
    let inputs: Vec<_> = [args.game.path()]
        .into_iter()
        .chain(args.replay.as_deref())
        .collect();
    let outputs = args
        .window
        .outputs(args.record.as_deref(), Some(&game), &inputs)?;
    let options = Options {
        replay: args
            .replay
            .as_ref()
            .map(|path| replays::read(path, &game.manifest))
            .transpose()?,
        record: args.record.is_some(),
        ..args.game.options(&game, args.seed)
    };
    let afresh = args.new || args.seed.is_some() || args.record.is_some();
    let start = if afresh {
        Start::NewGame
    } else {
        Start::Continue
    };
    desktop::run(home, outputs, |waker| {
        Ok(Some(Launch {
            options,
            ..Launch::new(playable(game, waker), start)
        }))
    })
}
