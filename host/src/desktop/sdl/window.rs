//! A window with an OpenGL context, or the context alone.

use super::audio::Audio;
use super::events::{self, translate};
use super::keymap::Keymap;
use super::pads::Pads;
use super::raw::{self, RawEvent};
use super::swaps::SwapWaiter;
use anyhow::{Error, Result, anyhow};
use jamjack_abi::input::PLAYERS;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::glam::UVec2;
use jamjack_assets::Pixels;
use jamjack_native::Waker;
use jamjack_native::os::{OFFSCREEN_DRIVER, allocator, hangup};
use jamjack_player::input::{Composer, InputEvent, KeyLabels};
use jamjack_player::pacer::Refresh;
use jamjack_render::{Output, Renderer};
use jamjack_sound::Mixer;
use parking_lot::Mutex;
use sdl2::event::Event;
use sdl2::keyboard::Mod;
use sdl2::pixels::PixelFormatEnum;
use sdl2::video::{FullscreenType, GLContext, GLProfile, SwapInterval};
use sdl2::{EventPump, Sdl, VideoSubsystem, hint};
use std::cell::Cell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

const NO_OPENGL: &str = "Jamjack needs OpenGL 3.3 or OpenGL ES 3.0. Install your graphics driver, or Mesa, which \
    can draw in software (on Debian and Ubuntu: libgl1 libgl1-mesa-dri libegl1)";
const NO_DISPLAY: &str = "there is no display to open a window on. Start Jamjack from a desktop, or set DISPLAY or \
    WAYLAND_DISPLAY. `jamjack run` plays a game without one";

/// A window may see many games, and each has threads whose freed memory would otherwise stay.
const KEPT_BYTES: i32 = 2 << 20;
const SMALLEST: [u32; 2] = [160, 90];
/// SDL looks for new pads only every three seconds while it waits, so no wait is longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// With a pad plugged in, SDL's wait polls a thousand times a second. A resting host polls this often.
const RESTING_POLL: Duration = Duration::from_millis(16);
/// A frame that took this many refreshes to make has missed its turn, and waiting would cost it another.
const LATE_REFRESHES: f32 = 1.25;

/// Fields drop in order, and GL objects have to go before their context.
struct Surface {
    renderer: Renderer,
    _context: GLContext,
    window: sdl2::video::Window,
}

impl Surface {
    fn open(video: &VideoSubsystem, title: &str, size: [u32; 2], hidden: bool) -> Result<Self> {
        let attempt = |profile, minor| -> Result<Self> {
            let wanted = video.gl_attr();
            wanted.set_context_profile(profile);
            wanted.set_context_version(3, minor);
            // macOS gives nothing later than OpenGL 2.1 without this.
            let mut flags = wanted.set_context_flags();
            if profile == GLProfile::Core {
                flags.forward_compatible();
            }
            flags.set();
            wanted.set_depth_size(0);
            wanted.set_red_size(8);
            wanted.set_green_size(8);
            wanted.set_blue_size(8);
            let mut builder = video.window(title, size[0], size[1]);
            if hidden {
                builder.hidden();
            }
            let window = builder
                .opengl()
                .resizable()
                .allow_highdpi()
                .position_centered()
                .build()?;
            let context = window.gl_create_context().map_err(Error::msg)?;
            Ok(Self {
                renderer: Renderer::new(|name| video.gl_get_proc_address(name).cast())?,
                _context: context,
                window,
            })
        };
        attempt(GLProfile::Core, 3).or_else(|first| {
            attempt(GLProfile::GLES, 0).map_err(|_| anyhow!("{NO_OPENGL}. SDL says: {first}"))
        })
    }
}

/// A renderer that needs no display. Drop it after everything made with it.
pub struct Offscreen(Surface);

