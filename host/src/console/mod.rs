//! The window's loop: it shows the library or a game, and never waits long for either.

mod building;
mod chimes;
mod chronicle;
mod dispatch;
mod installs;
mod library;
mod menus;
mod notices;
mod opening;
mod outlets;
mod pacer;
mod play;
mod running;
pub mod ui;
pub mod viewport;
mod widgets;

pub use opening::{Launch, Start};
pub use running::Running;

use crate::capture::Capture;
use crate::dev::Builder;
use crate::disk::WriterThread;
use crate::event_log::EventLog;
use crate::gl::{Area, Scene};
use crate::home::Home;
use crate::printable::{printable, say};
use crate::profile::{Profile, Settings};
use crate::progress::Progress;
use crate::runner::Fault;
use crate::sdl::{Happening, Window};
use anyhow::Result;
use building::Building;
use chimes::Chimes;
use installs::Installs;
use jamjack_assets::text;
use jamjack_sound::Mixer;
use library::Library;
use menus::{Command, Menus};
use notices::Notices;
use opening::Opening;
use pacer::Pacer;
use parking_lot::{Mutex, MutexGuard};
use play::Play;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};
use ui::Ui;
use widgets::{Gesture, Navigator};

const TITLE: &str = "Jamjack";
const FIRST_SIZE: [u32; 2] = [1280, 720];
const MAX_MAPPINGS_BYTES: u64 = 16 << 20;

/// What every screen has the use of. Fields drop in order, and the window has to go last.
struct Console {
    ui: Ui,
    menus: Menus,
    navigator: Navigator,
    notices: Notices,
    capture: Capture,
    /// The screenshot to take of the next frame.
    shot: Option<Shot>,
    installs: Installs,
    profile: Profile,
    progress: Progress,
    /// The keys of the games that the player has let run without the sandbox.
    trusted: HashSet<String>,
    home: Home,
    log: EventLog,
    chimes: Chimes,
    mixer: Arc<Mutex<Mixer>>,
    devices_tried: bool,
    /// What was asked for and could not be done, which the host exits with.
    failure: Option<anyhow::Error>,
    minimised: bool,
    /// A window that has never had the focus, as where there is no window manager, has not lost it.
    focus_lost: bool,
    window: Window,
}

#[derive(Clone, Copy, PartialEq)]
enum Shot {
    UnderMenus,
    WholeWindow,
}

/// The library, a game, or a game's first build. Menus lie over any of them.
trait Screen {
    /// Sees each happening first, and returns whether it is used up.
    fn intercept(&mut self, _: &Happening, _: &mut Console) -> bool {
        false
    }
    /// Takes input while no menu is open.
    fn handle(&mut self, _: Gesture, _: &mut Console) -> Option<Exit> {
        None
    }
    /// Carries out a command that is not the console's own.
    fn obey(&mut self, _: Command, _: &mut Console) -> Option<Exit> {
        None
    }
    /// Lets `ticks` ticks of real time pass, and presents a frame.
    fn frame(&mut self, ticks: u32, console: &mut Console) -> Result<Option<Exit>>;
    /// Whether keys are for writing, so that the desktop's input method may have them.
    fn takes_text(&self, _: &Console) -> bool {
        false
    }
    /// Whether a game is moving, so that the screensaver has to keep off.
    fn keeps_awake(&self, _: &Console) -> bool {
        false
    }
    /// How long it can do without a frame, if nothing happens.
    fn patience(&self, console: &Console) -> Duration;
}

/// Where a screen sends the player.
enum Exit {
    Play(Box<Launch>),
    Library,
    Quit,
}

