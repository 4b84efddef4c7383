//! The screen that shows a game's first build under `dev`.
//!
//! The game waits for it even if there is an older library, whose `new` is not the one in the source.

use super::widgets::parts::{BODY, HEADING, SMALL, meter, within};
use super::{Console, Exit, Launch, Screen, TITLE, ui};
use crate::dev::Progress;
use anyhow::Result;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Rect};
use std::time::Duration;

const BAR: Vec2 = vec2(420.0, 8.0);
const PROMISE: &str = "A first build takes a minute or so, and later ones about a second.";

/// Holds the game until its turn comes.
pub(super) struct Building(Option<Box<Launch>>);

impl Building {
    pub fn open(launch: Box<Launch>, console: &mut Console) -> Self {
        console.window.set_title(&format!(
            "{} (building) - {TITLE}",
            launch.game.manifest.title
        ));
        launch
            .builder
            .iter()
            .for_each(|builder| builder.wake_with(console.window.waker()));
        Self(Some(launch))
    }
}

impl Screen for Building {
    fn frame(&mut self, _: u32, console: &mut Console) -> Result<Option<Exit>> {
        let launch = self.0.as_ref();
        let progress = launch.and_then(|launch| launch.builder.as_ref()?.first_build());
        let Some((launch, progress)) = launch.zip(progress) else {
            return Ok(self.0.take().map(Exit::Play));
        };
        let (renderer, output) = (console.window.renderer(), console.window.output());
        if !console.minimised {
            renderer.clear(output, output.area(), ui::BACKDROP.to_bytes());
            console.ui.draw(renderer, output, |canvas| {
                draw(canvas, &launch.game.manifest.title, &progress)
            })?;
        }
        console
            .present(&launch.game.manifest.id, output.area(), None)
            .map(|()| None)
    }

    /// The builder wakes the window, and needs the processor more than an animation does.
    fn patience(&self, _: &Console) -> Duration {
        Duration::MAX
    }
}

fn draw(
    canvas: &mut Canvas,
    title: &str,
    Progress {
        built,
        total,
        doing,
    }: &Progress,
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
