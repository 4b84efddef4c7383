//! Draws a page.

use super::cursor::Target;
use super::parts::{BODY, HEADING, LARGE, Prompt, ROUNDING, SMALL, meter, shortened, within};
use super::{Cell, Cursor, Page, Place, Row};
use crate::ui;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect};

const MARGIN: f32 = 16.0;
const PADDING: f32 = 22.0;
const TITLE: f32 = 40.0;
const ROW: f32 = 36.0;
const GAP: f32 = 5.0;
const KEY_LINE: f32 = 26.0;
const DETAIL_LINE: f32 = 17.0;
const NOTE: f32 = 24.0;
const TALLEST_PARAGRAPH: f32 = 105.0;
const LABEL_SHARE: f32 = 0.3;
const VALUE_WIDTH: f32 = 66.0;

/// The part of a slider's cell that its knob runs along.
pub(super) fn track(cell: Rect) -> Rect {
    Rect::new(
        cell.min.x + 14.0,
        cell.center().y - 2.5,
        cell.width() - 14.0 - VALUE_WIDTH,
        5.0,
    )
}

impl<C> Page<C> {
    /// Also scrolls `cursor` into view, and tells it where everything is.
    pub fn draw(&self, canvas: &mut Canvas, cursor: &mut Cursor) {
        let screen = canvas.screen();
        let width = self.width.min(screen.width() - 2.0 * GAP);
        let inner = width - 2.0 * PADDING;
        let style = BODY.wrap(inner);
        let paragraphs: Vec<_> = (self.paragraphs.iter())
            .map(|(text, color)| {
                (
                    shortened(canvas, text, style, vec2(inner, TALLEST_PARAGRAPH)),
                    *color,
                )
            })
            .collect();
        let prose: f32 = paragraphs
            .iter()
            .map(|(text, _)| canvas.assets.measure(text, style).y + 10.0)
            .sum();
        let key_lines = self.keys.len().div_ceil(2);
        let note = if self.rows.iter().any(|row| !row.note.is_empty()) {
            NOTE
        } else {
            0.0
        };
        let fixed = 2.0 * PADDING + TITLE + prose + key_lines as f32 * KEY_LINE + note;
        let room = screen.height() - 2.0 * MARGIN - fixed;
        let rows = self.rows.len().min(((room / ROW) as usize).max(1));
        let details = self
            .details
            .len()
            .min(((room - rows as f32 * ROW - 10.0) / DETAIL_LINE) as usize);
        let lists = if details + key_lines > 0 {
            details as f32 * DETAIL_LINE + 10.0
        } else {
            0.0
        };
        let size = vec2(width, fixed + lists + rows as f32 * ROW - GAP);
        let panel = self.backing(canvas, size);

        cursor.hits.clear();
        let mut at = panel.min + PADDING;
        let title = within(canvas, &self.title, HEADING, inner - 30.0);
        canvas
            .text(at - vec2(0.0, 3.0), title)
            .style(HEADING)
            .color(self.tone);
        let cross = vec2(panel.max.x - PADDING - 6.0, at.y + 11.0);
        for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            canvas
                .line(cross - arm, cross + arm)
                .width(1.8)
                .color(ui::DIM);
        }
        cursor
            .hits
            .add(Rect::centered(cross, Vec2::splat(36.0)), Target::Cross);
        at.y += TITLE;
        for (text, color) in paragraphs {
            at.y = canvas
                .text(at, text)
                .style(style)
                .color(color)
                .bounds()
                .max
                .y
                + 10.0;
        }
        for (line, detail) in self.details.iter().take(details).enumerate() {
            let detail = within(canvas, detail, SMALL, inner);
            canvas
                .text(at + vec2(0.0, line as f32 * DETAIL_LINE), detail)
                .style(SMALL)
                .color(ui::DIM);
        }
        for (index, &(control, does)) in self.keys.iter().enumerate() {
            let column = (index / key_lines) as f32;
            let line = (index % key_lines) as f32;
            let at = at + vec2(column * inner / 2.0, (line + 0.4) * KEY_LINE);
            Prompt {
                control,
                on_pad: false,
                label: "",
                style: BODY,
            }
            .draw(canvas, at, ui::ACCENT);
            canvas
                .text(at + vec2(92.0, 0.0), does)
                .style(BODY)
                .color(ui::TEXT)
                .middle();
        }
        at.y += key_lines as f32 * KEY_LINE + lists;
        self.draw_rows(
            canvas,
            cursor,
            Rect::at(at, vec2(inner, rows as f32 * ROW - GAP)),
            rows,
        );
    }

    fn backing(&self, canvas: &mut Canvas, size: Vec2) -> Rect {
        let screen = canvas.screen();
        let y = match self.place {
            Place::Middle => screen.center().y,
            Place::Top => {
                screen.center().y - ui::layout(screen.size()).y / 2.0 + 64.0 + size.y / 2.0
            }
            Place::Bottom => screen.max.y - MARGIN - size.y / 2.0,
        };
        if self.place == Place::Middle {
            canvas.rect(screen).color(ui::BACKDROP.alpha(0.7));
        }
        let panel = Rect::centered(vec2(screen.center().x, y), size);
        canvas.rect(panel.grown(1.0)).color(ui::EDGE).rounded(15.0);
        canvas.rect(panel).color(ui::PANEL).rounded(14.0);
        panel
    }

    /// Draws `shown` rows in `area`, and the chosen one's note under them.
    fn draw_rows(&self, canvas: &mut Canvas, cursor: &mut Cursor, area: Rect, shown: usize) {
        let Some(chosen) = self.rows.get(cursor.row) else {
            return;
        };
        cursor.top = cursor
            .top
            .clamp((cursor.row + 1).saturating_sub(shown), cursor.row)
            .min(self.rows.len() - shown);
        for (line, (index, row)) in self
            .rows
            .iter()
            .enumerate()
            .skip(cursor.top)
            .take(shown)
            .enumerate()
        {
            let rect = Rect::at(
                area.min + vec2(0.0, line as f32 * ROW),
                vec2(area.width(), ROW - GAP),
            );
            draw_row(canvas, cursor, index, row, rect);
        }
        let note = within(canvas, &chosen.note, SMALL, area.width());
        let alarming = chosen
            .cells
            .iter()
            .any(|cell| matches!(cell, Cell::Button { alarming: true, .. }));
        let color = if alarming { ui::DANGER } else { ui::DIM };
        canvas
            .text(area.point(0.0, 1.0) + vec2(0.0, 13.0), note)
            .style(SMALL)
            .color(color);
        if shown < self.rows.len() {
            let bar = Rect::new(area.max.x + 9.0, area.min.y, 4.0, area.height());
            let [from, to] =
                [cursor.top, cursor.top + shown].map(|row| row as f32 / self.rows.len() as f32);
            canvas.rect(bar).color(ui::RAISED).rounded(2.0);
            canvas
                .rect(Rect {
                    min: bar.point(0.0, from),
                    max: bar.point(1.0, to),
                })
                .color(ui::DIM)
                .rounded(2.0);
            cursor.hits.add(bar.grown(8.0), Target::ScrollBar);
        }
    }
}

