//! Previews an image: each of its animations, and all its frames.

use super::files::PreviewAssets;
use super::preview::{Preview, Stage};
use jamjack_abi::assets::{Animation, Frame, Sheet, kind};
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect};
use jamjack_player::ui::{ACCENT, DIM, PANEL, TEXT};
use std::rc::Rc;

/// How long an animation that does not loop rests before it is shown again.
const REST_TICKS: u32 = 45;
const ROW: f32 = 22.0;
/// A frame narrower than this on screen has no room for a label.
const LABEL_WIDTH: f32 = 28.0;

pub struct SheetPreview {
    files: Rc<PreviewAssets>,
    name: String,
    sheet: Sheet,
    /// An animation's index. The page after the last shows every frame.
    page: usize,
    step: usize,
    /// The ticks that this step has shown for.
    age: u32,
    paused: bool,
}

fn area(frame: &Frame) -> Rect {
    let [left, top, width, height] = frame.rect.map(f32::from);
    Rect::new(left, top, width, height)
}

impl SheetPreview {
    pub fn new(files: Rc<PreviewAssets>, name: &str) -> Self {
        let sheet = Sheet {
            frames: Vec::new(),
            animations: Vec::new(),
            origin: [0.0; 2],
        };
        Self {
            files,
            name: name.into(),
            sheet,
            page: 0,
            step: 0,
            age: 0,
            paused: false,
        }
    }

    fn animation(&self) -> Option<&Animation> {
        self.sheet
            .animations
            .get(self.page)
            .filter(|_| self.sheet.frames.len() > 1)
    }

    fn pages(&self) -> usize {
        if self.sheet.frames.len() > 1 {
            self.sheet.animations.len() + 1
        } else {
            1
        }
    }

    fn turn_to(&mut self, page: usize) {
        self.page = page % self.pages();
        self.step = 0;
        self.age = 0;
    }

    /// The frame that the animation has reached.
    fn frame(&self) -> Option<usize> {
        Some(self.animation()?.steps.get(self.step)?.0 as usize)
    }

    fn draw_pages(&self, canvas: &mut Canvas, room: Rect) {
        let rows = (room.height() / ROW) as usize;
        let first = self
            .page
            .saturating_sub(rows / 2)
            .min(self.pages().saturating_sub(rows));
        let names = self
            .sheet
            .animations
            .iter()
            .map(|animation| &*animation.name)
            .chain(["All frames"]);
        for (row, (page, name)) in names.enumerate().skip(first).take(rows).enumerate() {
            let place = Rect::at(
                room.min + vec2(0.0, row as f32 * ROW),
                vec2(132.0, ROW - 2.0),
            );
            let (fill, ink) = if page == self.page {
                (ACCENT, PANEL)
            } else {
                (PANEL.alpha(0.9), TEXT)
            };
            canvas.rect(place).rounded(4.0).color(fill);
            canvas.scoped(|canvas| {
                canvas.clip(place);
                canvas
                    .text(place.point(0.06, 0.5), name)
                    .size(13.0)
                    .color(ink)
                    .middle();
            });
        }
    }

    fn label_frames(&self, canvas: &mut Canvas, stage: Stage) {
        for (index, frame) in self.sheet.frames.iter().enumerate() {
            let [min, _, max, _] = area(frame)
                .corners()
                .map(|corner| stage.placed.transform_point2(corner));
            let place = Rect { min, max };
            if place.width() >= LABEL_WIDTH && place.overlaps(stage.room) {
                canvas.rect(place.grown(0.5)).stroke(1.0).color(DIM);
                let label = format_args!("{index} {}", frame.name);
                canvas
                    .text(min + 3.0, label)
                    .size(11.0)
                    .outline(Color::BLACK, 1.0);
            }
        }
    }
}

impl Preview for SheetPreview {
    fn load(&mut self) {
        if let Some(sheet) = self.files.describe(kind::IMAGE) {
            self.sheet = sheet;
            self.turn_to(self.page.min(self.pages() - 1));
        }
    }

    fn advance(&mut self, ticks: u32) -> bool {
        let Some(animation) = self.animation().filter(|_| !self.paused) else {
            return false;
        };
        let mut step = self.step;
        let mut age = self.age + ticks;
        let count = animation.steps.len();
        while let Some(&(_, length)) = animation.steps.get(step) {
            let rest = if animation.looping || step + 1 < count {
                0
            } else {
                REST_TICKS
            };
            let Some(over) = age.checked_sub(length.max(1).saturating_add(rest)) else {
                break;
            };
            step = (step + 1) % count;
            age = over;
        }
        self.age = age;
        std::mem::replace(&mut self.step, step) != step
    }

    fn press(&mut self, key: &str) {
        let steps = self
            .animation()
            .map_or(1, |animation| animation.steps.len().max(1));
        match key {
            "Down" => self.turn_to(self.page + 1),
            "Up" => self.turn_to(self.page + self.pages() - 1),
            "Right" => {
                self.step = (self.step + 1) % steps;
                self.age = 0;
                self.paused = true;
            }
            "Left" => {
                self.step = (self.step + steps - 1) % steps;
                self.age = 0;
                self.paused = true;
            }
            "Space" => self.paused ^= true,
            _ => {}
        }
    }

    fn bounds(&self) -> Option<Rect> {
        let frames = self.sheet.frames.iter().map(area);
        if self.animation().is_none() {
            return Some(Rect::at(
                Vec2::ZERO,
                frames.map(|frame| frame.max).reduce(Vec2::max)?,
            ));
        }
        let size = frames.map(Rect::size).reduce(Vec2::max)?;
        Some(Rect::at(-size * Vec2::from(self.sheet.origin), size))
    }

    fn draw_picture(&self, canvas: &mut Canvas) {
        if let Some(frame) = self.frame() {
            canvas.sprite(&self.name, Vec2::ZERO).frame(frame);
        } else if let Some(whole) = self.bounds() {
            canvas
                .sprite(&self.name, Vec2::ZERO)
                .region(whole)
                .origin(Vec2::ZERO);
        }
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage) {
        if self.pages() == 1 {
            return;
        }
        if self.animation().is_some() {
            canvas
                .circle(stage.placed.translation, 4.0)
                .stroke(1.5)
                .color(ACCENT);
        } else {
            self.label_frames(canvas, stage);
        }
        self.draw_pages(canvas, stage.room);
    }

    fn facts(&self) -> String {
        let size = self.bounds().map_or(Vec2::ZERO, Rect::size);
        let detail = match (self.animation(), self.frame(), self.sheet.frames.len()) {
            (Some(animation), Some(frame), _) => {
                let ticks: u64 = animation
                    .steps
                    .iter()
                    .map(|&(_, ticks)| u64::from(ticks))
                    .sum();
                let end = if animation.looping { "looping" } else { "once" };
                format!(", {ticks} ticks, {end}, frame {frame}")
            }
            (_, _, frames @ 2..) => format!(", {frames} frames"),
            _ => String::new(),
        };
        format!("{} × {}{detail}", size.x, size.y)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        if self.pages() > 1 {
            &[("↑ ↓", "animation"), ("← →", "frame"), ("Space", "pause")]
        } else {
            &[]
        }
    }
}