impl Offscreen {
    pub fn open() -> Result<Self> {
        if let Some(driver) = OFFSCREEN_DRIVER {
            hint::set_with_priority("SDL_VIDEODRIVER", driver, &hint::Hint::Override);
        }
        hint::set("SDL_MAC_BACKGROUND_APP", "1");
        hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let video = sdl2::init()
            .and_then(|sdl| sdl.video())
            .map_err(|error| anyhow!("{NO_OPENGL}. SDL says: {error}"))?;
        Surface::open(&video, "", [16, 16], true).map(Self)
    }

    pub fn renderer(&self) -> &Renderer {
        &self.0.renderer
    }
}

/// The host's one window. Drop it after everything made with its renderer.
pub struct Window {
    surface: Surface,
    swap_waiter: Option<SwapWaiter>,
    vsync: bool,
    last_present: Cell<Instant>,
    events: EventPump,
    /// What has been taken from SDL and not yet handed out.
    pending: VecDeque<InputEvent>,
    dropped: Vec<PathBuf>,
    keymap: Keymap,
    key_labels: KeyLabels,
    /// Makes the text while the desktop's input method is off, and there is none while that is on.
    composer: Option<Composer>,
    pads: Option<Pads>,
    audio: Option<Audio>,
    waker: Waker,
    sdl: Sdl,
}

impl Window {
    pub fn open(title: &str, size: [u32; 2], vsync: bool) -> Result<Self> {
        allocator::keep(KEPT_BYTES);
        // The click that focuses the window should count, and a desktop's effects should stay on.
        hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
        // Starting text input would else raise the Steam Deck's keyboard, and the library has its own.
        hint::set("SDL_ENABLE_SCREEN_KEYBOARD", "0");
        // Sizes are then in points on Windows, as they are on macOS and Wayland.
        hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        let sdl = sdl2::init().map_err(Error::msg)?;
        let video = sdl
            .video()
            .map_err(|error| anyhow!("{NO_DISPLAY}. SDL says: {error}"))?;
        // With no display, SDL falls back on a driver that shows nothing.
        if matches!(video.current_video_driver(), "offscreen" | "dummy")
            && hint::get("SDL_VIDEODRIVER").is_none()
        {
            return Err(anyhow!(NO_DISPLAY));
        }
        let mut surface = Surface::open(&video, title, fit_to_desktop(&video, size), false)?;
        _ = surface.window.set_minimum_size(SMALLEST[0], SMALLEST[1]);
        set_vsync(&video, vsync);
        video.text_input().stop();
        let keymap = Keymap::of(&surface.window);
        let queue = sdl.event().map_err(Error::msg)?;
        let sender = queue.event_sender();
        hangup::treat_as_termination(move || _ = sender.push_event(Event::Quit { timestamp: 0 }));
        let sender = queue.event_sender();
        let waker = Arc::new(move || {
            let type_ = sdl2::event::EventType::User as u32;
            let none = std::ptr::null_mut();
            _ = sender.push_event(Event::User {
                timestamp: 0,
                window_id: 0,
                type_,
                code: 0,
                data1: none,
                data2: none,
            });
        });
        Ok(Self {
            surface,
            swap_waiter: SwapWaiter::new(&video),
            vsync,
            last_present: Cell::new(Instant::now()),
            events: sdl.event_pump().map_err(Error::msg)?,
            pending: VecDeque::new(),
            dropped: Vec::new(),
            key_labels: keymap.labels(),
            keymap,
            composer: Some(Composer::default()),
            pads: None,
            audio: None,
            waker,
            sdl,
        })
    }

    /// Starts looking for pads, with `mappings` beside SDL's own. That can be slow, so it is best done once
    /// the first frame is up.
    pub fn find_pads(&mut self, mappings: &str) -> Result<(), String> {
        self.pads = Pads::open(&self.sdl).ok();
        self.pads
            .as_ref()
            .filter(|_| !mappings.is_empty())
            .map_or(Ok(()), |pads| pads.add_mappings(mappings))
    }

