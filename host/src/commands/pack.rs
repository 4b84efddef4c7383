//! `jamjack pack`.

use crate::catalog::TARGET;
use crate::linux::linking;
use crate::pack::{self, Written};
use crate::printable::say;
use crate::project::{Profile, Project};
use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use std::env::consts::{ARCH, OS};
use std::io::Write;
use std::path::PathBuf;

const UNLICENSED: &str = "the archive carries some of this system's libraries, in jamjack.files/spare, and not \
    all of their licences were found. Add those to jamjack.files/licenses before you publish it.";

#[derive(clap::Args)]
pub struct Args {
    /// The game's source folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The file to write, in place of ID.jam in the current folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a zip file with this host in it, which plays the game with nothing installed
    #[arg(long)]
    standalone: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let project = Project::open(&args.dir)?;
    let game = project.files(Profile::Release)?;
    let name = game.manifest.id.clone()
        + &if args.standalone {
            format!("-{OS}-{ARCH}.zip")
        } else {
            ".jam".into()
        };
    let file = match &args.output {
        Some(folder) if folder.is_dir() => folder.join(name),
        file => file.clone().unwrap_or(name.into()),
    };
    let folder = std::path::absolute(&file)?
        .parent()
        .and_then(|folder| folder.canonicalize().ok());
    ensure!(
        !folder.is_some_and(|folder| folder.starts_with(&game.assets)),
        "{} is in the asset folder, so the next pack would hold it; choose another place with -o",
        file.display()
    );
    let game = project.build(Profile::Release)?;
    let (Written { bytes, glibc }, licensed) = if args.standalone {
        pack::write_standalone(&game, &file)?
    } else {
        (pack::write(&game, &file)?, true)
    };
    if !licensed {
        say(&format!("warning: {UNLICENSED}\n"));
    }
    let glibc = glibc.map_or(String::new(), |version| {
        format!(" with glibc {} or later", linking::dotted(&version))
    });
    Ok(writeln!(
        std::io::stdout(),
        "Wrote {} ({}), for {TARGET}{glibc}.",
        file.display(),
        HumanBytes(bytes)
    )?)
}
