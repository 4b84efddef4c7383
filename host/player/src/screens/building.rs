//! The screen that shows a game's first build under `dev`.

use crate::tools::BuildProgress;
use crate::ui;
use crate::ui::widgets::parts::{BODY, HEADING, SMALL, meter, within};
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Rect};

const BAR: Vec2 = vec2(420.0, 8.0);
const PROMISE: &str = "A first build takes a minute or so, and later ones about a second.";

pub fn draw_first_build(
    canvas: &mut Canvas,
    title: &str,
    BuildProgress {
        built,
        total,
        doing,
    }: &BuildProgress,
) {
    let bar = Rect::centered(canvas.screen().point(0.5, 0.55), BAR);
    canvas
        .sprite(ui::ICON, bar.center() - vec2(0.0, 112.0))
        .size(Vec2::splat(72.0));
    let heading = within(canvas, &format!("Building {title}"), HEADING, 2.0 * BAR.x);
    canvas
        .text(bar.center() - vec2(0.0, 56.0), heading)
        .style(HEADING)
        .color(ui::TEXT)
        .center();
    meter(
        canvas,
        bar,
        total.map_or(0.0, |total| (*built as f32 / total as f32).min(1.0)),
        ui::ACCENT,
    );
    let below = |across: f32| bar.point(across, 1.0) + vec2(0.0, 12.0);
    let doing = within(canvas, doing, BODY, BAR.x - 90.0);
    canvas.text(below(0.0), doing).style(BODY).color(ui::DIM);
    if let Some(total) = total {
        canvas
            .text(below(1.0), format_args!("{built} of {total}"))
            .style(BODY)
            .color(ui::DIM)
            .right();
        canvas
            .text(below(0.5) + vec2(0.0, 56.0), PROMISE)
            .style(SMALL)
            .color(ui::DIM)
            .center();
    }
}
