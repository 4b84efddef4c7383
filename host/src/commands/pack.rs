//! `jamjack pack`.

use crate::catalog::TARGET;
use crate::linux::linking;
use crate::pack::{self, Written};
use crate::project::{Profile, Project};
use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The game's source folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The file to write, in place of ID.jam in the current folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let project = Project::open(&args.dir)?;
    let game = project.files(Profile::Shipping)?;
    let name = format!("{}.jam", game.manifest.id);
    let file = match &args.output {
        Some(folder) if folder.is_dir() => folder.join(name),
        file => file.clone().unwrap_or(name.into()),
    };
    let folder = std::path::absolute(&file)?.parent().and_then(|folder| folder.canonicalize().ok());
    ensure!(
        !folder.is_some_and(|folder| folder.starts_with(&game.assets)),
        "{} is in the asset folder, so the next pack would hold it; choose another place with -o",
        file.display()
    );
    let Written { bytes, glibc } = pack::write(&project.build(Profile::Shipping)?, &file)?;
    let glibc =
        glibc.map_or(String::new(), |version| format!(" with glibc {} or later", linking::dotted(&version)));
    Ok(writeln!(std::io::stdout(), "Wrote {} ({}), for {TARGET}{glibc}.", file.display(), HumanBytes(bytes))?)
}
