//! Drives the player in a window, and carries out its effects.

use super::EventFile;
use super::captures::Captures;
use super::event_loop::{self, App};
use super::installs::Installs;
use super::scan::DiskCatalog;
use super::sdl::Window;
use crate::terminal::say;
use crate::{catalog, picture, replays};
use anyhow::{Result, anyhow};
use jamjack_assets::Pixels;
use jamjack_assets::text;
use jamjack_native::{Home, Waker, WriterThread};
use jamjack_player::input::InputEvent;
use jamjack_player::printable::printable;
use jamjack_player::progress::EXPORT_EXTENSION;
use jamjack_player::shell::{Devices, Effect, WindowState};
use jamjack_player::storage::Storage;
use jamjack_player::{Launch, Player, Seams, ui};
use jamjack_sound::Mixer;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

const FIRST_SIZE: [u32; 2] = [1280, 720];
/// The player's own pad mappings.
const MAPPINGS: &str = "gamecontrollerdb.txt";
const MAX_MAPPINGS_BYTES: u64 = 16 << 20;

/// The files that the command line asked for.
pub struct Outputs {
    pub events: EventFile,
    /// Where the replay of a game that records goes.
    pub record: Option<PathBuf>,
}

struct Console {
    player: Player,
    home: Home,
    outputs: Outputs,
    captures: Captures,
    installs: Installs,
    /// Until the sound device has it.
    mixer: Option<Arc<Mutex<Mixer>>>,
    /// How the window has been set up.
    shown: Option<WindowState>,
    /// What was asked for and could not be done, which the host exits with.
    failure: Option<anyhow::Error>,
}

/// Opens the window, on the game that `first` gives or on the library, and returns when it is closed. If a
/// game was asked for and the window closes on a fault, that fault is the error.
pub fn run(
    home: Home,
    outputs: Outputs,
    first: impl FnOnce(Waker) -> Result<Option<Launch>>,
) -> Result<()> {
    show(home, outputs, first, |_| ())
}

/// Opens the library, under the reason why a game cannot be opened.
pub fn explain_refusal(home: Home, cause: &str) -> Result<()> {
    let outputs = Outputs {
        events: EventFile::default(),
        record: None,
    };
    show(
        home,
        outputs,
        |_| Ok(None),
        |player| player.apologise("The game cannot be opened", cause),
    )
}

fn show(
    home: Home,
    outputs: Outputs,
    first: impl FnOnce(Waker) -> Result<Option<Launch>>,
    prepare: impl FnOnce(&mut Player),
) -> Result<()> {
    let standalone = catalog::standalone();
    let title = standalone
        .as_ref()
        .map_or(ui::TITLE, |game| &game.manifest.title);
    // It is declared first so that it is dropped last, after everything made with its renderer.
    let mut window = Window::open(title, FIRST_SIZE, true)?;
    let first = first(window.waker())?;
    let is_direct = first.is_some();
    let mixer = Arc::new(Mutex::new(Mixer::new()));
    let seams = Seams {
        storage: Arc::new(home.clone()),
        writer: Rc::new(WriterThread::start(home.clone())),
        catalog: Rc::new(DiskCatalog {
            home: home.clone(),
            waker: window.waker(),
        }),
        mixer: mixer.clone(),
    };
    let mut console = Console {
        player: Player::new(seams, devices(&window), first, Instant::now()),
        captures: Captures::new(home.captures(), window.waker()),
        installs: Installs::new(home.clone(), window.waker()),
        home,
        outputs,
        mixer: Some(mixer),
        shown: None,
        failure: None,
    };
    let own_icon = standalone
        .and_then(|_| image::open(catalog::beside_host()?.join(catalog::STANDALONE_ICON)).ok());
    let icon = own_icon
        .map_or_else(|| image::load_from_memory(picture::ICON), Ok)?
        .into_rgba8();
    let icon = Pixels {
        size: icon.dimensions().into(),
        rgba: icon.into_vec(),
    };
    window.set_icon(icon.clone());
    console.player.set_icon(icon);
    prepare(&mut console.player);
    console.carry_out_effects(&mut window);
    let shown = event_loop::run(&mut console, &mut window);
    let finished = console.finish(&mut window);
    shown.and(finished)?;
    let fault = console.player.last_fault().filter(|_| is_direct);
    fault.map_or(Ok(()), |fault| Err(fault.clone().into()))
}

fn devices(window: &Window) -> Devices {
    static LANGUAGES: LazyLock<Arc<str>> =
        LazyLock::new(|| Vec::from_iter(sys_locale::get_locales()).join(",").into());
    Devices {
        size: window.output().size,
        pads: window.pads(),
        key_labels: window.key_labels().clone(),
        has_sound: window.has_sound(),
        is_page: false,
        has_touch: false,
        languages: LANGUAGES.clone(),
    }
}

