//! The preview's window: its bars and what lies behind the picture.

use super::files::PreviewAssets;
use super::font::FontPreview;
use super::map::MapPreview;
use super::preview::{Preview, Stage};
use super::shader::ShaderPreview;
use super::sheet::SheetPreview;
use super::sound::SoundPreview;
use super::subject::{Kind, Subject};
use super::viewport::Viewport;
use crate::desktop::event_loop::{self, App};
use crate::desktop::sdl::Window;
use crate::terminal::say;
use anyhow::{Context, Result};
use jamjack_api::glam::{Affine2, UVec2, Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TextStyle};
use jamjack_native::watch::{FileWatcher, name_within};
use jamjack_player::input::{Control, InputEvent};
use jamjack_player::printable::printable;
use jamjack_player::ui::{self, ACCENT, BACKDROP, DIM, PANEL, TEXT};
use jamjack_render::CanvasRenderer;
use jamjack_sound::Mixer;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const FIRST_SIZE: [u32; 2] = [1120, 630];
const BAR: f32 = 32.0;
const MARGIN: f32 = 14.0;
/// An editor may save in several steps.
const SETTLE: Duration = Duration::from_millis(40);
const CHECKER: f32 = 12.0;
/// The two colours of each checkerboard.
const BOARDS: [[u32; 2]; 4] = [
    [0x34323f, 0x42404f],
    [0xc8c8d0, 0xeeeef2],
    [0, 0],
    [0xff00ff, 0xff00ff],
];
const VIEWPORT_KEYS: [(&str, &str); 4] = [
    ("Wheel", "zoom"),
    ("Drag", "pan"),
    ("F", "fit"),
    ("B", "background"),
];

/// A canvas and what it draws from.
struct Layer {
    files: Rc<PreviewAssets>,
    canvas_renderer: CanvasRenderer,
}

struct Viewer<'a> {
    subject: &'a Subject,
    preview: Box<dyn Preview>,
    /// Unsmoothed, for the picture.
    crisp: Layer,
    smooth: Layer,
    viewport: Viewport,
    pointer: Vec2,
    dragging: bool,
    board: usize,
    problem: Option<String>,
    watcher: FileWatcher,
    saved: Receiver<Vec<PathBuf>>,
    /// Whether the window needs drawing.
    stale: bool,
    /// Whether the files that the subject refers to may have changed.
    reloaded: bool,
    closed: bool,
}

/// Opens a window on `subject`, and returns when it is closed.
pub fn show(subject: &Subject) -> Result<()> {
    let mut window = Window::open(
        &printable(&format!("{} - Jamjack", subject.name)),
        FIRST_SIZE,
        true,
    )
    .context("the preview needs a window, unless you add --screenshot or --wav")?;
    let mixer = Arc::new(Mutex::new(Mixer::new()));
    let audio = (subject.kind == Kind::Sound).then(|| window.open_audio(mixer.clone()));
    if let Some(Err(cause)) = &audio {
        say(&printable(&format!(
            "warning: there is no sound device ({cause})\n"
        )));
    }
    let mut viewer = Viewer::new(subject, &window, mixer)?;
    event_loop::run(&mut viewer, &mut window)
}

impl App for Viewer<'_> {
    fn handle(&mut self, event: &InputEvent, window: &mut Window) {
        self.closed |= *event == InputEvent::Quit || event.key_down() == Some("Escape");
        self.stale |= self.steer(event, window.output().size);
    }

    fn frame(&mut self, ticks: u32, window: &mut Window) -> Result<()> {
        let saved = self
            .saved
            .try_iter()
            .flatten()
            .filter_map(|path| name_within(&self.subject.folder, &path));
        let saved: Vec<_> = saved.collect();
        if !saved.is_empty()
            && (self.subject.kind != Kind::Sound || saved.contains(&self.subject.name))
        {
            self.reload(&saved);
        }

        if self.preview.advance(ticks) | std::mem::take(&mut self.stale) {
            self.draw(window)?;
            self.stale = self.notice_problem();
        }
        // Drawing is what fetches a map's images.
        if std::mem::take(&mut self.reloaded) {
            self.follow(&self.crisp.files.files());
        }
        Ok(())
    }

    fn idle_time(&self) -> Duration {
        Duration::ZERO
    }

    fn has_quit(&self) -> bool {
        self.closed
    }
}

