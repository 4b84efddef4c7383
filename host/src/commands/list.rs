//! `jamjack list`.

use crate::catalog;
use anyhow::Result;
use jamjack_native::Home;
use jamjack_native::game_files::Listing;
use jamjack_player::printable::printable;
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// Prints an array of JSON objects
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let listings = catalog::list(&Home::find()?);
    let mut out = std::io::stdout().lock();
    if args.json {
        return Ok(writeln!(
            out,
            "{}",
            Value::from_iter(listings.iter().map(describe))
        )?);
    }
    let width = listings
        .iter()
        .map(|listing| listing.id.len())
        .max()
        .unwrap_or(0);
    for Listing { id, game } in &listings {
        let about = match game {
            Ok(game) if game.manifest.author.is_empty() => game.manifest.title.clone(),
            Ok(game) => format!("{}, by {}", game.manifest.title, game.manifest.author),
            Err(error) => format!("broken: {error}"),
        };
        writeln!(out, "{id:width$}  {}", printable(&about))?;
    }
    Ok(())
}

fn describe(Listing { id, game }: &Listing) -> Value {
    match game {
        Ok(game) => json!({
            "id": id,
            "title": game.manifest.title,
            "author": game.manifest.author,
            "description": game.manifest.description,
            "version": game.manifest.version,
            "origin": game.origin,
        }),
        Err(error) => json!({ "id": id, "broken": error.to_string() }),
    }
}
