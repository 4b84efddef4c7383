//! The tools that lie over a running game: time controls, messages and statistics, and under
//! `jamjack dev` the builder's errors and the inspector.

mod builder;
mod inspector;
mod messages;
mod statistics;
mod time;

pub use builder::{BuildEvent, BuildProgress, Builder};

use crate::game::Game;
use crate::input::InputEvent;
use crate::running::Running;
use crate::runtime::{Fault, FaultKind};
use crate::session::{Event, Request};
use crate::ui::notices::Notices;
use inspector::Inspector;
use jamjack_api::Canvas;
use messages::Messages;
use statistics::Statistics;
use time::TimeControls;
use web_time::Instant;

#[derive(Default)]
pub(crate) struct Tools {
    builder: Option<Box<dyn Builder>>,
    edited_manifest: Option<Game>,
    messages: Messages,
    time: TimeControls,
    statistics: Statistics,
    inspector: Inspector,
}

impl Tools {
    pub fn new(builder: Option<Box<dyn Builder>>) -> Self {
        Self {
            builder,
            ..Self::default()
        }
    }

    pub fn take_builder(&mut self) -> Option<Box<dyn Builder>> {
        self.builder.take()
    }

    pub fn is_developer(&self) -> bool {
        self.builder.is_some()
    }

    /// Whether the game keeps this player from what a key does to time.
    pub fn forbids(&self, key: &str, running: &Running) -> bool {
        !self.is_developer() && time::is_forbidden(key, &running.game.manifest)
    }

    /// Returns whether the event was for the tools, and so is not for the game.
    pub fn handle(&mut self, event: &InputEvent, running: &mut Running) -> bool {
        match event
            .key_down()
            .or(event.key_typed().filter(|key| ["F7", "F8"].contains(key)))
        {
            Some("F2") => self.statistics.open ^= true,
            Some("F3") if self.is_developer() => self.inspector.open ^= true,
            Some("F5") if self.is_developer() => running.request(Request::Restart),
            Some(key) if self.forbids(key, running) => {}
            _ => self.time.handle(event, running),
        }
        self.inspector.handle(event, running)
    }

    /// Lets `ticks` ticks of real time pass, and returns how many the game should run. Call it only
    /// while the game has no frame outstanding.
    pub fn pass(&mut self, ticks: u32, running: &mut Running) -> u32 {
        if ticks > 0 {
            self.statistics.count_frame();
        }
        if self.statistics.open || self.inspector.open {
            self.inspector.refresh(running);
        }
        self.time.pass(ticks, running)
    }

    /// Whether the game is paused or being rewound.
    pub fn holds_time(&self) -> bool {
        self.time.is_held()
    }

    /// See [`TimeControls::slowness`].
    pub fn slowness(&self) -> u32 {
        self.time.slowness()
    }

    /// Whether they need frames even while the game stands still.
    pub fn is_busy(&self) -> bool {
        self.time.is_travelling() || self.inspector.open
    }

    /// Whether the game has stopped only because it has never built, which the tools show themselves.
    pub fn explains(&self, fault: &Fault) -> bool {
        fault.kind == FaultKind::Library
            && self
                .builder
                .as_ref()
                .is_some_and(|builder| !builder.has_built())
    }

    /// The game as game.ron now declares it, if that has been saved since the last call.
    pub fn edited_manifest(&mut self) -> Option<Game> {
        self.edited_manifest.take()
    }

    /// Takes an event that nothing else had a use for.
    pub fn take(&mut self, event: Event, notices: &mut Notices) {
        match event {
            Event::Problem(message) => self.messages.add_problem(message, notices),
            Event::ProblemsCleared => self.messages.clear_problems(),
            Event::Output(text) => {
                self.statistics.add_output(&text);
                notices.print(text);
            }
            Event::Inspected(state, took) => self.inspector.show(state, took),
            _ => {}
        }
    }

    /// Takes in the builder's events, and returns the errors of each build that has failed.
    pub fn poll(&mut self, notices: &mut Notices) -> Vec<String> {
        let mut failures = Vec::new();
        for event in self
            .builder
            .iter_mut()
            .flat_map(|builder| builder.take_events())
        {
            self.messages.follow_build(&event, notices);
            match event {
                BuildEvent::Ended(errors) => failures.extend(errors),
                BuildEvent::Manifest(Ok(game)) => self.edited_manifest = Some(game),
                BuildEvent::Began | BuildEvent::Manifest(Err(_)) => {}
            }
        }
        failures
    }

    /// `resolution` is the window's pixels to one unit of the canvas.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        running: &mut Running,
        resolution: f32,
        now: Instant,
    ) {
        self.messages.draw(canvas, running.busy_for(now));
        let header = running
            .scene()
            .map(|scene| scene.frame().header)
            .unwrap_or_default();
        let Some(status) = &running.status else {
            return;
        };
        self.time.draw(canvas, status);
        self.statistics
            .draw(canvas, &header, status, self.inspector.state());
        self.inspector.draw(canvas, resolution);
    }
}
