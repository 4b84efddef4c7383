//! The preview's window: its loop, its bars and what lies behind the picture.

use super::changes::Changes;
use super::lens::Lens;
use super::map::MapPreview;
use super::preview::{Preview, Stage};
use super::sheet::SheetPreview;
use super::shelf::Shelf;
use super::sound::SoundPreview;
use super::specimen::Specimen;
use super::subject::{Kind, Subject};
use crate::console::ui::{self, ACCENT, BACKDROP, DIM, PANEL, TEXT};
use crate::easel::Easel;
use crate::input::Control;
use crate::printable::{printable, say};
use crate::sdl::{Happening, Window};
use anyhow::{Context, Result};
use jamjack_api::glam::{Affine2, UVec2, Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TICKS_PER_SECOND, TextStyle};
use jamjack_sound::Mixer;
use parking_lot::Mutex;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

const FIRST_SIZE: [u32; 2] = [1120, 630];
const BAR: f32 = 32.0;
const MARGIN: f32 = 14.0;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const CHECKER: f32 = 12.0;
/// The two colours of each checkerboard.
const BOARDS: [[u32; 2]; 4] = [
    [0x34323f, 0x42404f],
    [0xc8c8d0, 0xeeeef2],
    [0, 0],
    [0xff00ff, 0xff00ff],
];
const LENS_KEYS: [(&str, &str); 4] = [
    ("Wheel", "zoom"),
    ("Drag", "pan"),
    ("F", "fit"),
    ("B", "background"),
];

/// An easel and what it draws from.
struct Layer {
    shelf: Rc<Shelf>,
    easel: Easel,
}

/// Fields drop in order, and the window has to go last.
struct Viewer<'a> {
    subject: &'a Subject,
    preview: Box<dyn Preview>,
    /// Unsmoothed, for the picture.
    crisp: Layer,
    smooth: Layer,
    lens: Lens,
    pointer: Vec2,
    dragging: bool,
    board: usize,
    problem: Option<String>,
    window: Window,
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
    let mut changes = Changes::new(&subject.folder)?;
    changes.follow(std::slice::from_ref(&subject.name));
    let mut viewer = Viewer::new(subject, window, mixer)?;
    let (mut due, mut stale, mut reloaded) = (Instant::now(), true, true);
    loop {
        let ticks = due.elapsed().div_duration_f64(TICK) as u32 + 1;
        due += TICK * ticks;
        if viewer.preview.advance(ticks) | std::mem::take(&mut stale) {
            viewer.draw()?;
            stale = viewer.notice_problem();
        }
        // Drawing is what fetches a map's images.
        if std::mem::take(&mut reloaded) {
            changes.follow(&viewer.crisp.shelf.files());
        }
        while let Some(happening) = viewer
            .window
            .wait(due.saturating_duration_since(Instant::now()))
        {
            if happening == Happening::Quit || happening.key_down() == Some("Escape") {
                return Ok(());
            }
            stale |= viewer.handle(&happening);
        }
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let saved = changes.take();
        if !saved.is_empty() && (subject.kind != Kind::Sound || saved.contains(&subject.name)) {
            viewer.reload(&saved);
            (stale, reloaded) = (true, true);
        }
    }
}

impl<'a> Viewer<'a> {
    fn new(subject: &'a Subject, window: Window, mixer: Arc<Mutex<Mixer>>) -> Result<Self> {
        let layer = |pixel_art| -> Result<Layer> {
            let shelf = Shelf::new(subject);
            Ok(Layer {
                easel: shelf.easel(window.renderer(), pixel_art)?,
                shelf,
            })
        };
        let (crisp, smooth, name) = (layer(true)?, layer(false)?, &subject.name);
        let mut preview: Box<dyn Preview> = match subject.kind {
            Kind::Image => Box::new(SheetPreview::new(crisp.shelf.clone(), name)),
            Kind::Map => Box::new(MapPreview::new(crisp.easel.painter.assets().clone(), name)),
            Kind::Font => Box::new(Specimen::new(smooth.shelf.clone(), name)),
            Kind::Sound => Box::new(SoundPreview::new(subject, mixer)),
        };
        preview.load();
        let (lens, pointer) = Default::default();
        Ok(Self {
            subject,
            preview,
            crisp,
            smooth,
            lens,
            pointer,
            dragging: false,
            board: 0,
            problem: None,
            window,
        })
    }

    fn reload(&mut self, saved: &[String]) {
        for layer in [&mut self.crisp, &mut self.smooth] {
            layer.shelf.refresh(saved);
            layer.easel.painter.forget_assets();
        }
        self.problem = None;
        self.preview.load();
    }

    /// Returns whether there is a new one to show.
    fn notice_problem(&mut self) -> bool {
        let found = [
            self.preview.take_problem(),
            self.crisp.shelf.take_problem(),
            self.smooth.shelf.take_problem(),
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
    fn handle(&mut self, happening: &Happening) -> bool {
        let middle = UVec2::from(self.window.output().size).as_vec2() / 2.0;
        match (happening, happening.key_typed()) {
            (&Happening::MouseMoved(to), _) => {
                let from = std::mem::replace(&mut self.pointer, to);
                if self.dragging {
                    self.lens.pan(to - from);
                }
                return self.preview.bounds().is_some();
            }
            (
                &Happening::Control {
                    control: Control::Mouse(_),
                    down,
                    ..
                },
                _,
            ) => self.dragging = down,
            (&Happening::Wheel(notches), _) => self.lens.zoom_by(notches, self.pointer),
            (_, Some("=" | "Keypad +")) => self.lens.zoom_by(1, middle),
            (_, Some("-" | "Keypad -")) => self.lens.zoom_by(-1, middle),
            (_, Some("F")) => self.lens.moved = false,
            (_, Some("B")) => self.board = (self.board + 1) % BOARDS.len(),
            (_, Some(key)) => self.preview.press(key),
            _ => {}
        }
        true
    }

    fn draw(&mut self) -> Result<()> {
        let (renderer, output) = (self.window.renderer(), self.window.output());
        let resolution = ui::resolution(output);
        let room = Rect::spanning(vec2(0.0, BAR), ui::size(output) - vec2(0.0, BAR)).grown(-MARGIN);
        let (mut facts, mut keys) = (self.preview.facts(), self.preview.keys().to_vec());
        renderer.clear(output, output.area(), BACKDROP.to_bytes());
        if let Some(bounds) = self.preview.bounds() {
            self.lens.fit(
                bounds,
                Rect {
                    min: room.min * resolution,
                    max: room.max * resolution,
                },
            );
            let placed = self.lens.transform();
            self.crisp.easel.draw(renderer, output, 1.0, |canvas| {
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
            facts = format!("{facts}    {:.0}%", self.lens.zoom() * 100.0);
            keys.extend(LENS_KEYS);
        }
        keys.push(("Esc", "close"));
        let placed = Affine2::from_scale(Vec2::splat(1.0 / resolution)) * self.lens.transform();
        self.smooth
            .easel
            .draw(renderer, output, resolution, |canvas| {
                self.preview.draw(canvas, Stage { room, placed });
                bars(canvas, &self.subject.name, &facts, &keys);
                self.problem
                    .iter()
                    .for_each(|problem| banner(canvas, room, problem));
            })?;
        self.window.present();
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