/// Opens the window, on a game or on the library, and returns when it is closed. If a game was asked
/// for and the window closes on a fault, that fault is the error.
pub(crate) fn run(home: Home, log: EventLog, first: Option<Launch>) -> Result<()> {
    let mut console = Console::open(home, log)?;
    let (direct, mut library) = (first.is_some(), None);
    let mut exit = first.map_or(Exit::Library, |launch| Exit::Play(Box::new(launch)));
    let mut last_played: Option<(String, Option<Fault>)> = None;
    loop {
        console.menus.close_all();
        console.navigator.stop_repeating();
        exit = match exit {
            Exit::Quit => break,
            Exit::Library => {
                let library = library.get_or_insert_with(|| Library::new(&console));
                library.enter(last_played.take(), &mut console);
                let exit = console.show(library);
                library.leave();
                exit?
            }
            Exit::Play(launch)
                if launch
                    .builder
                    .as_ref()
                    .and_then(Builder::first_build)
                    .is_some() =>
            {
                let mut building = Building::open(launch, &mut console);
                console.show(&mut building)?
            }
            Exit::Play(launch) => {
                let mut opening = Opening::new(launch);
                let opened = console.show(&mut opening);
                opening.close(&mut console);
                match opened? {
                    Exit::Play(launch) => {
                        let id = launch.game.manifest.id.clone();
                        let mut play = Play::open(*launch, &mut console)?;
                        let exit = console.show(&mut play);
                        last_played = Some((id, play.close(&mut console)));
                        exit.inspect_err(|_| _ = console.finish())?
                    }
                    exit => exit,
                }
            }
        };
    }
    console.finish()?;
    last_played
        .and_then(|(_, fault)| fault)
        .filter(|_| direct)
        .map_or(Ok(()), |fault| Err(fault.into()))
}

