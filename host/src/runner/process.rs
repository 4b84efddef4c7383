//! The runner process: confines itself, loads one game, and does what the host asks.

use super::plugin::Plugin;
use super::protocol::{Confinement, Done, Failure, MAX_STATE, Report, Request};
use super::{last_words, services};
use crate::frame::DrawMemory;
use crate::linux::{self, Handle, ReceivedLibrary, allocator, sandbox, traps};
use abi_stable::std_types::{RSlice, RStr};
use anyhow::{Context, Result, bail};
use jamjack_abi::tables::{Setup, status};
use std::time::Instant;

/// Room for the copies of a snapshot, each of which would else fault in fresh pages.
const KEPT_BYTES: i32 = 16 << 20;

/// Runs until the host hangs up.
pub fn serve() -> Result<()> {
    let line = linux::join_host()?;
    allocator::keep(KEPT_BYTES);
    let handles = linux::receive_handles(&line)?;
    let [copy, original, memory]: [Handle; 3] = handles
        .try_into()
        .ok()
        .context("the host sent no library")?;
    let (mut library, memory) = (
        ReceivedLibrary { copy, original },
        DrawMemory::open(memory)?,
    );
    let host = services::connect(line);
    let mut plugin = match load(host.receive()?, &library, host)? {
        Ok(plugin) => plugin,
        Err(failure) => {
            host.send(&Report::Failed(failure));
            traps::leave();
        }
    };
    library.reveal_symbols();
    host.send(&Report::Done(Done::default()));
    while let Ok(request) = host.receive() {
        host.send(&match perform(&mut plugin, request, &memory, host) {
            Ok(done) => Report::Done(Done {
                commands: host.take_commands(),
                ..done
            }),
            Err(failure) => Report::Failed(failure),
        });
    }
    traps::leave()
}

fn load(
    request: Request,
    library: &ReceivedLibrary,
    host: &'static services::ToHost,
) -> Result<Result<Plugin, Failure>> {
    let Request::Load {
        size,
        pixel_art,
        actions,
        confinement,
        debuggable,
    } = request
    else {
        bail!("the host did not begin with a load");
    };
    if debuggable {
        traps::allow_debugger();
    }
    last_words::prepare(library);
    let confined = match confinement {
        Confinement::Off => Ok(()),
        _ => sandbox::enter_to_play(library.path().as_ref()),
    };
    if let (Err(error), Confinement::Required) = (confined, confinement) {
        return Ok(Err(Failure::Unconfined(format!("{error:#}"))));
    }
    let actions: Vec<RStr> = actions.iter().map(|name| name.as_str().into()).collect();
    let setup = Setup {
        size,
        pixel_art,
        actions: RSlice::from_slice(&actions),
    };
    last_words::entering("loading");
    Ok(Plugin::load(&library.path(), host.as_abi(), &setup).map_err(Failure::Unloadable))
}

fn perform(
    plugin: &mut Plugin,
    request: Request,
    memory: &DrawMemory,
    host: &services::ToHost,
) -> Result<Done, Failure> {
    let mut done = Done::default();
    match request {
        Request::Load { .. } => {
            return Err(Failure::Unloadable("a runner loads one game only".into()));
        }
        Request::Start { seed, saves } => {
            last_words::entering("new");
            plugin.start(seed, &saves)?;
        }
        Request::Restore(snapshot) => {
            last_words::entering("a restore");
            done.bytes.extend(plugin.restore(&snapshot)?);
        }
        Request::Snapshot(form) => {
            last_words::entering("a snapshot");
            let state = plugin.snapshot(form)?;
            if state.len() > MAX_STATE {
                let (size, limit) = (state.len() >> 20, MAX_STATE >> 20);
                let cause = format!(
                    "it takes {size} MB, and the limit is {limit} MB. Look for a list that only grows."
                );
                return Err(Failure::Status(status::BAD_STATE, cause));
            }
            done.bytes.extend(state);
        }
        Request::ReplaceSaves(saves) => _ = plugin.replace_saves(&saves)?,
        Request::ForgetAssets => plugin.forget_assets(),
        Request::Step { inputs, draw } => {
            let mut clock = Instant::now();
            let mut lap = || {
                std::mem::replace(&mut clock, Instant::now())
                    .elapsed()
                    .as_micros() as u32
            };
            last_words::entering("update");
            for input in &inputs {
                host.take_commands();
                plugin.update(input)?;
            }
            done.update_micros = lap();
            if let Some(view) = draw {
                last_words::entering("draw");
                plugin.draw(&view, &memory.target())?;
                done.draw_micros = lap();
            }
        }
    }
    Ok(done)
}
