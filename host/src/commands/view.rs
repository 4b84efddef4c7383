//! `jamjack view`.

use crate::tools::view::{self, Subject};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// An image, a sprite sheet, a Tiled map, a font, a sound or a song
    file: PathBuf,
    /// Writes an image's first frame, or a map's tile and image layers, at its own size over black
    #[arg(long, value_name = "PNG", conflicts_with = "wav")]
    screenshot: Option<PathBuf>,
    /// Writes a sound or a song, once through
    #[arg(long, value_name = "WAV")]
    wav: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let subject = Subject::find(&args.file)?;
    match (&args.screenshot, &args.wav) {
        (Some(png), _) => view::write_png(&subject, png),
        (_, Some(wav)) => view::write_wav(&subject, wav),
        _ => view::show(&subject),
    }
}