impl<'a> Viewer<'a> {
    fn new(subject: &'a Subject, window: &Window, mixer: Arc<Mutex<Mixer>>) -> Result<Self> {
        let layer = |pixel_art| -> Result<Layer> {
            let files = PreviewAssets::new(subject);
            Ok(Layer {
                canvas_renderer: files.canvas_renderer(window.renderer(), pixel_art)?,
                files,
            })
        };
        let crisp = layer(true)?;
        let smooth = layer(false)?;
        let name = &subject.name;
        let mut preview: Box<dyn Preview> = match subject.kind {
            Kind::Image => Box::new(SheetPreview::new(crisp.files.clone(), name)),
            Kind::Map => Box::new(MapPreview::new(
                crisp.canvas_renderer.painter.assets().clone(),
                name,
            )),
            Kind::Font => Box::new(FontPreview::new(smooth.files.clone(), name)),
            Kind::Shader => Box::new(ShaderPreview::new(smooth.files.clone(), name)),
            Kind::Sound => Box::new(SoundPreview::new(subject, mixer)),
        };
        preview.load();
        let (outbox, saved) = channel();
        let watcher = FileWatcher::new(SETTLE, move |paths| _ = outbox.send(paths))?;

        let viewer = Self {
            subject,
            preview,
            crisp,
            smooth,
            viewport: Viewport::default(),
            pointer: Vec2::ZERO,
            dragging: false,
            board: 0,
            problem: None,
            watcher,
            saved,
            stale: true,
            reloaded: true,
            closed: false,
        };
        viewer.follow(std::slice::from_ref(name));
        Ok(viewer)
    }

    /// Watches the folders of these files. The whole tree is not watched, since it may be vast.
    fn follow(&self, files: &[String]) {
        for file in files.iter().map(|file| self.subject.folder.join(file)) {
            _ = file.parent().map(|folder| self.watcher.add(folder, false));
        }
    }

    fn reload(&mut self, saved: &[String]) {
        for layer in [&mut self.crisp, &mut self.smooth] {
            layer.files.refresh(saved);
            layer.canvas_renderer.painter.forget_assets();
        }
        self.problem = None;
        self.stale = true;
        self.reloaded = true;
        self.preview.load();
    }

    /// Returns whether there is a new one to show.
    fn notice_problem(&mut self) -> bool {
        let found = [
            self.preview.take_problem(),
            self.crisp.files.take_problem(),
            self.smooth.files.take_problem(),
        ];
        let Some(problem) = found
            .into_iter()
            .flatten()
            .next()
            .filter(|_| self.problem.is_none())
        else {
            return false;
        };
        say(&format!("warning: {problem}\n"));
        self.problem = Some(problem);
        true
    }

    /// Returns whether the window needs drawing.
    fn steer(&mut self, event: &InputEvent, window: [u32; 2]) -> bool {
        let middle = UVec2::from(window).as_vec2() / 2.0;
        match (event, event.key_typed()) {
            (&InputEvent::MouseMoved(to), _) => {
                let from = std::mem::replace(&mut self.pointer, to);
                if self.dragging {
                    self.viewport.pan(to - from);
                }
                return self.preview.bounds().is_some();
            }
            (
                &InputEvent::Control {
                    control: Control::Mouse(_),
                    down,
                    ..
                },
                _,
            ) => self.dragging = down,
            (&InputEvent::Wheel(notches), _) => self.viewport.zoom_by(notches, self.pointer),
            (_, Some("=" | "Keypad +")) => self.viewport.zoom_by(1, middle),
            (_, Some("-" | "Keypad -")) => self.viewport.zoom_by(-1, middle),
            (_, Some("F")) => self.viewport.moved = false,
            (_, Some("B")) => self.board = (self.board + 1) % BOARDS.len(),
            (_, Some(key)) => self.preview.press(key),
            _ => {}
        }
        true
    }

