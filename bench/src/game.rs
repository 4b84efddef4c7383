//! The workloads plugin, set up as a game.

use anyhow::{Result, bail};
use jamjack_assets::manifest::Manifest;
use jamjack_native::game_files::TARGET;
use jamjack_native::game_files::{GameFiles, library_file};
use jamjack_player::game::Origin;
use jamjack_player::runtime::View;
use jamjack_player::session::{Event, Updates};
use std::path::Path;
use tempfile::TempDir;

pub const SIZE: [u32; 2] = [1280, 720];

/// A game that runs one workload. Its files last as long as this does.
pub struct Workload {
    pub files: GameFiles,
    pub folder: TempDir,
}

impl Workload {
    /// `font` is the file that it draws text in.
    pub fn new(name: &str, count: usize, font: Option<&Path>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let library = std::env::current_exe()?.with_file_name(library_file("workloads", TARGET));
        let assets = folder.path().join("assets");
        std::fs::create_dir(&assets)?;
        std::fs::write(assets.join("workload.ron"), format!("({name:?}, {count})"))?;
        font.map(|font| std::fs::copy(font, assets.join("font.ttf")))
            .transpose()?;
        // As an installed game, it runs only if the whole sandbox is in force.
        Ok(Self {
            files: GameFiles::built(
                folder.path(),
                Manifest::plain("workloads", SIZE.into()),
                library,
                Origin::Installed,
            ),
            folder,
        })
    }
}

pub fn view() -> View {
    View {
        resolution: 1.0,
        shake: 1.0,
        flash: 1.0,
        bindings: String::new(),
    }
}

/// What the game printed. Anything wrong with it is an error, so that no figure comes from a broken run.
pub fn printed(updates: Updates) -> Result<String> {
    let mut printed = String::new();
    for (_, event) in updates.events {
        match event {
            Event::Faulted { fault, .. } => bail!(fault),
            Event::Problem(problem) => bail!(problem),
            Event::Output(text) => printed += &text,
            _ => {}
        }
    }
    Ok(printed)
}
