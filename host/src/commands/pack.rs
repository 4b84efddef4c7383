//! `jamjack pack`.

use super::game::PortableGame;
use crate::outputs::{self, Kind};
use crate::pack::release::{Release, System};
use crate::pack::standalone::{Host, write_standalone};
use crate::pack::{self, Selection, Written};
use crate::project::{Profile, Project};
use crate::terminal::say;
use crate::tools::web::{self, WebPlayer};
use anyhow::{Context, Result};
use indicatif::HumanBytes;
use jamjack_native::game_files::{GameFiles, TARGET};
use jamjack_native::{Home, glibc};
use jamjack_player::printable::printable;

use std::io::Write;
use std::path::{Path, PathBuf};

const UNLICENSED: &str = "the archive carries some of this system's libraries, in jamjack.files/spare, and not \
    all of their licences were found. Add those to jamjack.files/licenses before you publish it.";

const LEFT_OUT: &str = "Left out, as they are not among the game's assets, licences or credits:";

#[derive(clap::Args)]
pub struct Args {
    /// The game's source folder. With --web or another system's --target, also a .jam file or an id from the library
    #[arg(default_value = ".")]
    game: PathBuf,
    /// The file to write, in place of ID.jam in the current folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a zip file with a host in it, which plays the game with nothing installed
    #[arg(long)]
    standalone: bool,
    /// The system that --standalone is for, in place of this one
    #[arg(long, value_name = "SYSTEM", requires = "standalone")]
    target: Option<System>,
    /// Writes a zip file that plays the game in a browser, as itch.io takes it
    #[arg(long, conflicts_with = "standalone")]
    web: bool,
}

pub fn run(args: &Args) -> Result<()> {
    match args.target.filter(|&system| system != System::of(TARGET)) {
        _ if args.web => pack_for_web(args),
        Some(system) => pack_for_other_system(args, system),
        None if args.standalone => {
            let (_, game, file) = build(args, &standalone_ending(TARGET))?;
            pack_standalone(&game, None, Host::this()?, &file)
        }
        None => pack_jam(args),
    }
}

/// Builds the project, once all that can be checked beforehand has been. Also returns the file to write.
fn build(args: &Args, ending: &str) -> Result<(Project, GameFiles, PathBuf)> {
    let project = Project::open(&args.game)?;
    let unbuilt = project.files(Profile::Release)?;
    pack::check_names(&unbuilt)?;
    let file = output(args, &unbuilt, ending)?;
    let game = project.build(Profile::Release)?;
    Ok((project, game, file))
}

fn pack_jam(args: &Args) -> Result<()> {
    let (project, game, file) = build(args, ".jam")?;
    let (wasm, failure) = match project.build_wasm() {
        Ok(wasm) => (Some(wasm), None),
        Err(error) => (None, Some(error)),
    };
    let written = pack::write_with_wasm(&game, wasm, &file)?;
    say_selection(&written.assets, &game.assets);
    let mut platforms = platform(TARGET, &written);
    match failure {
        Some(error) => say(&printable(&format!(
            "warning: the pack will not play in a browser, or on other systems: {error:#}\n"
        ))),
        None => platforms += ", and for browsers and every other system as wasm",
    }
    say_written(&file, written.bytes, &platforms)
}

fn pack_for_other_system(args: &Args, system: System) -> Result<()> {
    let entry = PortableGame::find(&args.game)?.open()?;
    pack::check_names(&entry.game)?;
    let host = Host::released(&Release::find(system, &Home::find()?)?)?;
    let file = output(args, &entry.game, &standalone_ending(host.target))?;
    let wasm = entry.module().with_context(|| {
        format!(
            "{} cannot play on {}",
            entry.game.manifest.id,
            system.name()
        )
    })?;
    pack_standalone(&entry.game, Some(wasm), host, &file)
}

fn pack_standalone(game: &GameFiles, wasm: Option<Vec<u8>>, host: Host, file: &Path) -> Result<()> {
    let target = host.target;
    let (written, licensed) = write_standalone(game, wasm, host, file)?;
    say_selection(&written.assets, &game.assets);
    if !licensed {
        say(&format!("warning: {UNLICENSED}\n"));
    }
    say_written(file, written.bytes, &platform(target, &written))
}

/// Such as `-linux-x86_64.zip`.
fn standalone_ending(target: &str) -> String {
    let processor = target.split('-').next().unwrap_or_default();
    format!(
        "-{}-{processor}.zip",
        System::of(target).name().to_lowercase()
    )
}

fn platform(target: &str, written: &Written) -> String {
    match &written.glibc {
        Some(version) => format!("{target} with glibc {} or later", glibc::dotted(version)),
        None => target.into(),
    }
}

fn pack_for_web(args: &Args) -> Result<()> {
    let entry = PortableGame::find(&args.game)?.open()?;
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
