//! A game that is running for the window: its session on one side and its picture on the other.

use crate::capture::Reel;
use crate::catalog::GameFiles;
use crate::gl::{Renderer, Scene};
use crate::runner::protocol::View;
use crate::session::{Event, News, Options, Order, Reply, Session, SessionThread, Status, Waker};
use anyhow::Result;
use jamjack_abi::input::InputFrame;
use jamjack_api::glam::UVec2;
use std::time::{Duration, Instant};

const CARRY_OVER_PATIENCE: Duration = Duration::from_secs(1);

pub struct Running {
    pub game: GameFiles,
    pub scene: Scene,
    /// As of the last reply. `None` until the game has loaded.
    pub status: Option<Status>,
    /// Keeps the last frames for a GIF, if there is one.
    pub(super) reel: Option<Reel>,
    thread: SessionThread,
    /// When the frame that is outstanding was asked for.
    asked: Option<Instant>,
    orders: Vec<Order>,
}

impl Running {
    /// Starts loading the game. See [`SessionThread::open`] for `waker`.
    pub fn open(
        game: GameFiles,
        options: Options,
        renderer: &Renderer,
        waker: Option<Waker>,
    ) -> Result<Self> {
        let thread = SessionThread::open(game.clone(), options, waker)?;
        let scene = Scene::new(
            renderer,
            UVec2::from(game.manifest.size).as_vec2(),
            game.manifest.pixel_art,
        )?;
        Ok(Self {
            game,
            scene,
            status: None,
            reel: None,
            thread,
            asked: None,
            orders: Vec::new(),
        })
    }

    /// Goes on under an edited manifest, with the state kept. Returns the old session's last events.
    pub fn redeclare(
        &mut self,
        game: GameFiles,
        renderer: &Renderer,
        waker: Waker,
    ) -> Result<Vec<(u64, Event)>> {
        let (options, events) = self.close(CARRY_OVER_PATIENCE, Session::carry_over);
        let options = options.unwrap_or_else(|| Options {
            developer: true,
            ..Options::new(&game, None)
        });
        *self = Self::open(game, options, renderer, Some(waker))?;
        self.reel = Some(Reel::default());
        Ok(events)
    }

    /// How long the game has been working on the present frame, if it is.
    pub fn busy_for(&self) -> Option<Duration> {
        self.asked.map(|asked| asked.elapsed())
    }

    /// Has something done to the session before its next frame.
    pub fn order(&mut self, order: impl FnOnce(&mut Session) + Send + 'static) {
        self.orders.push(Box::new(|session, _| order(session)));
    }

    /// Has a tick run for each input before the next frame.
    pub fn step(&mut self, inputs: Vec<InputFrame>) {
        self.orders.push(Box::new(move |session, view| {
            for (left, input) in (0..inputs.len()).rev().zip(&inputs) {
                session.step(input, (left == 0).then_some(view));
            }
        }));
    }

    /// Asks for a frame, unless one is outstanding, and waits up to `patience` for it. The frame and the
    /// pictures go into the scene, and the rest of the news is returned.
    pub fn advance(&mut self, view: View, patience: Duration) -> Option<News> {
        if self.asked.is_none() {
            self.thread.ask(std::mem::take(&mut self.orders), view);
            self.asked = Some(Instant::now());
        }
        let Reply { mut news, status } = self.thread.reply(patience)?;
        for (number, pixels) in std::mem::take(&mut news.pictures) {
            if let Err(error) = self.scene.put_image(number, pixels) {
                news.events
                    .push((status.tick, Event::Problem(error.to_string())));
            }
        }
        if std::mem::take(&mut self.scene.was_cut_short) {
            let message = "a frame took so long to draw that part of it was left out; draw fewer or smaller things";
            news.events
                .push((status.tick, Event::Problem(message.into())));
        }
        let lost = self.scene.take_lost_frame();
        if let Some(frame) = news.frame.take().or(lost) {
            let records = self.thread.memory.records(&frame);
            self.reel
                .iter_mut()
                .for_each(|reel| reel.offer(status.tick, &frame, records));
            if let Err(error) = self.scene.load(frame, records) {
                news.events
                    .push((status.tick, Event::Problem(error.to_string())));
            }
        }
        (self.status, self.asked) = (Some(status), None);
        Some(news)
    }

    /// Ends the game without waiting for it.
    pub fn abandon(self) {
        let thread = self.thread;
        std::thread::spawn(move || drop(thread));
    }

    /// Ends the game, after `last` if it answers within `patience`. Also returns its remaining events.
    pub fn close<T: Send + 'static>(
        &mut self,
        patience: Duration,
        last: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> (Option<T>, Vec<(u64, Event)>) {
        let (result, replies) = self.thread.close(patience, last);
        (
            result,
            replies
                .into_iter()
                .flat_map(|reply| reply.news.events)
                .collect(),
        )
    }
}
