//! The tools that lie over a running game: time travel, messages and the overlay, and under
//! `jamjack dev` the builder and the inspector.

mod builder;
mod cargo;
mod inspector;
mod messages;
mod overlay;
mod sources;
mod time;
mod tree;

pub use builder::{Builder, Progress};

use crate::catalog::GameFiles;
use crate::console::Running;
use crate::runner::{Fault, FaultKind};
use crate::sdl::Happening;
use crate::session::{Event, Session, Waker};
use builder::BuildNews;
use inspector::Inspector;
use jamjack_api::Canvas;
use messages::Messages;
use overlay::Overlay;
use time::Time;

#[derive(Default)]
pub struct Tools {
    builder: Option<Builder>,
    /// Whether there is a builder, and it has yet to make a library.
    never_built: bool,
    edited_manifest: Option<GameFiles>,
    messages: Messages,
    time: Time,
    overlay: Overlay,
    inspector: Inspector,
}

impl Tools {
    pub fn new(game: &GameFiles, builder: Option<Builder>, waker: Waker) -> Self {
        builder
            .iter()
            .for_each(|builder| builder.wake_with(waker.clone()));
        Self {
            never_built: builder.is_some() && !game.library.exists(),
            builder,
            ..Self::default()
        }
    }

    pub fn take_builder(&mut self) -> Option<Builder> {
        self.builder.take()
    }

    pub fn is_developer(&self) -> bool {
        self.builder.is_some()
    }

    /// Returns whether the happening was for the tools, and so is not for the game.
    pub fn handle(&mut self, happening: &Happening, running: &mut Running) -> bool {
        match happening.key_down() {
            Some("F2") => self.overlay.open ^= true,
            Some("F3") if self.is_developer() => self.inspector.open ^= true,
            Some("F5") if self.is_developer() => running.order(Session::restart),
            _ => self.time.handle(happening, running),
        }
        self.inspector.handle(happening, running)
    }

    /// Lets `ticks` ticks of real time pass, and returns how many the game should run. Call it only
    /// while the game has no frame outstanding.
    pub fn pass(&mut self, ticks: u32, running: &mut Running) -> u32 {
        if ticks > 0 {
            self.overlay.count_frame();
        }
        if self.overlay.open || self.inspector.open {
            self.inspector.look(running);
        }
        self.time.pass(ticks, running)
    }

    /// Whether the game is paused or being rewound.
    pub fn holds_time(&self) -> bool {
        self.time.is_held()
    }

    /// Whether they need frames even while the game stands still.
    pub fn is_busy(&self) -> bool {
        self.time.is_travelling() || self.inspector.open
    }

    /// Whether the game has stopped only because it has never built, which the tools show themselves.
    pub fn explains(&self, fault: &Fault) -> bool {
        // A first build can crash before cargo has said that it is done.
        fault.kind == FaultKind::Library && self.never_built
    }

    /// The game as game.ron now declares it, if that has been saved since the last call.
    pub fn edited_manifest(&mut self) -> Option<GameFiles> {
        self.edited_manifest.take()
    }

    pub fn note(&mut self, event: &Event) {
        self.messages.note(event);
        self.overlay.note(event);
    }

    /// Takes in the builder's news, and returns the errors of each build that has failed.
    pub fn poll(&mut self) -> Vec<String> {
        let mut failures = Vec::new();
        for news in self.builder.iter().flat_map(Builder::news) {
            self.messages.note_build(&news);
            match news {
                BuildNews::Ended(Some(errors)) => failures.push(errors),
                BuildNews::Ended(None) => self.never_built = false,
                BuildNews::Manifest(Ok(game)) => self.edited_manifest = Some(game),
                BuildNews::Began | BuildNews::Manifest(Err(_)) => {}
            }
        }
        failures
    }

    /// `resolution` is the window's pixels to one unit of the canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, running: &Running, resolution: f32) {
        self.messages.draw(canvas, running.busy_for());
        let Some(status) = &running.status else {
            return;
        };
        self.time.draw(canvas, status);
        self.overlay.draw(
            canvas,
            running.scene.frame(),
            status,
            self.inspector.state(),
        );
        self.inspector.draw(canvas, resolution);
    }
}
