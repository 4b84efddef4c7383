//! The screen that plays a game: input in, and the picture out.

use super::fault_screen::Way;
use super::outlets::Outlets;
use super::{Console, Exit, Running, TITLE, viewport};
use crate::catalog::GameFiles;
use crate::dev::Builder;
use crate::input::{Bindings, Controls, PadButton};
use crate::replays;
use crate::runner::Fault;
use crate::runner::protocol::View;
use crate::saves::SaveFile;
use crate::sdl::Happening;
use crate::session::{Event, Options, Session};
use anyhow::Result;
use jamjack_api::TICKS_PER_SECOND;
use std::path::PathBuf;
use std::time::Duration;

/// How long a frame waits for the game before the last picture is shown again.
const PATIENCE: Duration = Duration::from_millis(40);
/// How long leaving waits for the game to finish its frame.
const LEAVING_PATIENCE: Duration = Duration::from_millis(500);
const GO_BACK_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;

/// A game to open.
pub struct Launch {
    pub game: GameFiles,
    /// The saves are filled in from disk.
    pub options: Options,
    /// Where to write a replay on leaving.
    pub record: Option<PathBuf>,
    /// For `dev`.
    pub builder: Option<Builder>,
}

pub(super) struct Play {
    running: Running,
    controls: Controls,
    outlets: Outlets,
    record: Option<PathBuf>,
}

impl Play {
    pub fn open(
        Launch { game, mut options, record, builder }: Launch,
        console: &mut Console,
    ) -> Result<Self> {
        let saves = options.replay.is_none().then(|| {
            let (file, saves) = SaveFile::open(console.home.saves(&game.key, options.developer));
            options.saves = saves;
            file
        });
        options.record = record.is_some();
        let outlets = Outlets::new(&game, saves, builder, console);
        let running = Running::open(game, options, console.window.renderer(), Some(console.window.waker()))?;
        Ok(Self { controls: take_on(&running.game, console), running, outlets, record })
    }

    fn fault(&self) -> Option<&Fault> {
        self.running.status.as_ref()?.fault.as_ref()
    }

    pub fn handle(&mut self, happening: &Happening) -> Option<Exit> {
        if self.outlets.tools.handle(happening, &mut self.running) {
            return None;
        }
        if happening.key_down() == Some("Escape") || happening.button_down() == Some(PadButton::Start) {
            return Some(Exit::Library);
        }
        self.controls.handle(happening);
        let fault = self.fault()?.clone();
        match self.outlets.fault_screen.handle(happening, &fault)? {
            Way::GoBack => {
                self.running.order(|session| session.seek(session.tick().saturating_sub(GO_BACK_TICKS)))
            }
            Way::Restart => self.running.order(Session::restart),
            Way::Library => return Some(Exit::Library),
        }
        self.controls.release_all();
        None
    }

    /// Runs up to `ticks` ticks, and presents a frame.
    pub fn frame(&mut self, ticks: u32, console: &mut Console) -> Result<Option<Exit>> {
        if let Some(game) =
            self.outlets.tools.edited_manifest().filter(|game| game.manifest != self.running.game.manifest)
        {
            let events = self.running.redeclare(game, console.window.renderer(), console.window.waker())?;
            events
                .into_iter()
                .for_each(|(tick, event)| self.outlets.take(tick, event, &self.controls, console));
            self.controls = take_on(&self.running.game, console);
        }
        let (output, manifest) = (console.window.output(), self.running.game.manifest.clone());
        let area = viewport::fit(&manifest, output.area());
        self.controls.to_game = viewport::to_game(&manifest, area);
        if self.running.busy_for().is_none() {
            let ticks = self.outlets.tools.pass(ticks, &mut self.running);
            self.running.step((0..ticks).map(|_| self.controls.take_frame()).collect());
        }
        let resolution = viewport::resolution(&manifest, area);
        let view = View { resolution, shake: 1.0, flash: 1.0, bindings: self.controls.prompts() };
        if let Some(news) = self.running.advance(view, PATIENCE) {
            news.soundscape.into_iter().for_each(|soundscape| self.outlets.speaker.declare(soundscape));
            news.events
                .into_iter()
                .for_each(|(tick, event)| self.outlets.take(tick, event, &self.controls, console));
        }
        self.outlets.poll(&self.running, console);

        let renderer = console.window.renderer();
        if area != output.area() {
            renderer.clear(output, output.area(), [0; 4]);
        }
        self.running.scene.draw(renderer, output, area)?;
        let fault = self.fault().cloned();
        console.ui.draw(renderer, output, |canvas| {
            if let Some(fault) = fault.filter(|_| !self.outlets.tools.explains_fault()) {
                self.outlets.fault_screen.draw(canvas, &fault, self.outlets.tools.is_developer());
            }
            self.outlets.tools.draw(canvas, &self.running, super::ui::resolution(output));
            console.notices.draw(canvas);
        })?;
        console.window.present();
        self.outlets.log_first_frames(console);
        Ok(self.outlets.quit.then_some(Exit::Library))
    }

    /// Stops the game, and returns the fault that it was showing.
    pub fn close(self, console: &mut Console) -> Option<Fault> {
        let (fault, tick) =
            (self.fault().cloned(), self.running.status.as_ref().map_or(0, |status| status.tick));
        let Self { mut running, controls, mut outlets, record } = self;
        let (manifest, recording) = (running.game.manifest.clone(), record.is_some());
        let (replay, events) =
            running.close(LEAVING_PATIENCE, move |session| recording.then(|| session.finished_replay()));
        // A game that had to be interrupted has not crashed, but what it saved first still counts.
        let events =
            events.into_iter().filter(|(_, event)| !matches!(event, Event::Faulted { .. } | Event::Play(_)));
        events.for_each(|(tick, event)| outlets.take(tick, event, &controls, console));
        if let Some((path, replay)) = record.zip(replay.flatten())
            && let Err(error) = replays::write(&path, &replay, &manifest)
        {
            console.notices.warn(format!("{error:#}"));
        }
        outlets.close(tick, console);
        fault
    }
}

/// Sets the window and the controls up as a game's manifest says.
fn take_on(game: &GameFiles, console: &mut Console) -> Controls {
    console.window.set_title(&format!("{} - {TITLE}", game.manifest.title));
    let (bindings, mistakes) = Bindings::new(&game.manifest.all_actions());
    mistakes.into_iter().for_each(|mistake| console.notices.warn(mistake));
    Controls::new(bindings, game.manifest.players, console.window.pads())
}