impl Console {
    fn open(home: Home, log: EventLog) -> Result<Self> {
        let mut window = Window::open(TITLE, FIRST_SIZE, true)?;
        let (mut ui, icon) = (Ui::default(), ui::icon()?);
        ui.set_picture(ui::ICON, icon.clone());
        window.set_icon(icon);
        let mut console = Self {
            ui,
            menus: Menus::default(),
            navigator: Navigator::default(),
            notices: Notices::default(),
            capture: Capture::new(home.captures(), window.waker()),
            shot: None,
            installs: Installs::default(),
            profile: Profile::open(&home, window.waker()),
            progress: Progress::new(
                Arc::new(home.clone()),
                Rc::new(WriterThread::start(home.clone(), window.waker())),
            ),
            trusted: HashSet::new(),
            home,
            log,
            chimes: Chimes::default(),
            mixer: Arc::default(),
            devices_tried: false,
            failure: None,
            minimised: false,
            focus_lost: false,
            window,
        };
        console.apply_settings(&Settings::default());
        Ok(console)
    }

    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.mixer.lock()
    }

    /// Brings the window and the mixer from how they were `before` to how the settings are.
    fn apply_settings(&mut self, before: &Settings) {
        let now = self.profile.settings();
        if now.fullscreen != before.fullscreen {
            self.window.set_fullscreen(now.fullscreen);
        }
        if now.vsync != before.vsync {
            self.window.set_vsync(now.vsync);
        }
        let [master, music, effects] = now.gains();
        self.mixer().set_volumes(master, music, effects);
    }

    /// Runs a screen until it is left. Each round is events, ticks, drawing and presenting, in that order.
    fn show(&mut self, screen: &mut dyn Screen) -> Result<Exit> {
        let mut pacer = Pacer::new(Instant::now());
        loop {
            self.gather_news();
            let ticks = pacer.due(Instant::now(), self.window.refresh());
            let exit = screen.frame(ticks, self)?;
            self.window.use_input_method(screen.takes_text(self));
            self.window.keep_awake(screen.keeps_awake(self));
            // Pads and the sound device can take a while to open, so they wait for the first frame.
            if exit.is_none() && !std::mem::replace(&mut self.devices_tried, true) {
                self.open_devices();
            }
            if let Some(exit) = exit.or_else(|| self.wait(screen, &mut pacer)) {
                return Ok(exit);
            }
        }
    }

    /// Handles what happens until the next frame is due, or until something has to be drawn sooner.
    fn wait(&mut self, screen: &mut dyn Screen, pacer: &mut Pacer) -> Option<Exit> {
        let (mut redraw, mut next) = (false, self.rest(screen, pacer));
        loop {
            let left = if redraw {
                Duration::ZERO
            } else {
                pacer.until_due(Instant::now())
            };
            match next.take().or_else(|| self.window.wait(left)) {
                None if left.is_zero() => return self.repeat(screen),
                // SDL waits in whole milliseconds, so the rest is slept here, and then events are polled again.
                None if left < Duration::from_millis(1) => std::thread::sleep(left),
                None => {}
                Some(Happening::Redraw) => redraw = true,
                Some(happening) if let Some(exit) = self.dispatch(&happening, screen) => {
                    return Some(exit);
                }
                Some(_) => {}
            }
        }
    }

    /// Sleeps for as long as nothing needs a frame, and returns the happening that ends that, if one does.
    fn rest(&mut self, screen: &dyn Screen, pacer: &mut Pacer) -> Option<Happening> {
        let began = Instant::now();
        let developing = if self.capture.progress().is_some() {
            Duration::ZERO
        } else {
            Duration::MAX
        };
        let needs = [
            self.notices.patience(began),
            self.navigator.until_repeat(began),
            self.progress.patience(began),
            developing,
        ];
        let patience = needs.into_iter().fold(screen.patience(self), Duration::min);
        if patience.is_zero() {
            return None;
        }
        let mut happening = None;
        while happening.is_none() && began.elapsed() < patience {
            happening = self.window.rest(patience.saturating_sub(began.elapsed()));
        }
        pacer.skip_to(Instant::now());
        happening
    }

    fn open_devices(&mut self) {
        let path = self.home.pad_mappings();
        let label = path.display().to_string();
        let read = || {
            Ok(text::decode(
                &label,
                &text::read_limited(&path, &label, MAX_MAPPINGS_BYTES)?,
            )?
            .into())
        };
        let mappings: Result<String> = if path.exists() {
            read()
        } else {
            Ok(String::new())
        };
        let mappings = mappings
            .map_err(|error| self.notices.warn(error.to_string()))
            .unwrap_or_default();
        if let Err(error) = self.window.find_pads(&mappings) {
            self.notices.warn(format!("{label}: {error}"));
        }
        if let Err(cause) = self.window.open_audio(self.mixer.clone()) {
            say(&printable(&format!(
                "note: there is no sound device, so play is silent ({cause})\n"
            )));
        }
    }

    /// Takes in what the background threads have to say.
    fn gather_news(&mut self) {
        self.notices.expire();
        for warning in self.progress.poll(Instant::now()) {
            self.notices.warn(warning);
        }
        self.notices.cannot_save = self.progress.failure().is_some();
        self.profile
            .take_warnings()
            .into_iter()
            .for_each(|warning| self.notices.warn(warning));
        self.capture
            .take_outcomes()
            .into_iter()
            .for_each(|outcome| self.notices.report(outcome));
        self.installs.poll(&mut self.menus, &mut self.notices);
    }

    /// Lays the menus and notices over what a screen has drawn in `area`, and shows it. `name` is for a
    /// screenshot, and `game` is the scene of the game being played.
    fn present(&mut self, name: &str, area: Area, game: Option<&mut Scene>) -> Result<()> {
        let (renderer, output, shot) = (
            self.window.renderer(),
            self.window.output(),
            self.shot.take(),
        );
        if !self.minimised {
            if shot == Some(Shot::UnderMenus) {
                self.capture.screenshot(name, renderer.read(output, area));
            }
            self.ui.draw(renderer, output, |canvas| {
                self.menus
                    .draw(canvas, &mut self.profile, self.window.key_labels())
            })?;
            if shot == Some(Shot::WholeWindow) {
                self.capture
                    .screenshot(name, renderer.read(output, output.area()));
            }
            let progress = self.capture.progress().map(|share| ("Making a GIF", share));
            self.ui.draw(renderer, output, |canvas| {
                self.notices.draw(canvas, progress)
            })?;
            self.window.present();
        }
        if let Err(error) = self.capture.develop(renderer, game) {
            self.notices.warn(format!("{error:#}"));
        }
        Ok(())
    }

    /// Waits for every file that is being written.
    fn finish(&mut self) -> Result<()> {
        let saved = self.progress.finish(Instant::now());
        let outcomes = self.capture.finish(self.window.renderer());
        outcomes
            .into_iter()
            .for_each(|outcome| self.notices.report(outcome));
        self.installs.finish();
        self.profile
            .close()
            .into_iter()
            .for_each(|warning| self.notices.warn(warning));
        saved.and(self.failure.take().map_or(Ok(()), Err))
    }
}
