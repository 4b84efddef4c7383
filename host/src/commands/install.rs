//! `jamjack install` and `jamjack uninstall`.

use crate::catalog;
use crate::pack::{self, Identity, InstallError};
use crate::project::{Profile, Project};
use crate::terminal::{compile_progress, say};
use anyhow::{Result, bail};
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::os::sandbox;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A .jam file, or a game's source folder, which is built first
    game: PathBuf,
    /// Takes the place and the saves of another game with the same id, without asking
    #[arg(long)]
    replace: bool,
}

#[derive(clap::Args)]
pub struct UninstallArgs {
    /// The game's id, as `jamjack list` shows it
    id: String,
}

pub fn run(args: &Args) -> Result<()> {
    let home = Home::find()?;
    let scratch;
    let file = if args.game.is_dir() {
        let project = Project::open(&args.game)?;
        let game = project.build(Profile::Release)?;
        // Once it is installed it counts as a stranger's.
        let wasm = (!sandbox::confines_native_code())
            .then(|| project.build_wasm())
            .transpose()?;
        scratch = Scratch::new()?;
        let file = scratch.path().join(format!("{}.jam", game.manifest.id));
        pack::write_with_wasm(&game, wasm, &file)?;
        file
    } else if args.game.exists() {
        args.game.clone()
    } else {
        let id = super::game::listed(&catalog::list(&home), &args.game)?
            .id
            .clone();
        return Ok(writeln!(
            std::io::stdout(),
            "{id} is in the library already."
        )?);
    };
    let install = |replace| pack::install(&file, &home, replace, &compile_progress());
    let manifest = match install(args.replace) {
        Err(conflict @ InstallError::Conflict { .. }) if agrees(&conflict)? => install(true)?,
        Err(InstallError::Conflict { .. }) => bail!("nothing was installed"),
        other => other?,
    };
    let game = Identity::of(&manifest);
    let id = &manifest.id;
    Ok(writeln!(
        std::io::stdout(),
        "Installed {game}. `jamjack play {id}` opens it."
    )?)
}

/// Asks the user, if there is one to ask.
fn agrees(conflict: &InstallError) -> Result<bool> {
    if !(std::io::stdin().is_terminal() && std::io::stderr().is_terminal()) {
        bail!("{conflict}. If that is what you want, add --replace");
    }
    say(&format!("{conflict}.\nGo ahead? [y/N] "));
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}

pub fn uninstall(args: &UninstallArgs) -> Result<()> {
    let game = pack::uninstall(&args.id, &Home::find()?)?;
    Ok(writeln!(
        std::io::stdout(),
        "Uninstalled {game}. Its saves are kept."
    )?)
}
