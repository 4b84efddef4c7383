//! The command line: its shape, and what each outcome exits with.

use crate::commands::{associate, check, dev, install, list, new, pack, play, run, site};
use clap::{Parser, Subcommand};
use jamjack_native::os::console;
use jamjack_player::printable::printable;
use jamjack_player::runtime::{Fault, FaultKind};

use std::path::{Path, PathBuf};
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const GAME_CRASHED: u8 = 3;

/// A console for jam games. With no command, opens the library, or the .jam file that is named.
#[derive(Parser)]
#[command(name = "jamjack", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: play::WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Opens one game
    Play(play::Args),
    /// Builds a game, plays it, and reloads it whenever a file is saved
    Dev(dev::Args),
    /// Runs a game as fast as it can, with no display, sound device or saves
    Run(run::Args),
    /// Makes a game project
    New(new::Args),
    /// Moves a game project to this host's SDK
    Upgrade(new::UpgradeArgs),
    /// Tests a game before it ships
    Check(check::Args),
    /// Builds a game for release and writes it as one .jam file, or as a web page
    Pack(pack::Args),
    /// Writes a static web site with the library and any number of games
    Site(site::Args),
    /// Adds a game to the library
    Install(install::Args),
    /// Takes a game out of the library, and keeps its saves
    Uninstall(install::UninstallArgs),
    /// Previews an image, an animation, a map, a font, a sound or a song
    View(crate::commands::view::Args),
    /// Lists the games in the library
    List(list::Args),
    /// Makes a double click on a .jam file open it with this host
    Associate(associate::Args),
}

/// The shape of the command line, which the man pages and shell completions are made from.
pub fn command() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

pub fn run() -> ExitCode {
    console::attach();
    let mut arguments = Vec::from_iter(std::env::args_os());
    // Taken out first, so that a misspelt command is still told from a file.
    let pack = arguments
        .get(1)
        .is_some_and(|first| is_pack(first.as_ref()))
        .then(|| PathBuf::from(arguments.remove(1)));
    let cli = Cli::parse_from(arguments);
    let outcome = match cli.command {
        _ if let Some(pack) = pack => from_desktop(|| play::open_pack(pack, cli.window)),
        None => from_desktop(|| play::library(&cli.window)),
        Some(Command::Associate(args)) => associate::run(&args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Dev(args)) => dev::run(&args),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::New(args)) => new::run(&args),
        Some(Command::Upgrade(args)) => new::upgrade(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Pack(args)) => pack::run(&args),
        Some(Command::Site(args)) => site::run(&args),
        Some(Command::Install(args)) => install::run(&args),
        Some(Command::Uninstall(args)) => install::uninstall(&args),
        Some(Command::View(args)) => crate::commands::view::run(&args),
        Some(Command::List(args)) => list::run(&args),
    };
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn is_pack(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("jam"))
}

/// Runs what a double click starts. With no console, an error gets a dialog, as it may be that no
/// window can be opened.
fn from_desktop(run: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    console::close_if_unshared();

    // A game's crash has been shown in the window.
    let is_shown = |error: &anyhow::Error| {
        matches!(
            error.downcast_ref(),
            Some(Fault {
                kind: FaultKind::Crash,
                ..
            })
        )
    };
    run().inspect_err(|error| {
        if console::is_absent() && !is_shown(error) {
            crate::desktop::sdl::show_error(&printable(&format!("{error:#}")));
        }
    })
}

/// Prints an error, and returns the status that it calls for.
pub fn report(error: anyhow::Error) -> ExitCode {
    // Someone who pipes into `head` has seen all they want.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    crate::terminal::say(&printable(&format!("error: {error:#}\n")));
    match error.downcast_ref::<Fault>() {
        Some(Fault {
            kind: FaultKind::Crash,
            ..
        }) => GAME_CRASHED.into(),
        Some(Fault {
            kind: FaultKind::Unconfined,
            ..
        }) => {
            crate::terminal::say(
                "If you trust it, agree when `jamjack play` asks, or pass --no-sandbox.\n",
            );
            BAD_INPUT.into()
        }
        _ => BAD_INPUT.into(),
    }
}