impl App for Console {
    fn handle(&mut self, event: &InputEvent, window: &mut Window) {
        self.player.devices = devices(window);
        match event {
            InputEvent::UnknownPad(name) => self.player.report(Err(anyhow!(
                "To play with “{name}”, add its mapping to {}",
                self.home.locate(MAPPINGS)
            ))),
            InputEvent::Redraw => {
                for path in window.take_dropped() {
                    self.installs.start(path, &mut self.player);
                }
            }
            event => self.player.handle(event, Instant::now()),
        }
        self.carry_out_effects(window);
    }

    fn frame(&mut self, ticks: u32, window: &mut Window) -> Result<()> {
        self.player.devices = devices(window);
        self.captures.poll(&mut self.player);
        self.installs.poll(&mut self.player);
        self.player.update(ticks, Instant::now());
        if self.player.draw(window.renderer(), Instant::now())? {
            window.present();
        }
        self.player.presented();
        self.player.draw_gif(window.renderer());
        // Pads and the sound device can take a while to open, so they wait for the first frame.
        if let Some(mixer) = self.mixer.take() {
            self.carry_out_effects(window);
            self.open_devices(mixer, window);
        }
        self.carry_out_effects(window);
        Ok(())
    }

    fn idle_time(&self) -> Duration {
        self.player.idle_time(Instant::now())
    }

    fn has_quit(&self) -> bool {
        self.player.has_quit()
    }
}

impl Console {
    fn carry_out_effects(&mut self, window: &mut Window) {
        self.set_up(window);
        for effect in self.player.take_effects() {
            match effect {
                Effect::Print(text) => say(&text),
                Effect::Log(event) => self.outputs.events.write(&event),
                Effect::Rumble {
                    pad,
                    strength,
                    seconds,
                } => window.rumble(pad, strength, seconds),
                Effect::FreePadSlots => window.open_empty_pad_slots(),
                Effect::Screenshot { name, pixels } => self.captures.screenshot(&name, pixels),
                Effect::Gif {
                    name,
                    size,
                    pictures,
                } => self.captures.gif(&name, size, pictures),
                Effect::Export { name, bytes } => self.captures.export(&name, bytes),
                Effect::AskForImport => self
                    .player
                    .tell(format!("Drop a .{EXPORT_EXTENSION} file on the window")),
                Effect::Replace(pack) => self.installs.replace(pack, &mut self.player),
                Effect::Recorded { replay, game } => {
                    if let Some(path) = &self.outputs.record
                        && let Err(error) =
                            replays::write_or_rescue(path, &replay, &game, &self.home)
                    {
                        self.player.tell(printable(&format!("{error:#}")));
                        self.failure = Some(error);
                    }
                }
            }
        }
    }

    /// Makes the window as the player wants it.
    fn set_up(&mut self, window: &mut Window) {
        let wanted = self.player.window();
        let shown = self.shown.as_ref();
        if shown.is_none_or(|shown| shown.title != wanted.title) {
            window.set_title(&wanted.title);
        }
        if shown.is_some_and(|shown| shown.fullscreen) != wanted.fullscreen {
            window.set_fullscreen(wanted.fullscreen);
        }
        if shown.is_none_or(|shown| shown.vsync) != wanted.vsync {
            window.set_vsync(wanted.vsync);
        }
        if shown.is_none_or(|shown| shown.shows_pointer) != wanted.shows_pointer {
            window.show_pointer(wanted.shows_pointer);
        }
        window.use_input_method(wanted.takes_text);
        window.keep_awake(wanted.keeps_awake);
        self.shown = Some(wanted);
    }

    fn open_devices(&mut self, mixer: Arc<Mutex<Mixer>>, window: &mut Window) {
        let label = self.home.locate(MAPPINGS);
        let bytes = self.home.read(MAPPINGS, MAX_MAPPINGS_BYTES);
        let mappings = bytes.and_then(|bytes| match bytes {
            Some(bytes) => Ok(text::decode(&label, &bytes)?.to_owned()),
            None => Ok(String::new()),
        });
        let mappings = mappings
            .map_err(|error| self.player.report(Err(error)))
            .unwrap_or_default();
        if let Err(error) = window.find_pads(&mappings) {
            self.player.report(Err(anyhow!("{label}: {error}")));
        }
        if let Err(cause) = window.open_audio(mixer) {
            say(&printable(&format!(
                "note: there is no sound device, so play is silent ({cause})\n"
            )));
        }
    }

    /// Stops any game, and waits for every file that is being written.
    fn finish(&mut self, window: &mut Window) -> Result<()> {
        self.player.handle(&InputEvent::Quit, Instant::now());
        let saved = self.player.finish(Instant::now());
        self.carry_out_effects(window);
        while self.player.draw_gif(window.renderer()) {
            std::thread::yield_now();
        }
        self.captures.finish(&mut self.player);
        self.installs.finish();
        self.carry_out_effects(window);
        saved.and(self.failure.take().map_or(Ok(()), Err))
    }
}
