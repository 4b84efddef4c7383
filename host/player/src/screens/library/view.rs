//! Draws the library: the bar along the top, the preview and the shelf.

use super::Target;
use super::covers::{Covers, Size};
use super::shelf::Shelf;
use crate::game::Entry;
use crate::input::KeyLabels;
use crate::profile::{Profile, SortOrder};
use crate::progress::{Progress, Slot};
use crate::ui::widgets::Hits;
use crate::ui::widgets::parts::{BODY, HEADING, LARGE, Prompt, ROUNDING, SMALL, shortened, within};
use crate::ui::{self, TITLE};
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TextStyle};

const MARGIN: f32 = 42.0;
const CARD: Vec2 = vec2(160.0, 90.0);
const CARD_STEP: f32 = 179.0;
const BAR_HEIGHT: f32 = 30.0;
/// What a button is filled with, at rest and under the pointer.
const GLASS: [Color; 2] = [
    Color::rgba(255, 255, 255, 20),
    Color::rgba(255, 255, 255, 44),
];

#[derive(Clone, Copy)]
pub struct Layout {
    /// All but the shelf keeps within this, in the middle of the window.
    pub stage: Rect,
    pub preview: Rect,
    pub details: Rect,
    /// The top left corner of the first card.
    pub shelf: Vec2,
    /// How many cards lie between the stage's margins.
    pub cards: usize,
    pub is_upright: bool,
}

impl Layout {
    pub fn new(size: Vec2) -> Self {
        let room = ui::layout(size);
        let is_upright = room == ui::UPRIGHT_LAYOUT;
        let stage = Rect::at(((size - room) / 2.0).floor(), room);
        let preview = Rect::at(stage.min + vec2(MARGIN, 72.0), vec2(480.0, 270.0));
        let corner = if is_upright {
            preview.point(0.0, 1.0) + vec2(0.0, 26.0)
        } else {
            preview.point(1.0, 0.0) + vec2(26.0, 0.0)
        };
        let details = Rect {
            min: corner,
            max: vec2(stage.max.x - MARGIN, corner.y + preview.height()),
        };
        Self {
            stage,
            preview,
            details,
            shelf: vec2(preview.min.x, details.max.y + 30.0),
            cards: if is_upright { 3 } else { 5 },
            is_upright,
        }
    }
}

pub struct LibraryView<'a> {
    pub layout: Layout,
    pub shelf: &'a Shelf,
    pub covers: &'a Covers,
    pub profile: &'a mut Profile,
    pub progress: &'a Progress,
    pub pointer: Option<Vec2>,
    pub on_pad: bool,
    pub on_touch: bool,
    pub key_labels: &'a KeyLabels,
    pub hits: &'a mut Hits<Target>,
}