    fn draw(&mut self, window: &mut Window) -> Result<()> {
        let renderer = window.renderer();
        let output = window.output();
        let resolution = ui::resolution(output.size);
        let room =
            Rect::spanning(vec2(0.0, BAR), ui::size(output.size) - vec2(0.0, BAR)).grown(-MARGIN);
        let mut facts = self.preview.facts();
        let mut keys = self.preview.keys().to_vec();
        renderer.clear(output, output.area(), BACKDROP.to_bytes());
        if let Some(bounds) = self.preview.bounds() {
            self.viewport.fit(
                bounds,
                Rect {
                    min: room.min * resolution,
                    max: room.max * resolution,
                },
            );
            let placed = self.viewport.transform();
            self.crisp
                .canvas_renderer
                .draw(renderer, output, 1.0, |canvas| {
                    let area = Rect::spanning(
                        placed.transform_point2(bounds.min),
                        placed.transform_point2(bounds.max),
                    );
                    checkerboard(
                        canvas,
                        area,
                        (CHECKER * resolution).ceil(),
                        BOARDS[self.board].map(Color::hex),
                    );
                    canvas.transform(placed);
                    self.preview.draw_picture(canvas);
                })?;
            let under = placed.inverse().transform_point2(self.pointer);
            if bounds.contains(under) {
                facts = format!("({}, {})    {facts}", under.x.floor(), under.y.floor());
            }
            facts = format!("{facts}    {:.0}%", self.viewport.zoom() * 100.0);
            keys.extend(VIEWPORT_KEYS);
        }
        keys.push(("Esc", "close"));
        let placed = Affine2::from_scale(Vec2::splat(1.0 / resolution)) * self.viewport.transform();
        self.smooth
            .canvas_renderer
            .draw(renderer, output, resolution, |canvas| {
                self.preview.draw(canvas, Stage { room, placed });
                bars(canvas, &self.subject.name, &facts, &keys);
                self.problem
                    .iter()
                    .for_each(|problem| banner(canvas, room, problem));
            })?;
        window.present();
        Ok(())
    }
}

fn checkerboard(canvas: &mut Canvas, area: Rect, side: f32, [even, odd]: [Color; 2]) {
    let area = area.intersection(canvas.screen());
    canvas.rect(area).color(even);
    let cells = (area.size() / side).ceil().as_uvec2();
    for row in 0..cells.y {
        for column in (row % 2..cells.x).step_by(2) {
            let cell = Rect::at(
                area.min + UVec2::new(column, row).as_vec2() * side,
                Vec2::splat(side),
            );
            canvas.rect(cell.intersection(area)).color(odd);
        }
    }
}

fn bars(canvas: &mut Canvas, name: &str, facts: &str, keys: &[(&str, &str)]) {
    let screen = canvas.screen();
    let top = Rect::at(screen.min, vec2(screen.width(), BAR));
    let bottom = top.moved(vec2(0.0, screen.height() - BAR));
    canvas.rect(top).color(PANEL);
    canvas.rect(bottom).color(PANEL);
    canvas
        .text(vec2(MARGIN, top.center().y), name)
        .size(15.0)
        .color(TEXT)
        .middle();
    canvas
        .text(vec2(top.max.x - MARGIN, top.center().y), facts)
        .size(13.0)
        .color(DIM)
        .right()
        .middle();
    let mut pen = vec2(MARGIN, bottom.center().y);
    for (key, effect) in keys {
        pen.x = canvas
            .text(pen, key)
            .size(12.0)
            .color(ACCENT)
            .middle()
            .bounds()
            .max
            .x
            + 6.0;
        pen.x = canvas
            .text(pen, effect)
            .size(12.0)
            .color(DIM)
            .middle()
            .bounds()
            .max
            .x
            + 18.0;
    }
}

fn banner(canvas: &mut Canvas, room: Rect, problem: &str) {
    let style = TextStyle::new()
        .size(14.0)
        .wrap(room.width() - 2.0 * MARGIN);
    let height = canvas.assets.measure(problem, style).y + 2.0 * MARGIN;
    let area = Rect {
        min: vec2(room.min.x, room.max.y - height),
        max: room.max,
    };
    canvas.rect(area).rounded(6.0).color(Color::hex(0x7a2233));
    canvas
        .text(area.min + MARGIN, problem)
        .style(style)
        .color(TEXT);
}
