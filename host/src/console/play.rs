//! The screen that plays a game: input in, and the picture out.

use super::menus::pages::{self, Situation};
use super::menus::{Command, Dialog, backups};
use super::outlets::Outlets;
use super::widgets::parts::{HEADING, meter};
use super::widgets::{Gesture, Intent};
use super::{Console, Exit, Launch, Running, Screen, Start, TITLE, ui, viewport};
use crate::capture::Reel;
use crate::catalog::GameFiles;

use crate::gl::Area;
use crate::input::{Control, Controls, PadButton};
use crate::replays;
use crate::runner::Fault;
use crate::runner::protocol::{Confinement, View};
use crate::sdl::Happening;
use crate::session::{Event, Options, Session};
use anyhow::Result;

use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Rect};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long a frame waits for the game before the last picture is shown again.
const PATIENCE: Duration = Duration::from_millis(40);
/// How long a game has to finish its frame, counted from when that began, before leaving stops it.
const LEAVING_PATIENCE: Duration = Duration::from_secs(1);
/// The run is committed this often, besides whenever the game saves or a menu opens.
const COMMIT_SPACING: Duration = Duration::from_secs(5);
/// A continued game stands still for this long, or until a press, so that the player can find their place.
const READY_TICKS: u32 = 50;
/// The pause button shows while the pointer is on it, and for a while after it has moved this near.
const BUTTON_REACH: f32 = 130.0;
const BUTTON_LINGERS: Duration = Duration::from_secs(2);

pub(super) struct Play {
    running: Running,
    /// As it was launched, for launching it again.
    options: Options,
    controls: Controls,
    outlets: Outlets,
    record: Option<PathBuf>,
    /// Whether a menu was open when it last looked.
    in_menu: bool,
    /// Whether the last reply may have missed news.
    behind: bool,
    ready_ticks: u32,
    /// Hundredths of a tick that a reduced speed has yet to run.
    owed: u32,
    seek: Option<u64>,
    pointer_moved: Option<Instant>,
    /// When it last asked for a commit, and on which tick.
    committed: Option<(Instant, u64)>,
}

impl Play {
    pub fn open(
        Launch {
            game,
            mut options,
            record,
            builder,
            ..
        }: Launch,
        console: &mut Console,
    ) -> Result<Self> {
        if options.confinement == Confinement::Required && console.trusted.contains(&game.key) {
            options.confinement = Confinement::BestEffort;
        }
        options.record = record.is_some();
        let outlets = Outlets::new(&game, &options, builder, console);
        let (renderer, waker) = (console.window.renderer(), console.window.waker());
        let mut running = Running::open(game, options.clone(), renderer, Some(waker))?;
        running.reel = Some(Reel::default());
        console.window.open_empty_pad_slots();
        Ok(Self {
            controls: take_on(&running.game, console),
            ready_ticks: if options.resume.is_some() {
                READY_TICKS
            } else {
                0
            },
            running,
            options,
            outlets,
            record,
            in_menu: false,
            behind: true,
            owed: 0,
            seek: None,
            pointer_moved: None,
            committed: None,
        })
    }

    fn fault(&self) -> Option<&Fault> {
        self.running.status.as_ref()?.fault.as_ref()
    }

    fn situation(&self, console: &Console) -> Situation {
        let resuming = self.options.resume.is_some() && !self.outlets.started;
        Situation {
            developer: self.options.developer,
            resuming,
            has_pad: console.window.pads().contains(&true),
        }
    }

    /// Opens the pause menu, unless a menu is open already.
    fn pause(&mut self, why: Option<&str>, console: &mut Console) {
        if !console.menus.is_open() {
            let reach = self
                .running
                .status
                .as_ref()
                .map_or((0, 0), |status| (status.reach.0, status.tick));
            let page = pages::pause(&self.running.game, reach, why, self.situation(console));
            console.menus.open(Dialog::Fixed(page));
            self.follow_menus(console);
        }
    }

    /// Whenever the menus open or close, lets go of the controls and takes up any rebinding.
    fn follow_menus(&mut self, console: &mut Console) {
        if std::mem::replace(&mut self.in_menu, console.menus.is_open()) != self.in_menu {
            let game = &self.running.game;
            self.controls.rebind(console.profile.bindings(game).0);
            console.navigator.stop_repeating();
            if self.in_menu {
                self.committed = None;
                self.outlets.write_record(console);
            }
            let paused = if self.in_menu { " (paused)" } else { "" };
            console
                .window
                .set_title(&format!("{}{paused} - {TITLE}", game.manifest.title));
        }
    }

