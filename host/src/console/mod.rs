//! The window's loop: it shows the library or a game, and never waits long for either.

mod fault_screen;
mod library;
mod notices;
mod outlets;
mod pacer;
mod play;
mod running;
pub mod ui;
pub mod viewport;

pub use play::Launch;
pub use running::Running;

use crate::event_log::EventLog;
use crate::home::Home;
use crate::runner::Fault;
use crate::sdl::{Audio, Happening, Window};
use anyhow::Result;
use jamjack_sound::Mixer;
use library::Library;
use notices::Notices;
use pacer::Pacer;
use play::Play;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use ui::Ui;

const TITLE: &str = "Jamjack";
const FIRST_SIZE: [u32; 2] = [1280, 720];

/// What every screen has the use of. Fields drop in order, and the window has to go last.
struct Console {
    ui: Ui,
    notices: Notices,
    home: Home,
    log: EventLog,
    mixer: Arc<Mutex<Mixer>>,
    /// `None` until it has been tried. With no sound device, play is silent.
    audio: Option<Result<Audio, String>>,
    window: Window,
}

enum Screen {
    Library(Library),
    Play(Box<Play>),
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
    let window = Window::open(TITLE, FIRST_SIZE, true)?;
    let (ui, mixer) = (Ui::new(window.renderer())?, Arc::new(Mutex::new(Mixer::new())));
    let mut console = Console { ui, notices: Notices::default(), home, log, mixer, audio: None, window };
    let direct = first.is_some();
    let mut exit = first.map_or(Exit::Library, |launch| Exit::Play(Box::new(launch)));
    let mut fault: Option<Fault> = None;
    loop {
        let mut screen = match exit {
            Exit::Quit => return fault.filter(|_| direct).map_or(Ok(()), |fault| Err(fault.into())),
            Exit::Library => Screen::Library(Library::open(&mut console)),
            Exit::Play(launch) => Screen::Play(Box::new(Play::open(*launch, &mut console)?)),
        };
        exit = show(&mut screen, &mut console)?;
        fault = match screen {
            Screen::Play(play) => play.close(&mut console),
            Screen::Library(_) => None,
        };
    }
}

fn show(screen: &mut Screen, console: &mut Console) -> Result<Exit> {
    let mut pacer = Pacer::new(Instant::now());
    loop {
        let ticks = pacer.due(Instant::now(), console.window.refresh_rate());
        let exit = match screen {
            Screen::Library(library) => library.frame(console)?,
            Screen::Play(play) => play.frame(ticks, console)?,
        };
        // Pads and the sound device can take a while to open, so they wait for the first frame.
        if console.audio.is_none() {
            console.window.find_pads();
            console.audio = Some(console.window.open_audio(console.mixer.clone()));
        }
        if let Some(exit) = exit.or_else(|| wait(screen, console, &pacer)) {
            return Ok(exit);
        }
    }
}

/// Handles what happens until the next tick is due, or until something has to be drawn sooner.
fn wait(screen: &mut Screen, console: &mut Console, pacer: &Pacer) -> Option<Exit> {
    let mut redraw = false;
    loop {
        let left = if redraw { Duration::ZERO } else { pacer.until_due(Instant::now()) };
        match console.window.wait(left) {
            None if left.is_zero() => return None,
            // SDL waits in whole milliseconds, so the rest is slept here, and then events are polled again.
            None if left < Duration::from_millis(1) => std::thread::sleep(left),
            None => {}
            Some(Happening::Quit) => return Some(Exit::Quit),
            Some(Happening::Redraw) => redraw = true,
            Some(happening) if happening.key_down() == Some("F11") => console.window.toggle_fullscreen(),
            Some(happening) => {
                let exit = match screen {
                    Screen::Library(library) => library.handle(&happening),
                    Screen::Play(play) => play.handle(&happening),
                };
                if exit.is_some() {
                    return exit;
                }
            }
        }
    }
}