impl LibraryView<'_> {
    /// All but the preview. `scroll` is the place of the leftmost card, and `mood` tints the backdrop.
    pub fn draw(&mut self, canvas: &mut Canvas, scroll: f32, mood: Color) {
        let screen = canvas.screen();
        let Layout {
            stage,
            preview,
            details,
            ..
        } = self.layout;
        let sky = Rect {
            max: vec2(screen.max.x, stage.min.y + 420.0),
            ..screen
        };
        canvas.gradient(sky, ui::BACKDROP.lerp(mood, 0.34), ui::BACKDROP);
        self.hits.clear();
        self.draw_bar(canvas);
        match self.shelf.chosen() {
            Some(entry) => {
                self.hits.add(preview, Target::Preview);
                self.draw_details(canvas, entry, details);
                self.draw_shelf(canvas, scroll);
            }
            None => self.draw_emptiness(canvas),
        }
        if !self.on_touch {
            self.draw_footer(canvas);
        }
    }

    /// A prompt that names the control on the device in use.
    pub(super) fn prompt<'a>(
        &self,
        [key, pad]: [&'a str; 2],
        label: &'a str,
        style: TextStyle<'a>,
    ) -> Prompt<'a> {
        Prompt {
            control: if self.on_pad {
                pad
            } else if self.on_touch {
                ""
            } else {
                key
            },
            on_pad: self.on_pad,
            label,
            style,
        }
    }

    /// Makes `rect` clickable, and returns whether the pointer is on it.
    pub(super) fn target(&mut self, rect: Rect, target: Target) -> bool {
        self.hits.add(rect, target);
        !self.on_pad && self.pointer.is_some_and(|at| rect.contains(at))
    }

    pub(super) fn button(
        &mut self,
        canvas: &mut Canvas,
        rect: Rect,
        prompt: Prompt,
        target: Target,
    ) {
        prompt.button(
            canvas,
            rect,
            GLASS[usize::from(self.target(rect, target))],
            ui::TEXT,
        );
    }

    fn draw_bar(&mut self, canvas: &mut Canvas) {
        let middle = self.layout.stage.min + vec2(MARGIN, 36.0);
        canvas
            .sprite(ui::ICON, middle + vec2(15.0, -3.0))
            .size(Vec2::splat(40.0));
        canvas
            .text(middle + vec2(40.0, 0.0), TITLE)
            .style(HEADING)
            .color(ui::TEXT)
            .middle();
        let order = if self.profile.settings().order == SortOrder::Name {
            "By name"
        } else {
            "Last played"
        };
        let mut right = self.layout.stage.max.x - MARGIN;
        let mut place = |width: f32| {
            right -= width + 8.0;
            Rect::new(right + 8.0, middle.y - BAR_HEIGHT / 2.0, width, BAR_HEIGHT)
        };
        self.button(
            canvas,
            place(100.0),
            self.prompt(["Tab", "Start"], "Menu", BODY),
            Target::Menu,
        );
        if !self.layout.is_upright {
            self.button(
                canvas,
                place(174.0),
                self.prompt(["Shift+Tab", "Back"], order, BODY),
                Target::Sort,
            );
        }
        let field = place(210.0);
        if self.shelf.query().is_empty() {
            let label = if self.on_pad || self.on_touch {
                "Search"
            } else {
                "Type to search"
            };
            return self.button(
                canvas,
                field,
                self.prompt(["", "Y"], label, BODY),
                Target::Search,
            );
        }
        let query = within(canvas, self.shelf.query(), BODY, field.width() - 70.0);
        self.button(
            canvas,
            field,
            self.prompt(["", ""], "", BODY),
            Target::Search,
        );
        canvas
            .rect(field)
            .color(ui::ACCENT)
            .rounded(ROUNDING)
            .stroke(1.5);
        let start = field.point(0.0, 0.5) + vec2(12.0, 0.0);
        canvas
            .text(start, format_args!("{query}_"))
            .style(BODY)
            .color(ui::TEXT)
            .middle();
        let clear = self.prompt(["Esc", "B"], "", BODY);
        clear.draw(
            canvas,
            field.point(1.0, 0.5) - vec2(clear.width(canvas) + 6.0, 0.0),
            ui::DIM,
        );
    }

    /// The chosen game's cover, over a demo of which `showing` is to be seen.
    pub fn draw_preview(&self, canvas: &mut Canvas, showing: f32) {
        let preview = self.layout.preview;
        let Some(entry) = self.shelf.chosen() else {
            return;
        };
        if showing < 1.0 {
            self.draw_cover(canvas, entry, preview, Size::Preview, 1.0 - showing);
        }
        frame(canvas, preview, 1.5, ui::TEXT.alpha(0.22));
        if showing > 0.0 {
            let tag = Rect::at(preview.max - vec2(60.0, 27.0), vec2(52.0, 19.0));
            let fill = ui::BACKDROP.alpha(0.7 * showing);
            let ink = ui::TEXT.alpha(showing);
            self.prompt(["", ""], "DEMO", SMALL.tracking(1.0))
                .button(canvas, tag, fill, ink);
        }
    }

    fn draw_cover(&self, canvas: &mut Canvas, entry: &Entry, rect: Rect, size: Size, alpha: f32) {
        let mood = if entry.game.is_ok() {
            self.covers.color(entry)
        } else {
            ui::DIM
        };
        match self.covers.picture(entry, size) {
            Some(picture) => {
                _ = canvas
                    .sprite(picture, rect.center())
                    .size(rect.size())
                    .alpha(alpha)
            }
            None if self.covers.is_awaited(entry) => {
                _ = canvas.rect(rect).color(ui::PANEL.alpha(alpha))
            }
            None => {
                canvas.gradient(
                    rect,
                    mood.alpha(alpha),
                    mood.lerp(ui::BACKDROP, 0.7).alpha(alpha),
                );
                let room = rect.size() * 0.86;
                let style = if size == Size::Card {
                    LARGE
                } else {
                    TextStyle::new().size(44.0)
                }
                .wrap(room.x);
                let title = shortened(canvas, &entry.title, style, room);
                canvas
                    .text(rect.center(), title)
                    .style(style)
                    .color(ui::TEXT)
                    .alpha(alpha)
                    .center()
                    .middle();
            }
        }
        if entry.broken.is_some() {
            canvas.rect(rect).color(ui::BACKDROP.alpha(0.6));
            let tag = Rect::at(rect.min + 6.0, vec2(72.0, 20.0));
            self.prompt(["", ""], "⚠ Broken", SMALL)
                .button(canvas, tag, ui::DANGER, ui::BACKDROP);
        }
    }

    fn draw_shelf(&mut self, canvas: &mut Canvas, scroll: f32) {
        let shelf = self.shelf;
        let Layout {
            stage,
            cards,
            shelf: first,
            ..
        } = self.layout;
        for place in (scroll as usize).saturating_sub(3)..scroll as usize + cards + 3 {
            let Some(entry) = shelf.get(place) else { break };
            let corner = first + vec2((place as f32 - scroll) * CARD_STEP, 0.0);
            let card = Rect::at(corner, CARD);
            let chosen = place == shelf.place();
            let pointed = self.target(card, Target::Card(place));
            let cover = if chosen {
                Rect::centered(card.center(), CARD * 1.06)
            } else {
                card
            };
            self.draw_cover(canvas, entry, cover, Size::Card, 1.0);
            if chosen {
                frame(canvas, cover, 3.0, ui::ACCENT);
            } else {
                canvas
                    .rect(cover)
                    .color(ui::BACKDROP.alpha(if pointed { 0.0 } else { 0.2 }));
                frame(
                    canvas,
                    cover,
                    1.0,
                    ui::TEXT.alpha(if pointed { 0.6 } else { 0.14 }),
                );
            }
            if self.progress.has_run(&Slot::player(&entry.key)) {
                let badge = cover.point(1.0, 0.0) + vec2(-13.0, 13.0);
                canvas.circle(badge, 9.0).color(ui::BACKDROP.alpha(0.85));
                for side in [-2.2, 2.2] {
                    canvas
                        .rect(Rect::centered(badge + vec2(side, 0.0), vec2(2.4, 8.0)))
                        .color(ui::ACCENT);
                }
            }
            let title = within(canvas, &entry.title, BODY, CARD.x);
            let color = if chosen { ui::TEXT } else { ui::DIM };
            canvas
                .text(card.point(0.5, 1.0) + vec2(0.0, 11.0), title)
                .style(BODY)
                .color(color)
                .center();
        }
        if shelf.len() > cards {
            let bar = Rect::at(
                first + vec2(0.0, 127.0),
                vec2(stage.width() - 2.0 * MARGIN, 3.0),
            );
            let length = (cards as f32 / shelf.len() as f32).max(0.03);
            let from = scroll / (shelf.len() - cards) as f32 * (1.0 - length);
            let pointed = self.target(
                Rect {
                    min: bar.min - vec2(0.0, 8.0),
                    max: bar.max + vec2(0.0, 8.0),
                },
                Target::ScrollBar,
            );
            canvas.rect(bar).color(ui::RAISED);
            let thumb = Rect {
                min: bar.point(from, 0.0),
                max: bar.point(from + length, 1.0),
            };
            canvas
                .rect(thumb)
                .color(if pointed { ui::ACCENT } else { ui::DIM });
        }
    }

    fn draw_emptiness(&self, canvas: &mut Canvas) {
        let (heading, advice) = match self.shelf.query() {
            "" => (
                "No games yet",
                "Drop a .jam file on this window, or make a game with `jamjack new`.",
            ),
            _ => (
                "No game matches",
                "A search looks at titles, authors and ids.",
            ),
        };
        let at = self.layout.stage.point(0.5, 0.72);
        canvas
            .sprite(ui::ICON, at - vec2(0.0, 150.0))
            .size(Vec2::splat(72.0))
            .alpha(0.5);
        canvas
            .text(at - vec2(0.0, 100.0), heading)
            .style(HEADING)
            .color(ui::TEXT)
            .center();
        canvas
            .text(at - vec2(0.0, 66.0), advice)
            .style(BODY)
            .color(ui::DIM)
            .center();
    }

    fn draw_footer(&mut self, canvas: &mut Canvas) {
        let stage = self.layout.stage;
        let mut at = vec2(stage.min.x + MARGIN, stage.max.y - 21.0);
        let pause = self.prompt(["Esc", "Start"], "Pause in a game", SMALL);
        for prompt in [self.prompt(["← →", "← →"], "Choose", SMALL), pause] {
            prompt.draw(canvas, at, ui::DIM);
            at.x += prompt.width(canvas) + 20.0;
        }
        if !self.on_pad {
            let help = self.prompt(["F1", ""], "All keys", SMALL);
            let pointed = self.target(
                Rect::at(at - vec2(0.0, 10.0), vec2(help.width(canvas), 20.0)),
                Target::Help,
            );
            help.draw(canvas, at, if pointed { ui::TEXT } else { ui::DIM });
        }
        if self.shelf.chosen().is_some() {
            let count = format!("{} of {}", self.shelf.place() + 1, self.shelf.len());
            canvas
                .text(vec2(stage.max.x - MARGIN, at.y), count)
                .style(SMALL)
                .color(ui::DIM)
                .right()
                .middle();
        }
    }
}

/// A border just outside `rect`. It is four strips, as a software renderer would shade all of a stroked box.
fn frame(canvas: &mut Canvas, rect: Rect, width: f32, color: Color) {
    let outer = rect.grown(width);
    let strips = [
        (outer.min, vec2(outer.max.x, rect.min.y)),
        (vec2(outer.min.x, rect.max.y), outer.max),
        (vec2(outer.min.x, rect.min.y), rect.point(0.0, 1.0)),
        (rect.point(1.0, 0.0), vec2(outer.max.x, rect.max.y)),
    ];
    for (min, max) in strips {
        canvas.gradient(Rect { min, max }, color, color);
    }
}
