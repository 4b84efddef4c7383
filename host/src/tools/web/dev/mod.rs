//! Keeps a page supplied with a game's latest code and assets, for `jamjack dev --web`.

mod server;

pub use server::listen;

use super::game::Published;
use super::page;
use super::player::WebPlayer;
use crate::desktop::EventFile;
use crate::project::{Profile, Project};
use crate::terminal::say;
use crate::tools::dev::CargoBuilder;
use crate::wasm;
use anyhow::{Context, Result};
use jamjack_native::game_files::GameFiles;
use jamjack_native::watch::{FileWatcher, name_within};
use jamjack_player::printable::printable;
use jamjack_player::site::Site;
use jamjack_player::tools::{BuildEvent, Builder};
use serde_json::json;
use server::Server;
use std::io::Write;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

/// An editor's save can be several steps.
const ASSETS_SETTLE: Duration = Duration::from_millis(25);

#[derive(PartialEq)]
enum Message {
    BuilderWoke,
    AssetsChanged,
    Stop,
}

/// Serves until the process is told to end.
pub fn serve(
    project: Project,
    profile: Profile,
    listener: TcpListener,
    events: EventFile,
) -> Result<()> {
    wasm::require_target(&project.folder)?;
    let project = project.for_wasm();
    let game = project.files(profile)?;
    let site = Site {
        library: false,
        dev: true,
        games: Vec::new(),
    };
    let page = page::files(&WebPlayer::find()?, &site, Some(&game.manifest), "")?;

    let (messages, inbox) = channel();
    let stop = messages.clone();
    ctrlc::set_handler(move || _ = stop.send(Message::Stop))?;
    let address = listener.local_addr()?;
    let server = Server::start(listener, page)?;
    let watcher = watch_assets(&game, messages.clone())?;
    writeln!(std::io::stdout(), "http://{address}/")?;
    say("Open that address to play. Ctrl+C ends this.\n");

    let woke = messages.clone();
    let waker = Arc::new(move || _ = woke.send(Message::BuilderWoke));
    let mut builder = CargoBuilder::start(project.clone(), profile, &game, waker)?;

    let mut dev = Dev {
        project,
        profile,
        game,
        server,
        events,
        messages,
        watcher,
        code: None,
        building: true,
        build_errors: None,
        manifest_error: None,
        asset_error: None,
    };
    while let Ok(first) = inbox.recv() {
        let batch = Vec::from_iter([first].into_iter().chain(inbox.try_iter()));
        if batch.contains(&Message::Stop) {
            break;
        }
        let mut stale = batch.contains(&Message::AssetsChanged);
        for event in builder.take_events() {
            stale |= dev.take_in(event);
        }
        dev.announce(stale);
    }
    Ok(())
}

fn watch_assets(game: &GameFiles, messages: Sender<Message>) -> Result<FileWatcher> {
    let root = game.assets.clone();
    let watcher = FileWatcher::new(ASSETS_SETTLE, move |paths| {
        if paths.iter().any(|path| name_within(&root, path).is_some()) {
            _ = messages.send(Message::AssetsChanged);
        }
    });
    watcher
        .and_then(|watcher| watcher.add(&game.assets, true).map(|()| watcher))
        .with_context(|| format!("{} cannot be watched", game.assets.display()))
}

struct Dev {
    /// It builds for wasm.
    project: Project,
    profile: Profile,
    /// As the last game.ron that could be read has it.
    game: GameFiles,
    server: Server,
    events: EventFile,
    messages: Sender<Message>,
    watcher: FileWatcher,
    /// The last build that was good.
    code: Option<Vec<u8>>,
    building: bool,
    build_errors: Option<String>,
    manifest_error: Option<String>,
    asset_error: Option<String>,
}

impl Dev {
    /// Returns whether the game has to be published again.
    fn take_in(&mut self, event: BuildEvent) -> bool {
        match event {
            BuildEvent::Began => {
                self.building = true;
                false
            }
            BuildEvent::Ended(errors) => {
                self.building = false;
                self.build_errors = errors.or_else(|| self.read_code().err().map(report));
                if let Some(cause) = &self.build_errors {
                    self.events.write(&json!({
                        "event": "build_failed",
                        "game": self.game.manifest.id,
                        "tick": 0,
                        "cause": cause,
                    }));
                }
                self.build_errors.is_none()
            }
            BuildEvent::Manifest(_) => {
                self.manifest_error = self.read_manifest().err().map(report);
                self.manifest_error.is_none()
            }
        }
    }

    fn read_code(&mut self) -> Result<()> {
        let code = wasm::read(&self.game.library)
            .with_context(|| format!("{} cannot be played", self.game.manifest.id))?;
        self.code = Some(code);
        Ok(())
    }

    fn read_manifest(&mut self) -> Result<()> {
        let game = self.project.files(self.profile)?;
        if game.assets != self.game.assets {
            self.watcher = watch_assets(&game, self.messages.clone())?;
        }
        self.game = game;
        Ok(())
    }

    /// Tells the page how things stand. If the game is `stale`, its files are gathered again first.
    fn announce(&mut self, stale: bool) {
        let mut published = None;
        if stale && let Some(code) = &self.code {
            let outcome = Published::new(&self.game, code.clone());
            self.asset_error = None;
            match outcome {
                Ok(game) => published = Some(game),
                Err(error) => self.asset_error = Some(report(error)),
            }
        }
        let errors: Vec<_> = [&self.build_errors, &self.manifest_error, &self.asset_error]
            .into_iter()
            .filter_map(Option::as_deref)
            .collect();
        let errors = (!errors.is_empty()).then(|| errors.join("\n\n"));
        self.server.update(self.building, errors, published);
    }
}

/// Says an error in the terminal, and returns it for the page.
fn report(error: anyhow::Error) -> String {
    let text = format!("{error:#}");
    say(&printable(&format!("error: {text}\n")));
    text
}