    /// Where the pause button is, if it shows.
    fn button(&self, console: &Console) -> Option<Rect> {
        let button = Rect::centered(
            vec2(ui::size(console.window.output()).x - 30.0, 30.0),
            Vec2::splat(36.0),
        );
        let (at, moved) = console.navigator.pointer.zip(self.pointer_moved)?;
        let near = at.distance(button.center()) < BUTTON_REACH && moved.elapsed() < BUTTON_LINGERS;
        (near || button.contains(at)).then_some(button)
    }

    /// Launches the game again.
    fn again(&mut self, start: Start) -> Exit {
        let mut options = self.options.clone();
        options.replay.take_if(|_| matches!(start, Start::From(_)));
        let builder = self.outlets.tools.take_builder();
        Exit::Play(Box::new(Launch {
            game: self.running.game.clone(),
            options,
            start,
            record: self.record.take(),
            builder,
        }))
    }

    fn is_held(&self, console: &Console) -> bool {
        console.menus.is_open() || console.minimised
    }

    /// Lets `ticks` ticks of real time pass, and has the game run its share of them.
    fn step(&mut self, mut ticks: u32, console: &mut Console) {
        if let Some(tick) = self.seek.take() {
            self.running.order(move |session| session.seek(tick));
        }
        let wanted = self.outlets.tools.pass(ticks, &mut self.running);
        if self.is_held(console) {
            return;
        }
        if self.ready_ticks > 0 {
            self.ready_ticks =
                self.ready_ticks
                    .saturating_sub(if self.outlets.started { ticks } else { 0 });
            return;
        }
        if self.outlets.tools.holds_time() {
            ticks = wanted;
        } else {
            self.outlets.count_time(ticks, console);
            self.owed += wanted * console.profile.settings().ticks_per_hundred();
            (ticks, self.owed) = (self.owed / 100, self.owed % 100);
        }
        self.running
            .step((0..ticks).map(|_| self.controls.take_frame()).collect());
    }

    /// A game that stands still is committed once, and then left in peace.
    fn until_commit(&self) -> Duration {
        let tick = self.running.status.as_ref().map(|status| status.tick);
        match self.committed {
            _ if !self.outlets.started => Duration::MAX,
            None => Duration::ZERO,
            Some((_, on)) if Some(on) == tick => Duration::MAX,
            Some((when, _)) => COMMIT_SPACING.saturating_sub(when.elapsed()),
        }
    }

    /// Has the run committed, if that is due. The first commit waits for the first frame.
    fn commit(&mut self) {
        if let Some(status) = &self.running.status
            && self.until_commit().is_zero()
        {
            self.committed = Some((Instant::now(), status.tick));
            self.running.order(Session::commit);
        }
    }

    fn take(&mut self, events: impl IntoIterator<Item = (u64, Event)>, console: &mut Console) {
        events
            .into_iter()
            .for_each(|(tick, event)| self.outlets.take(tick, event, &self.controls, console));
    }

    /// Asks the game for a frame, and passes on its news.
    fn advance(&mut self, area: Area, console: &mut Console) {
        let resolution = viewport::resolution(&self.running.game.manifest, area);
        let (shake, flash) = console.profile.settings().shake_and_flash();
        let view = View {
            resolution,
            shake,
            flash,
            bindings: self.controls.prompts(console.window.key_labels()),
        };
        if let Some(news) = self.running.advance(view, PATIENCE) {
            self.outlets.hear(&self.running, news.soundscape, console);
            self.take(news.events, console);
            self.outlets.chronicle.poll(console);
            let fault = self
                .fault()
                .filter(|fault| !self.outlets.tools.explains(fault));
            let replay = self.outlets.chronicle.crash_replay.as_deref();
            let page = fault.map(|fault| pages::fault(fault, replay, self.situation(console)));
            console.menus.show_fault(page);
        }
        self.follow_menus(console);
        console
            .mixer()
            .set_paused(self.is_held(console) || self.outlets.tools.holds_time());
        self.outlets.poll(&self.running, console);
    }

