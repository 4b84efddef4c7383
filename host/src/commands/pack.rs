//! `jamjack pack`.

use crate::outputs::{self, Kind};
use crate::pack::{self, Written};
use crate::project::{Profile, Project};
use crate::terminal::say;
use anyhow::Result;
use indicatif::HumanBytes;
use jamjack_native::game_files::TARGET;
use jamjack_native::os::linking;
use jamjack_player::printable::printable;
use std::env::consts::{ARCH, OS};
use std::io::Write;
use std::path::PathBuf;

const UNLICENSED: &str = "the archive carries some of this system's libraries, in jamjack.files/spare, and not \
    all of their licences were found. Add those to jamjack.files/licenses before you publish it.";

const LEFT_OUT: &str = "Left out, as they are not among the game's assets, licences or credits:";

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
    outputs::check(
        &[(Kind::Pack, Some(&file))],
        Some(&game),
        &[&project.folder],
    )?;
    let game = project.build(Profile::Release)?;
    let (
        Written {
            bytes,
            glibc,
            assets,
        },
        licensed,
    ) = if args.standalone {
        pack::write_standalone(&game, &file)?
    } else {
        (pack::write(&game, &file)?, true)
    };
    if !assets.left_out.is_empty() {
        let list = assets.left_out.join("\n  ");
        say(&printable(&format!("{LEFT_OUT}\n  {list}\n")));
    }
    if assets.packed.is_empty() {
        let folder = game.assets.display();
        say(&printable(&format!(
            "note: the pack has no assets, as none were found in {folder}\n"
        )));
    }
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
