//! `jamjack pack`.

use super::game::WebGame;
use crate::outputs::{self, Kind};
use crate::pack::{self, Selection};
use crate::project::{Profile, Project};
use crate::terminal::say;
use crate::tools::web::{self, WebPlayer};
use anyhow::{Context, Result};
use indicatif::HumanBytes;
use jamjack_native::game_files::{GameFiles, TARGET};
use jamjack_native::os::linking;
use jamjack_player::printable::printable;
use std::env::consts::{ARCH, OS};
use std::io::Write;
use std::path::{Path, PathBuf};

const UNLICENSED: &str = "the archive carries some of this system's libraries, in jamjack.files/spare, and not \
    all of their licences were found. Add those to jamjack.files/licenses before you publish it.";

const LEFT_OUT: &str = "Left out, as they are not among the game's assets, licences or credits:";

#[derive(clap::Args)]
pub struct Args {
    /// The game's source folder. With --web, also a .jam file or an id from the library
    #[arg(default_value = ".")]
    game: PathBuf,
    /// The file to write, in place of ID.jam in the current folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a zip file with this host in it, which plays the game with nothing installed
    #[arg(long)]
    standalone: bool,
    /// Writes a zip file that plays the game in a browser, as itch.io takes it
    #[arg(long, conflicts_with = "standalone")]
    web: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.web {
        return pack_for_web(args);
    }
    let project = Project::open(&args.game)?;
    let ending = if args.standalone {
        format!("-{OS}-{ARCH}.zip")
    } else {
        ".jam".into()
    };
    let file = output(args, &project.files(Profile::Release)?, &ending)?;
    let game = project.build(Profile::Release)?;
    let mut browsers = "";
    let mut warning = None;
    let written = if args.standalone {
        let (written, licensed) = pack::write_standalone(&game, &file)?;
        warning = (!licensed).then(|| UNLICENSED.into());
        written
    } else {
        let wasm = project.build_wasm();
        match &wasm {
            Ok(_) => browsers = ", and for browsers",
            Err(error) => warning = Some(format!("the pack will not play in a browser: {error:#}")),
        }
        pack::write_with_wasm(&game, wasm.ok(), &file)?
    };
    say_selection(&written.assets, &game.assets);
    if let Some(warning) = warning {
        say(&printable(&format!("warning: {warning}\n")));
    }
    let glibc = written.glibc.map_or(String::new(), |version| {
        format!(" with glibc {} or later", linking::dotted(&version))
    });
    say_written(&file, written.bytes, &format!("{TARGET}{glibc}{browsers}"))
}

fn pack_for_web(args: &Args) -> Result<()> {
    let entry = WebGame::find(&args.game)?.open()?;
    let file = output(args, &entry.game, "-web.zip")?;
    let published = entry
        .publish()
        .with_context(|| format!("{} cannot play in a browser", entry.game.manifest.id))?;
    let written = web::write_archive(published, &WebPlayer::find()?, &file)?;
    say_selection(&written.assets, &entry.game.assets);
    say_written(&file, written.bytes, "browsers")
}

/// The file to write, once it has been vetted. Its usual name is the game's id and `ending`.
fn output(args: &Args, game: &GameFiles, ending: &str) -> Result<PathBuf> {
    let name = format!("{}{ending}", game.manifest.id);
    let file = match &args.output {
        Some(folder) if folder.is_dir() => folder.join(name),
        file => file.clone().unwrap_or(name.into()),
    };
    outputs::check(&[(Kind::Pack, Some(&file))], Some(game), &[&args.game])?;
    Ok(file)
}

fn say_selection(assets: &Selection, folder: &Path) {
    if !assets.left_out.is_empty() {
        let list = assets.left_out.join("\n  ");
        say(&printable(&format!("{LEFT_OUT}\n  {list}\n")));
    }
    if assets.packed.is_empty() {
        let folder = folder.display();
        say(&printable(&format!(
            "note: the pack has no assets, as none were found in {folder}\n"
        )));
    }
}

fn say_written(file: &Path, bytes: u64, platforms: &str) -> Result<()> {
    Ok(writeln!(
        std::io::stdout(),
        "Wrote {} ({}), for {platforms}.",
        file.display(),
        HumanBytes(bytes)
    )?)
}
