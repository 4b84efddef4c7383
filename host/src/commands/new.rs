//! `jamjack new` and `jamjack upgrade`.

use crate::catalog;
use crate::tools::new::{self, Name, Upgraded};
use anyhow::Result;
use jamjack_native::Home;
use jamjack_player::printable::printable;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, whose name is the game's id
    dir: PathBuf,
    /// Starts from a copy of this included game
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

#[derive(clap::Args)]
pub struct UpgradeArgs {
    /// The game's source folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    // With no home, nothing is installed.
    let library = Home::find().map_or(Vec::new(), |home| catalog::list(&home));
    let taken = Vec::from_iter(library.iter().map(|listing| listing.id.as_str()));
    let Name {
        id,
        package,
        title,
        avoided,
    } = new::create(&args.dir, args.from.as_deref(), &taken)?;
    let mut out = std::io::stdout();
    writeln!(
        out,
        "Made \"{title}\" in {}.",
        printable(&args.dir.to_string_lossy())
    )?;
    if let Some(avoided) = avoided {
        writeln!(
            out,
            "Its id is {id}, since the library has a game called {avoided} already. You can change it in game.ron."
        )?;
    } else if !args.dir.canonicalize()?.ends_with(&id) {
        writeln!(
            out,
            "Its id is {id}, since an id may hold only a-z, 0-9, - and _, and names a folder on Windows too. You can change it in game.ron."
        )?;
    }
    if package != id {
        writeln!(
            out,
            "Its cargo package is {package}, since a package cannot be called {id} here."
        )?;
    }
    Ok(writeln!(
        out,
        "Run `jamjack dev` in that folder to play it, and edit src/ and assets/ as it runs."
    )?)
}

pub fn upgrade(args: &UpgradeArgs) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    let mut out = std::io::stdout();
    match new::upgrade(&args.dir)? {
        Upgraded::AlreadyCurrent => {
            writeln!(out, "The project has this host's SDK, {version}, already.")?
        }
        Upgraded::Replaced { kept } => {
            writeln!(out, "The project now has this host's SDK, {version}.")?;
            if let Some(kept) = kept {
                writeln!(
                    out,
                    "The old copy had been edited, so it is kept at {}.",
                    kept.display()
                )?;
            }
        }
    }
    Ok(())
}