fn draw_row<C>(
    canvas: &mut Canvas,
    cursor: &mut Cursor,
    index: usize,
    row: &Row<C>,
    mut rect: Rect,
) {
    if !row.label.is_empty() {
        let width = rect.width() * LABEL_SHARE;
        let label = within(canvas, &row.label, BODY, width - GAP);
        let color = if index == cursor.row {
            ui::ACCENT
        } else {
            ui::TEXT
        };
        canvas
            .text(rect.point(0.0, 0.5), label)
            .style(BODY)
            .color(color)
            .middle();
        rect.min.x += width;
    }
    let unit = (rect.width() + GAP) / row.cells.iter().map(Cell::weight).sum::<f32>();
    let style = if row.label.is_empty() { LARGE } else { BODY };
    for (column, cell) in row.cells.iter().enumerate() {
        let place = Rect::at(rect.min, vec2(unit * cell.weight() - GAP, rect.height()));
        rect.min.x = place.max.x + GAP;
        cursor
            .hits
            .add(place.grown(GAP / 2.0), Target::Cell(index, column));
        let chosen = cursor.place() == (index, column);
        let button = |canvas: &mut Canvas, text: &str, color: Color, resting_ink: Color| {
            let label = &within(canvas, text, style, place.width() - 10.0);
            let (fill, ink) = if chosen {
                (color, ui::BACKDROP)
            } else {
                (ui::RAISED, resting_ink)
            };
            Prompt {
                control: "",
                on_pad: false,
                label,
                style,
            }
            .button(canvas, place, fill, ink);
            ink
        };
        match cell {
            Cell::Button {
                text,
                alarming: true,
                ..
            } => _ = button(canvas, text, ui::DANGER, ui::DANGER),
            Cell::Button { text, .. } => _ = button(canvas, text, ui::ACCENT, ui::TEXT),
            Cell::Switch(text, _) => {
                let ink = button(canvas, text, ui::ACCENT, ui::TEXT).alpha(0.6);
                for (side, arrow) in [(0.05, "‹"), (0.95, "›")] {
                    canvas
                        .text(place.point(side, 0.46), arrow)
                        .style(HEADING)
                        .color(ink)
                        .center()
                        .middle();
                }
            }
            Cell::Slider(slider) => {
                let track = track(place);
                let color = if chosen { ui::ACCENT } else { ui::DIM };
                canvas.rect(place).color(ui::RAISED).rounded(ROUNDING);
                if chosen {
                    canvas
                        .rect(place)
                        .color(ui::ACCENT)
                        .rounded(ROUNDING)
                        .stroke(1.5);
                }
                meter(canvas, track, slider.share(), color);
                canvas
                    .circle(track.point(slider.share(), 0.5), 7.0)
                    .color(ui::TEXT);
                let end = place.point(1.0, 0.5) - vec2(10.0, 0.0);
                canvas
                    .text(end, &slider.text)
                    .style(BODY)
                    .color(ui::TEXT)
                    .right()
                    .middle();
            }
        }
    }
}
