//! A game in a process of its own, as the host sees it.
//!
//! `process`, `native`, `plugin`, `portable`, `services` and `crash` run inside that process; the rest
//! runs in the host.

mod crash;
mod faults;
mod fingerprint;
mod launcher;
mod library;
mod native;
mod plugin;
mod portable;
mod process;
pub mod protocol;
mod services;
mod stamp;

pub use launcher::{Launcher, NativeCode};
pub use library::Library;
pub use process::serve;

use crate::DrawMemory;
use crate::supervisor::{NoReply, Supervised, Watchdog};
use jamjack_abi::draw::Record;
use jamjack_api::glam::Vec2;
use jamjack_assets::Pixels;
use jamjack_player::assets::GameAssets;
use jamjack_player::runtime::{CALL_LIMIT, MAX_FETCHES};
use jamjack_player::runtime::{Call, CrashReport, Done, Fault, Instance};
use jamjack_render::Frame;
use protocol::AssetReply;
use protocol::Report;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The time that a game which has hung gets to say where.
const CRASH_REPORT_LIMIT: Duration = Duration::from_secs(1);

/// The time that the host spends loading them.
const LOADING_LIMIT: Duration = Duration::from_secs(60);

/// A runner. After any call fails, drop it.
struct Runner {
    process: Supervised,
    memory: Arc<DrawMemory>,
}

impl Instance for Runner {
    fn call(&mut self, call: &Call, assets: &GameAssets) -> Result<Done, Fault> {
        self.ask(call, assets)
    }

    fn frame(&mut self, screen: Vec2, resolution: f32) -> Result<Frame, String> {
        self.memory.read(screen, resolution)
    }

    fn record(&self, frame: &Frame, index: usize) -> Record {
        self.memory.records(frame)[index]
    }

    fn take_output(&mut self) -> String {
        self.process.take_output()
    }

    fn id(&self) -> Option<u32> {
        Some(self.process.worker.id())
    }
}

impl Runner {
    /// Sends a message, and supplies the assets that the game asks for until it answers.
    fn ask(&mut self, message: &impl serde::Serialize, assets: &GameAssets) -> Result<Done, Fault> {
        self.process.send(message);
        let mut watchdog = Watchdog::new(CALL_LIMIT);
        let mut crash = None;
        let mut loading = Duration::ZERO;
        for _ in 0..MAX_FETCHES {
            let report = self.process.receive(&mut watchdog);
            let began = Instant::now();
            let reply: AssetReply = match report {
                Ok(Report::Done(done)) => return Ok(done),
                Ok(Report::Failed(failure)) => {
                    return Err(faults::from_failure(failure, crash.unwrap_or_default()));
                }
                Err(no_reply) => return Err(self.explain(no_reply, crash)),
                Ok(Report::CrashReport(said)) => {
                    // A panic that aborts speaks twice, and the first time says more.
                    crash.get_or_insert(said);
                    continue;
                }
                Ok(Report::Asset { kind, name, older }) => assets
                    .get(kind, &name, older)
                    .map(|(image, bytes)| (image, bytes.to_vec().into())),
                Ok(Report::Upload { name, size, rgba }) => assets
                    .upload(
                        &name,
                        Pixels {
                            size,
                            rgba: rgba.into_vec(),
                        },
                    )
                    .map(|image| (image, Default::default())),
            };
            // Capped, so that time which the whole machine spent suspended does not count.
            loading += began.elapsed().min(LOADING_LIMIT / 3);
            if loading > LOADING_LIMIT {
                let seconds = LOADING_LIMIT.as_secs();
                return Err(Fault::misbehaved(format!(
                    "one tick's assets took over {seconds} seconds to load"
                )));
            }
            self.process.send(&reply);
        }
        Err(Fault::too_many_fetches())
    }

    fn explain(&mut self, no_reply: NoReply, mut crash: Option<CrashReport>) -> Fault {
        if matches!(no_reply, NoReply::Hung) && crash.is_none() {
            self.process.worker.interrupt();
            if let Ok(Report::CrashReport(said)) =
                self.process.receive(&mut Watchdog::new(CRASH_REPORT_LIMIT))
            {
                crash = Some(said);
            }
        }
        // What Rust prints before it aborts for lack of memory.
        let out_of_memory = self.process.has_printed("memory allocation of ");
        faults::from_no_reply(no_reply, out_of_memory, crash.unwrap_or_default())
    }
}
