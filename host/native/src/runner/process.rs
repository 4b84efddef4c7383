//! The runner process: confines itself, loads one game, and does what the host asks.

use super::plugin::Plugin;
use super::protocol::Load;
use super::protocol::{Failure, Report};
use super::{crash, services};
use crate::DrawMemory;
use crate::os::{self, Handle, ReceivedLibrary, allocator, sandbox, traps};
use abi_stable::std_types::{RSlice, RStr};
use anyhow::{Context, Result};
use jamjack_abi::tables::{Setup, status};
use jamjack_player::runtime::{Call, Fault};
use jamjack_player::runtime::{Confinement, Done, MAX_STATE};
use std::time::Instant;

/// Room for the copies of a snapshot, each of which would else fault in fresh pages.
const KEPT_BYTES: i32 = 16 << 20;

/// Runs until the host hangs up.
pub fn serve() -> Result<()> {
    let socket = os::join_host()?;
    allocator::keep(KEPT_BYTES);
    let handles = os::receive_handles(&socket)?;
    let [copy, original, memory]: [Handle; 3] = handles
        .try_into()
        .ok()
        .context("the host sent no library")?;
    let mut library = ReceivedLibrary { copy, original };
    let memory = DrawMemory::open(memory)?;
    let host = services::connect(socket);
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
    request: Load,
    library: &ReceivedLibrary,
    host: &'static services::ToHost,
) -> Result<Result<Plugin, Failure>> {
    let Load {
        size,
        pixel_art,
        actions,
        confinement,
        debuggable,
    } = request;
    if debuggable {
        traps::allow_debugger();
    }
    crash::prepare(library);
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
    crash::entering("loading");
    Ok(Plugin::load(&library.path(), host.as_abi(), &setup).map_err(Failure::Unloadable))
}

fn perform(
    plugin: &mut Plugin,
    request: Call,
    memory: &DrawMemory,
    host: &services::ToHost,
) -> Result<Done, Failure> {
    let mut done = Done::default();
    match request {
        Call::Start { seed, saves } => {
            crash::entering("new");
            plugin.start(seed, &saves)?;
        }
        Call::Restore(snapshot) => {
            crash::entering("a restore");
            done.bytes.extend(plugin.restore(&snapshot)?);
        }
        Call::Snapshot(form) => {
            crash::entering("a snapshot");
            let state = plugin.snapshot(form)?;
            if state.len() > MAX_STATE {
                let cause = Fault::oversized_state(state.len());
                return Err(Failure::Status(status::BAD_STATE, cause));
            }
            done.bytes.extend(state);
        }
        Call::ReplaceSaves(saves) => _ = plugin.replace_saves(&saves)?,
        Call::ForgetAssets => plugin.forget_assets(),
        Call::Step { inputs, draw } => {
            let mut clock = Instant::now();
            let mut lap = || {
                std::mem::replace(&mut clock, Instant::now())
                    .elapsed()
                    .as_micros() as u32
            };
            crash::entering("update");
            for input in &inputs {
                host.take_commands();
                plugin.update(input)?;
            }
            done.update_micros = lap();
            if let Some(view) = draw {
                crash::entering("draw");
                plugin.draw(&view, &memory.target())?;
                done.draw_micros = lap();
            }
        }
    }
    Ok(done)
}
