//! Carries out the player's effects.

use super::js::shell;
use super::{Page, pending};
use crate::protocol::{GifAnswer, ToWorker, decode, encode};
use anyhow::anyhow;
use jamjack_assets::Pixels;
use jamjack_player::input::touch;
use jamjack_player::progress::EXPORT_EXTENSION;
use jamjack_player::shell::Effect;
use jamjack_player::task::{Task, take_finished};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

impl Page {
    pub(super) fn carry_out_effects(&mut self) {
        pending::poll();
        for outcome in take_finished(&mut self.gifs) {
            self.player.report(outcome);
            self.is_stale = true;
        }
        self.set_up_window();
        for effect in self.player.take_effects() {
            match effect {
                Effect::Print(text) => shell().print(&text),
                Effect::Log(event) => shell().log(&event.to_string()),
                Effect::Rumble {
                    pad,
                    strength,
                    seconds,
                } => shell().rumble(pad, strength, seconds),
                Effect::Screenshot {
                    name,
                    pixels:
                        Pixels {
                            size: [width, _],
                            rgba,
                        },
                } => {
                    shell().save_picture(&format!("{name}.png"), width, &rgba);
                    self.player
                        .tell("The screenshot is among your downloads".into());
                }
                Effect::Gif {
                    name,
                    size,
                    pictures,
                } => self.gifs.push(save_gif(name, size, pictures)),
                Effect::Export { name, bytes } => {
                    shell().save_file(&format!("{name}.{EXPORT_EXTENSION}"), &bytes);
                    self.player
                        .tell("Your progress is among your downloads".into());
                }
                Effect::AskForImport => shell().ask_for_file(EXPORT_EXTENSION),
                // A page keeps no slot for a pad, records no replay and installs nothing.
                Effect::FreePadSlots | Effect::Recorded { .. } | Effect::Replace(_) => {}
            }
        }
    }

    fn set_up_window(&mut self) {
        let playing = self.player.playing();
        if playing.map(Arc::as_ptr) != self.touch_game.as_ref().map(Arc::as_ptr) {
            self.touch_game = playing.cloned();
            shell().set_touch_buttons(
                playing.and_then(|game| serde_json::to_string(&touch::buttons(game)).ok()),
            );
        }
        let wanted = self.player.window();
        if self.shown.as_ref() != Some(&wanted) {
            shell().show(
                &wanted.title,
                wanted.fullscreen,
                wanted.shows_pointer,
                wanted.keeps_awake,
            );
            self.shown = Some(wanted);
        }
    }
}

/// Has a worker encode the pictures. It ends with what to tell the player.
fn save_gif(
    name: String,
    size: [u32; 2],
    pictures: Receiver<(Pixels, u64)>,
) -> Task<anyhow::Result<String>> {
    let (task, done, _) = Task::pending();
    let worker = shell().connect(None, false);
    let mut pictures = Some(pictures);
    pending::until_done(move || {
        while let Some(next) = pictures.as_ref().map(Receiver::try_recv) {
            let message = match next {
                Ok((pixels, ticks)) => ToWorker::GifPicture(pixels, ticks),
                Err(TryRecvError::Empty) => return false,
                Err(TryRecvError::Disconnected) => {
                    pictures = None;
                    ToWorker::EncodeGif(size)
                }
            };
            worker.send(&encode(&message), false);
        }
        let answer = worker.take().map(|answer| decode::<GifAnswer>(&answer));
        let Some(gif) = answer.or_else(|| worker.failure().map(Err)) else {
            return false;
        };
        worker.close();
        gif.iter()
            .for_each(|gif| shell().save_file(&format!("{name}.gif"), gif));
        _ = done.send(
            gif.map(|_| "The GIF is among your downloads".into())
                .map_err(|cause| anyhow!("No GIF was saved: {cause}")),
        );
        true
    });
    task
}