    fn draw(&mut self, area: Area, console: &mut Console) -> Result<()> {
        let (renderer, output) = (console.window.renderer(), console.window.output());
        if area != output.area() {
            renderer.clear(output, output.area(), [0; 4]);
        }
        self.running.scene.draw(renderer, output, area)?;
        let button = self.button(console);
        console.ui.draw(renderer, output, |canvas| {
            self.outlets
                .tools
                .draw(canvas, &self.running, ui::resolution(output));
            if !self.in_menu {
                button
                    .into_iter()
                    .for_each(|button| draw_pause_button(canvas, button));
                if self.ready_ticks > 0 && self.outlets.started {
                    draw_ready(canvas, self.ready_ticks as f32 / READY_TICKS as f32);
                }
            }
        })
    }

    /// Stops the game, keeping its run for Continue, and returns the fault that it was showing.
    pub fn close(mut self, console: &mut Console) -> Option<Fault> {
        let fault = self.fault().cloned();
        let tick = self.running.status.as_ref().map_or(0, |status| status.tick);
        let recording = self.record.is_some();
        let patience = LEAVING_PATIENCE.saturating_sub(self.running.busy_for().unwrap_or_default());
        let (replay, events) = self.running.close(patience, move |session| {
            let replay = recording.then(|| session.finished_replay());
            session.commit_last();
            replay
        });
        // A game that had to be interrupted has not crashed, but what it saved first still counts.
        let counts =
            |(_, event): &(u64, Event)| !matches!(event, Event::Faulted { .. } | Event::Play(_));
        self.take(events.into_iter().filter(counts), console);
        if let Some((path, replay)) = self.record.zip(replay.flatten())
            && let Err(error) =
                replays::write_or_rescue(&path, &replay, &self.running.game.manifest, &console.home)
        {
            console.notices.warn(format!("{error:#}"));
            console.failure = Some(error);
        }
        console.capture.inherit(&mut self.running.scene);
        self.outlets.close(tick, console);
        fault
    }
}

impl Screen for Play {
    fn intercept(&mut self, happening: &Happening, console: &mut Console) -> bool {
        self.follow_menus(console);
        match *happening {
            // A developer who leaves the window has gone to the editor, and wants to see the game go on.
            Happening::Focus(false) | Happening::Minimised(true) if !self.options.developer => {
                self.pause(None, console)
            }
            Happening::Pad {
                pad,
                connected: false,
            } => self.pause(Some(&format!("Pad {} was disconnected.", pad + 1)), console),
            _ => {}
        }
        if happening.key_down() == Some("F5") && !self.outlets.tools.is_developer() {
            // Pressing it again must not pile questions up.
            console.menus.close_all_but_fault();
            console.obey(pages::restart(), self);
            return true;
        }
        let function_key = matches!(happening, Happening::Control { control: Control::Key(key), .. } | Happening::Repeat(key)
            if key.is_reserved() && key.name() != "Escape");
        if !self.in_menu || function_key || *happening == Happening::Focus(false) {
            let held = self.outlets.tools.holds_time();
            let taken = self.outlets.tools.handle(happening, &mut self.running);
            if held && !self.outlets.tools.holds_time() {
                self.controls.forget_taps();
            }
            return taken;
        }
        if matches!(happening, Happening::Pad { .. } | Happening::MouseMoved(_)) {
            self.controls.handle(happening);
        }
        false
    }

    fn handle(
        &mut self,
        Gesture { happening, intent }: Gesture,
        console: &mut Console,
    ) -> Option<Exit> {
        let happening = happening?;
        if matches!(intent, Some(Intent::Point(_))) {
            self.pointer_moved = Some(Instant::now());
        }
        let on_button = matches!(intent, Some(Intent::Click(at)) if self.button(console).is_some_and(|it| it.contains(at)));
        if on_button
            || intent == Some(Intent::Escape)
            || happening.button_down() == Some(PadButton::Start)
        {
            self.pause(None, console);
            return None;
        }
        if matches!(happening, Happening::Control { down: true, .. }) {
            self.ready_ticks = 0;
        }
        self.controls.handle(happening);
        None
    }