    /// Starts playing `mixer`, or says why there is no sound device for now.
    pub fn open_audio(&mut self, mixer: Arc<Mutex<Mixer>>) -> Result<(), String> {
        self.audio
            .insert(Audio::new(&self.sdl, mixer)?)
            .find_device()
    }

    pub fn has_sound(&self) -> bool {
        self.audio.as_ref().is_some_and(Audio::is_playing)
    }

    pub fn renderer(&self) -> &Renderer {
        &self.surface.renderer
    }

    /// The window as a place to draw, at its present size in pixels.
    pub fn output(&self) -> Output {
        Output::window(self.surface.window.drawable_size().into())
    }

    /// Shows what has been drawn. See [`Refresh::is_awaited`].
    pub fn present(&self) {
        self.surface.window.gl_swap_window();
        if let Some(waiter) = &self.swap_waiter
            && let Some(Refresh {
                hertz,
                is_awaited: true,
            }) = self.refresh()
            && self.last_present.get().elapsed().as_secs_f32() * (hertz as f32) < LATE_REFRESHES
        {
            waiter.wait();
        }
        self.last_present.set(Instant::now());
        if self.renderer().detect_memory_loss() {
            (self.waker)();
        }
    }

    /// Makes [`wait`](Self::wait) return, from any thread.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// The next event, waiting for up to `timeout` if there is none.
    pub fn wait(&mut self, timeout: Duration) -> Option<InputEvent> {
        let mut millis = timeout.min(LONGEST_WAIT).as_millis() as i32;
        while self.pending.is_empty() {
            let event = raw::next_event(&mut self.events, std::mem::take(&mut millis))?;
            self.take_in(event);
        }
        self.pending.pop_front()
    }

    fn take_in(&mut self, event: RawEvent) {
        if let RawEvent::Dropped(path) = &event {
            self.dropped.push(path.clone());
        }
        let mut text = None;
        match event {
            RawEvent::SpeakerAdded if let Some(audio) = &mut self.audio => _ = audio.find_device(),
            RawEvent::SpeakerRemoved if let Some(audio) = &mut self.audio => audio.lose_device(),
            RawEvent::KeymapChanged => self.key_labels = self.keymap.labels(),
            RawEvent::Key {
                scancode,
                modifiers,
                down: true,
                ..
            } => {
                text = self.type_key(scancode, Mod::from_bits_truncate(modifiers));
            }
            _ => {}
        }
        let window = &self.surface.window;
        let density =
            UVec2::from(window.drawable_size()).as_vec2() / UVec2::from(window.size()).as_vec2();
        self.pending
            .extend(translate(event, self.pads.as_mut(), density));
        self.pending.extend(text.map(InputEvent::Text));
    }

    fn type_key(&mut self, scancode: u32, modifiers: Mod) -> Option<String> {
        let composer = self.composer.as_mut()?;
        composer.press(self.keymap.typed(events::key(scancode)?, modifiers)?)
    }

