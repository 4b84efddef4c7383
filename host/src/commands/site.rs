//! `jamjack site`.

use super::game::PortableGame;
use crate::terminal::say;
use crate::tools::web::{SiteFolder, WebPlayer};
use anyhow::{Result, bail, ensure};
use jamjack_player::printable::printable;
use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The site's folder: a new one, or one that this command wrote
    folder: PathBuf,
    /// .jam files, source folders, which are built first, or ids from the library
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
}

/// One bad entry does not hold up a jam's others. The status tells a script that the site is incomplete.
pub fn run(args: &Args) -> Result<()> {
    let games = args.games.iter().map(|name| PortableGame::find(name));
    let games = games.collect::<Result<Vec<_>>>()?;
    let mut site = SiteFolder::open(&args.folder)?;
    let mut names_by_id = HashMap::new();
    let mut left_out = String::new();
    for (name, game) in args.games.iter().zip(games) {
        let published = match game.open().and_then(|entry| entry.publish()) {
            Ok(published) => published,
            Err(error) => {
                let name = name.display().to_string();
                let cause = format!("{error:#}");
                let cause = cause.strip_prefix(&format!("{name}: ")).unwrap_or(&cause);
                left_out += &format!("\n  {name}: {cause}");
                continue;
            }
        };
        let id = &published.manifest.id;
        if let Some(other) = names_by_id.insert(id.clone(), name) {
            bail!(
                "{} and {} have the same id, {id}, and would share their saves. \
                Leave one out, or have its author change the id in game.ron",
                other.display(),
                name.display()
            );
        }
        say(&printable(&format!("Added {}.\n", name.display())));
        site.add(published)?;
    }
    let count = names_by_id.len();
    ensure!(
        count > 0,
        "no site was written, as no game can play in a browser:{left_out}"
    );
    site.finish(&WebPlayer::find()?)?;
    // A closed pipe must not hide a failure.
    let printed = writeln!(
        std::io::stdout(),
        "Wrote {}, with {count} {}.",
        args.folder.display(),
        if count == 1 { "game" } else { "games" }
    );
    ensure!(
        left_out.is_empty(),
        "the site is without these, which cannot play in a browser:{left_out}"
    );
    Ok(printed?)
}
