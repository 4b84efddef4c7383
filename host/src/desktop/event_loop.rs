//! The window's loop. Each round is events, ticks, drawing and presenting, in that order.

use super::sdl::Window;
use anyhow::Result;
use jamjack_player::input::InputEvent;
use jamjack_player::pacer::Pacer;
use std::time::{Duration, Instant};

/// What a window shows.
pub trait App {
    fn handle(&mut self, event: &InputEvent, window: &mut Window);
    /// Lets `ticks` ticks of real time pass, and presents a frame if there is one to.
    fn frame(&mut self, ticks: u32, window: &mut Window) -> Result<()>;
    /// How long it can do without a frame, if nothing happens.
    fn idle_time(&self) -> Duration;
    fn has_quit(&self) -> bool;
}

/// Returns once the app has quit.
pub fn run(app: &mut dyn App, window: &mut Window) -> Result<()> {
    let mut pacer = Pacer::new(Instant::now());
    while !app.has_quit() {
        let ticks = pacer.due(Instant::now(), window.refresh());
        app.frame(ticks, window)?;
        wait(app, window, &mut pacer);
    }
    Ok(())
}

/// Handles events until the next frame is due, or until something has to be drawn sooner.
fn wait(app: &mut dyn App, window: &mut Window, pacer: &mut Pacer) {
    let idle_time = if app.has_quit() {
        Duration::ZERO
    } else {
        app.idle_time()
    };
    let mut next = rest(idle_time, window, pacer);
    let mut redraw = false;
    while !app.has_quit() {
        let left = if redraw {
            Duration::ZERO
        } else {
            pacer.until_due(Instant::now())
        };
        match next.take().or_else(|| window.wait(left)) {
            None if left.is_zero() => return,
            // SDL waits in whole milliseconds, so the rest is slept here, and then events are polled again.
            None if left < Duration::from_millis(1) => std::thread::sleep(left),
            None => {}
            Some(event) => {
                redraw |= event == InputEvent::Redraw;
                app.handle(&event, window);
            }
        }
    }
}

/// Sleeps for `idle_time`, and returns the event that cuts that short, if one does.
fn rest(idle_time: Duration, window: &mut Window, pacer: &mut Pacer) -> Option<InputEvent> {
    if idle_time.is_zero() {
        return None;
    }
    let began = Instant::now();
    let mut event = None;
    while event.is_none() && began.elapsed() < idle_time {
        event = window.rest(idle_time.saturating_sub(began.elapsed()));
    }
    pacer.skip_to(Instant::now());
    event
}
