//! What the host shows over a game that is being played: the pause button, and the meters before play.

use crate::ui;
use crate::ui::widgets::Intent;
use crate::ui::widgets::parts::{HEADING, meter};
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Rect};
use std::time::Duration;
use web_time::Instant;

/// The button shows while the pointer is on it, and for a while after it has moved this near.
const REACH: f32 = 130.0;
const LINGERS: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct PauseButton {
    /// Where the pointer last moved to, and when.
    pointer: Option<(Vec2, Instant)>,
}

impl PauseButton {
    /// Where it is in a layout of this size, if it shows.
    fn place(&self, size: Vec2, now: Instant) -> Option<Rect> {
        let button = Rect::centered(vec2(size.x - 30.0, 30.0), Vec2::splat(36.0));
        let (at, moved) = self.pointer?;
        let near = at.distance(button.center()) < REACH && now < moved + LINGERS;
        (near || button.contains(at)).then_some(button)
    }

    /// Follows the pointer, and returns whether this is a click on the button.
    pub fn is_clicked(&mut self, intent: Option<Intent>, size: Vec2, now: Instant) -> bool {
        match intent {
            Some(Intent::Point(at)) => self.pointer = Some((at, now)),
            Some(Intent::Drag(at)) => self
                .pointer
                .iter_mut()
                .for_each(|(pointer, _)| *pointer = at),
            Some(Intent::Click(at)) => {
                return self
                    .place(size, now)
                    .is_some_and(|button| button.contains(at));
            }
            _ => {}
        }
        false
    }

    pub fn draw(&self, canvas: &mut Canvas, now: Instant) {
        let Some(button) = self.place(canvas.screen().size(), now) else {
            return;
        };
        canvas
            .circle(button.center(), button.width() / 2.0)
            .color(ui::PANEL.alpha(0.85));
        for side in [-4.5, 4.5] {
            let bar = Rect::centered(button.center() + vec2(side, 0.0), vec2(4.5, 15.0));
            canvas.rect(bar).color(ui::TEXT).rounded(1.5);
        }
    }
}

/// `left` is the share of it that is still to come.
pub fn draw_countdown(canvas: &mut Canvas, left: f32) {
    let card = Rect::centered(canvas.screen().point(0.5, 0.14), vec2(170.0, 58.0));
    draw_meter(canvas, card, "Get ready", left);
}

pub fn draw_compiling(canvas: &mut Canvas, done: f32) {
    let card = Rect::centered(canvas.screen().center(), vec2(320.0, 72.0));
    draw_meter(canvas, card, "Preparing for first play", done);
}

fn draw_meter(canvas: &mut Canvas, card: Rect, label: &str, share: f32) {
    canvas.rect(card).color(ui::PANEL.alpha(0.9)).rounded(12.0);
    canvas
        .text(card.point(0.5, 0.4), label)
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
        share,
        ui::ACCENT,
    );
}
