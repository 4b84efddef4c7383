//! Runs a game's library, inside a runner.

use super::plugin::Plugin;
use super::protocol::Failure;
use super::{crash, services};
use crate::DrawMemory;
use crate::os::{ReceivedLibrary, Role, sandbox};
use abi_stable::std_types::{RSlice, RStr};
use jamjack_abi::tables::{self, status};
use jamjack_player::runtime::{Call, Confinement, Done, Fault, MAX_STATE, Setup};
use std::time::Instant;

pub fn load(
    library: &mut ReceivedLibrary,
    setup: &Setup,
    confinement: Confinement,
) -> Result<Plugin, Failure> {
    let locate = library.locator();
    crash::locate_with(move |address| {
        let mut frames = locate(address);
        // The rest is the C runtime's.
        frames.retain(|frame| {
            frame.function.contains("::")
                || frame
                    .file
                    .as_ref()
                    .is_some_and(|file| file.ends_with(".rs"))
        });
        frames
    });
    let path = library.path();
    let confined = match confinement {
        Confinement::Off => Ok(()),
        _ => sandbox::enter(Role::Library(&path)),
    };
    if let (Err(error), Confinement::Required) = (confined, confinement) {
        return Err(Failure::Unconfined(format!("{error:#}")));
    }
    let actions: Vec<RStr> = setup
        .actions
        .iter()
        .map(|name| name.as_str().into())
        .collect();
    let setup = tables::Setup {
        size: setup.size,
        pixel_art: setup.pixel_art,
        actions: RSlice::from_slice(&actions),
    };
    crash::entering("loading");
    let plugin =
        Plugin::load(&path, services::host().as_abi(), &setup).map_err(Failure::Unloadable)?;
    library.reveal_symbols();
    Ok(plugin)
}

pub fn perform(plugin: &mut Plugin, request: Call, memory: &DrawMemory) -> Result<Done, Failure> {
    let host = services::host();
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
    done.commands = host.take_commands();
    Ok(done)
}