    /// The files and folders that have been dropped on it. Each comes with an [`InputEvent::Redraw`].
    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.dropped)
    }

    /// Lets the desktop's input method have the keys, as it must to write Japanese, say. While it is off,
    /// which it is at first, every press arrives, and text is made from the keyboard's layout alone.
    pub fn use_input_method(&mut self, on: bool) {
        if on == self.composer.is_none() {
            return;
        }
        // Presses that are queued get their text as things were, or it would be lost or doubled.
        while let Some(event) = raw::next_event(&mut self.events, 0) {
            self.take_in(event);
        }
        let input = self.surface.window.subsystem().text_input();
        if on {
            input.start();
        } else {
            input.stop();
        }
        self.composer = (!on).then(Composer::default);
    }

    /// Holds the screensaver off, which it does not at first.
    pub fn keep_awake(&self, on: bool) {
        let video = self.surface.window.subsystem();
        match (on, video.is_screen_saver_enabled()) {
            (true, true) => video.disable_screen_saver(),
            (false, false) => video.enable_screen_saver(),
            _ => {}
        }
    }

    /// What is printed on the keys, in the layout in use.
    pub fn key_labels(&self) -> &KeyLabels {
        &self.key_labels
    }

    /// As [`wait`](Self::wait), for when thrift matters more than a few milliseconds. It may give up early.
    pub fn rest(&mut self, timeout: Duration) -> Option<InputEvent> {
        if !self.pads().contains(&true) {
            return self.wait(timeout.max(Duration::from_millis(1)));
        }
        self.wait(Duration::ZERO).or_else(|| {
            std::thread::sleep(timeout.min(RESTING_POLL));
            None
        })
    }

    /// The display that the window is on, if vsync is on and its rate is known.
    pub fn refresh(&self) -> Option<Refresh> {
        let hertz = self.refresh_rate().filter(|_| self.vsync)?;
        Some(Refresh {
            hertz,
            // A faster display takes frames sooner than they come, so none queues.
            is_awaited: self.swap_waiter.is_some() && hertz <= TICKS_PER_SECOND + 1,
        })
    }

    fn refresh_rate(&self) -> Option<u32> {
        let window = &self.surface.window;
        let mode = window
            .subsystem()
            .current_display_mode(window.display_index().ok()?)
            .ok()?;
        u32::try_from(mode.refresh_rate)
            .ok()
            .filter(|&rate| rate > 0)
    }

    pub fn set_title(&mut self, title: &str) {
        _ = self.surface.window.set_title(title);
    }

    pub fn set_icon(
        &mut self,
        Pixels {
            size: [width, height],
            mut rgba,
        }: Pixels,
    ) {
        let icon = sdl2::surface::Surface::from_data(
            &mut rgba,
            width,
            height,
            width * 4,
            PixelFormatEnum::RGBA32,
        );
        icon.into_iter()
            .for_each(|icon| self.surface.window.set_icon(icon));
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        _ = self.surface.window.set_fullscreen(if on {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        });
    }

    pub fn set_vsync(&mut self, on: bool) {
        self.vsync = on;
        set_vsync(self.surface.window.subsystem(), on);
    }

    pub fn show_pointer(&self, shown: bool) {
        self.sdl.mouse().show_cursor(shown);
    }

    /// Stops keeping their slots for the pads that are away.
    pub fn open_empty_pad_slots(&mut self) {
        self.pads.iter_mut().for_each(Pads::open_empty_slots);
    }

    /// Which pad slots are in use.
    pub fn pads(&self) -> [bool; PLAYERS] {
        self.pads.as_ref().map_or([false; PLAYERS], Pads::connected)
    }

    pub fn rumble(&mut self, pad: usize, strength: f32, seconds: f32) {
        self.pads
            .iter_mut()
            .for_each(|pads| pads.rumble(pad, strength, seconds));
    }
}

/// A laptop's scaled desktop is often smaller than the window that is wanted.
fn fit_to_desktop(video: &VideoSubsystem, size: [u32; 2]) -> [u32; 2] {
    /// Leaves room for the title bar.
    const SHARE: f32 = 0.9;
    let wanted = UVec2::from(size).as_vec2();
    let room = video
        .display_usable_bounds(0)
        .map(|room| (UVec2::from(room.size()).as_vec2() / wanted).min_element());
    match room {
        Ok(scale) if scale < 1.0 => (wanted * scale * SHARE).as_uvec2().into(),
        _ => size,
    }
}

fn set_vsync(video: &VideoSubsystem, on: bool) {
    // A driver that refuses is no fault: ticks are paced by the clock.
    _ = video.gl_set_swap_interval(if on {
        SwapInterval::VSync
    } else {
        SwapInterval::Immediate
    });
}

/// Shows an error in a dialog of the system's, and waits for that to be closed.
pub fn show_error(text: &str) {
    use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

    _ = show_simple_message_box(
        MessageBoxFlag::ERROR,
        "The game cannot be opened",
        text,
        None,
    );
}
