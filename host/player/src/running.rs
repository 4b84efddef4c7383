//! A game that is running for the window: its session on one side and its picture on the other.

use crate::capture::Clip;
use crate::game::Game;
use crate::printable::printable;
use crate::runtime::{Fault, View};
use crate::session::{Event, Options, Reply, Request, SessionLink, Status, Updates};
use anyhow::Result;
use jamjack_api::glam::UVec2;
use jamjack_render::{Area, Frame, Output, Renderer, Scene, Uploads};
use std::time::Duration;
use web_time::Instant;

pub struct Running {
    pub game: Game,
    /// As of the last reply. `None` until the game has loaded.
    pub status: Option<Status>,
    /// Keeps the last frames for a GIF, if there is one.
    pub(crate) clip: Option<Clip>,
    link: Box<dyn SessionLink>,
    /// When the frame that is outstanding was asked for.
    asked: Option<Instant>,
    requests: Vec<Request>,
    /// Made when it is first drawn.
    scene: Option<Scene>,
    /// What the scene has yet to be given.
    uploads: Uploads,
    frame: Option<Frame>,
    /// What the renderer found wrong, for the next updates.
    problems: Vec<String>,
}

impl Running {
    /// Starts loading the game. See [`Package::open`](crate::game::Package::open) for `live`.
    pub fn open(game: Game, options: Options, live: bool) -> Result<Self> {
        Ok(Self {
            link: game.package.open(options, live)?,
            game,
            status: None,
            clip: None,
            asked: None,
            requests: Vec::new(),
            scene: None,
            uploads: Uploads::default(),
            frame: None,
            problems: Vec::new(),
        })
    }

    pub fn tick(&self) -> u64 {
        self.status.as_ref().map_or(0, |status| status.tick)
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.status.as_ref()?.fault.as_ref()
    }

    /// See [`SessionLink::compiling`].
    pub fn compiling(&self) -> Option<f32> {
        self.link.compiling()
    }

    /// Whether the game is working on a frame.
    pub fn is_busy(&self) -> bool {
        self.asked.is_some()
    }

    /// For how long it has been.
    pub fn busy_for(&self, now: Instant) -> Duration {
        self.asked
            .map_or(Duration::ZERO, |asked| now.saturating_duration_since(asked))
    }

    /// Has the session handle a request before its next frame.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Asks for a frame, unless one is outstanding, and waits up to `timeout` for it. The frame and the
    /// uploads are kept for drawing, and the rest of the updates are returned.
    pub fn advance(&mut self, view: View, timeout: Duration, now: Instant) -> Option<Updates> {
        if self.asked.is_none() {
            // Its records are about to be drawn over.
            self.frame = None;
            self.link.ask(std::mem::take(&mut self.requests), view);
            self.asked = Some(now);
        }
        self.receive(timeout)
    }

    /// As [`advance`](Self::advance), but asks for nothing.
    pub fn receive(&mut self, timeout: Duration) -> Option<Updates> {
        let Reply {
            mut updates,
            status,
        } = self.link.reply(timeout)?;
        self.clip
            .iter_mut()
            .for_each(|clip| clip.follow(&updates.uploads));
        self.uploads.append(std::mem::take(&mut updates.uploads));
        self.frame = updates.frame.take();
        if let Some((clip, frame)) = self.clip.as_mut().zip(self.frame.as_ref()) {
            clip.offer(status.tick, frame, self.link.records(frame));
        }
        updates.events.extend(
            self.problems
                .drain(..)
                .map(|problem| (status.tick, Event::Problem(problem))),
        );
        self.status = Some(status);
        self.asked = None;
        Some(updates)
    }

    /// The scene, once it has been drawn.
    pub fn scene(&mut self) -> Option<&mut Scene> {
        self.scene.as_mut()
    }

    /// See [`Scene::hides_pointer`].
    pub fn hides_pointer(&self) -> bool {
        self.scene.as_ref().is_some_and(Scene::hides_pointer)
    }

    /// See [`Scene::move_to`].
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        self.scene
            .iter_mut()
            .try_for_each(|scene| scene.move_to(renderer))
    }

    pub fn take_scene(&mut self) -> Option<Scene> {
        self.scene.take()
    }

    /// The scene, with the latest frame in it.
    pub fn upload(&mut self, renderer: &Renderer) -> Result<&mut Scene> {
        let manifest = &self.game.manifest;
        let scene = match &mut self.scene {
            Some(scene) => scene,
            none => none.insert(Scene::new(
                renderer,
                UVec2::from(manifest.size).as_vec2(),
                manifest.pixel_art,
            )?),
        };
        let mut note = |result: Result<()>| {
            self.problems
                .extend(result.err().map(|error| error.to_string()))
        };
        note(scene.upload(std::mem::take(&mut self.uploads)));
        let lost = self
            .asked
            .is_none()
            .then(|| scene.take_lost_frame())
            .flatten();
        if let Some(frame) = self.frame.take().or(lost) {
            let records = self.link.records(&frame);
            note(scene.load(frame, records));
        }
        Ok(scene)
    }

    /// Draws the latest frame in `area`.
    pub fn draw(&mut self, renderer: &Renderer, output: Output, area: Area) -> Result<()> {
        let scene = self.upload(renderer)?;
        scene.draw(renderer, output, area)?;
        let mut problems = std::mem::take(&mut scene.problems);
        if std::mem::take(&mut scene.was_cut_short) {
            problems.push("a frame took so long to draw that part of it was left out; draw fewer or smaller things".into());
        }
        self.problems
            .extend(problems.iter().map(|problem| printable(problem)));
        Ok(())
    }

    /// Begins to end the game. See [`SessionLink::close`].
    pub fn close(&mut self, last: Request, timeout: Duration) {
        self.link.close(last, timeout);
    }

    /// The remaining events, once it has closed.
    pub fn last_events(&mut self) -> Option<Vec<(u64, Event)>> {
        let is_closed = self.link.is_closed();
        let replies = std::iter::from_fn(|| self.link.reply(Duration::ZERO));
        is_closed.then(|| replies.flat_map(|reply| reply.updates.events).collect())
    }
}