    fn obey(&mut self, command: Command, console: &mut Console) -> Option<Exit> {
        match command {
            Command::Restart => {
                self.ready_ticks = 0;
                self.running.order(Session::restart);
                self.running.order(Session::commit);
            }
            Command::GoBack => self.running.order(Session::go_back),
            Command::ShowBackups => {
                let page = backups::page(
                    &self.running.game.manifest.title,
                    console.progress.backups(&self.outlets.slot, Instant::now()),
                );
                console.menus.open(Dialog::Fixed(page));
            }
            Command::BringBack(backup) => return Some(self.again(Start::From(backup))),
            Command::Seek(tick) => self.seek = Some(tick),
            Command::Seat(player) if let Some(pad) = console.navigator.pad => {
                self.controls.seat(pad, player);
                console
                    .notices
                    .tell(format!("This pad is now player {}", player + 1));
            }
            Command::Seat(_) => console
                .notices
                .tell("Choose this with the pad that is to change"),
            Command::Gif => {
                let (game, reel) = (&self.running.game.manifest, self.running.reel.as_ref()?);
                if let Err(error) = console.capture.gif(game, reel, console.window.renderer()) {
                    console.notices.warn(format!("{error:#}"));
                }
            }
            Command::PlayUnconfined => {
                console.trusted.insert(self.running.game.key.clone());
                let start = if self.options.resume.is_some() {
                    Start::Continue
                } else {
                    Start::NewGame
                };
                return Some(self.again(start));
            }
            _ => {}
        }
        None
    }

    fn frame(&mut self, ticks: u32, console: &mut Console) -> Result<Option<Exit>> {
        if let Some(game) = self
            .outlets
            .tools
            .edited_manifest()
            .filter(|game| game.manifest != self.running.game.manifest)
        {
            console.capture.inherit(&mut self.running.scene);
            let events =
                self.running
                    .redeclare(game, console.window.renderer(), console.window.waker())?;
            self.take(events, console);
            self.controls = take_on(&self.running.game, console);
        }
        self.follow_menus(console);
        let manifest = self.running.game.manifest.clone();
        let area = viewport::fit(
            &manifest,
            console.window.output().area(),
            console.profile.settings().scaling,
        );
        let pointer = console
            .navigator
            .pointer
            .map(|at| at * ui::resolution(console.window.output()));
        self.controls
            .place(viewport::to_game(&manifest, area), pointer);
        self.behind = self.running.busy_for().is_some();
        if !self.behind {
            self.commit();
            self.step(ticks, console);
        }
        self.advance(area, console);
        if !console.minimised {
            self.draw(area, console)?;
        }
        console.present(&manifest.id, area, Some(&mut self.running.scene))?;
        self.outlets.chronicle.presented(console);
        if self.options.developer && std::mem::take(&mut self.outlets.quit) {
            console
                .notices
                .tell("The game quit. Under dev, that restarts it");
            self.running.order(Session::restart);
        }
        Ok(self.outlets.quit.then_some(Exit::Library))
    }

    fn keeps_awake(&self, console: &Console) -> bool {
        !self.is_held(console) && !self.outlets.tools.holds_time() && self.fault().is_none()
    }

    fn patience(&self, console: &Console) -> Duration {
        let tools = &self.outlets.tools;
        let still = self.is_held(console) || tools.holds_time() || self.fault().is_some();
        let busy = self.behind
            || self.running.busy_for().is_some()
            || (tools.is_busy() && !console.minimised);
        if busy || !still {
            Duration::ZERO
        } else {
            self.outlets.patience().min(self.until_commit())
        }
    }
}

/// Sets the window and the controls up as a game's manifest says.
fn take_on(game: &GameFiles, console: &mut Console) -> Controls {
    console
        .window
        .set_title(&format!("{} - {TITLE}", game.manifest.title));
    let (bindings, mistakes) = console.profile.bindings(game);
    mistakes
        .into_iter()
        .for_each(|mistake| console.notices.warn(mistake));
    let mut controls = Controls::new(bindings, game.manifest.players, console.window.pads());
    console
        .navigator
        .pad
        .into_iter()
        .for_each(|pad| controls.used_pad(pad));
    controls
}

fn draw_pause_button(canvas: &mut Canvas, button: Rect) {
    canvas
        .circle(button.center(), button.width() / 2.0)
        .color(ui::PANEL.alpha(0.85));
    for side in [-4.5, 4.5] {
        canvas
            .rect(Rect::centered(
                button.center() + vec2(side, 0.0),
                vec2(4.5, 15.0),
            ))
            .color(ui::TEXT)
            .rounded(1.5);
    }
}

fn draw_ready(canvas: &mut Canvas, left: f32) {
    let card = Rect::centered(canvas.screen().point(0.5, 0.14), vec2(170.0, 58.0));
    canvas.rect(card).color(ui::PANEL.alpha(0.9)).rounded(12.0);
    canvas
        .text(card.point(0.5, 0.4), "Get ready")
        .style(HEADING)
        .color(ui::TEXT)
        .center()
        .middle();
    meter(
        canvas,
        Rect {
            min: card.point(0.12, 0.74),
            max: card.point(0.88, 0.82),
        },
        left,
        ui::ACCENT,
    );
}
