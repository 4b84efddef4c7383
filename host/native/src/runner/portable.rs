//! Runs a game's compiled `game.wasm`, inside a runner.

use super::protocol::{Failure, Report};
use super::{crash, services};
use crate::DrawMemory;
use crate::os::{Role, sandbox};
use crate::wasm::instance::{GameModule, Loaded, Reporting};
use jamjack_assets::Pixels;
use jamjack_player::runtime::wasm::{AssetSource, Imports, WasmInstance};
use jamjack_player::runtime::{Call, Confinement, Done, Fault, Setup};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

/// Starts the reason why compiled code does not load, which compiling it again mends.
pub const OUTDATED: &str = "its compiled code is not for this processor or this host";

pub type Game = WasmInstance<GameModule<HostAssets>, HostAssets>;

/// Asks the host.
pub struct HostAssets;

impl AssetSource for HostAssets {
    fn get(&self, kind: u32, name: &str, older: u32) -> Option<(u32, Arc<[u8]>)> {
        let (image, description) = services::host().ask(&Report::Asset {
            kind,
            name: name.into(),
            older,
        })?;
        Some((image, description.into_vec().into()))
    }

    fn upload(&self, name: &str, Pixels { size, rgba }: Pixels) -> Option<u32> {
        let (image, _) = services::host().ask(&Report::Upload {
            name: name.into(),
            size,
            rgba: rgba.into(),
        })?;
        Some(image)
    }
}

pub fn load(compiled: &[u8], setup: &Setup, confinement: Confinement) -> Result<Game, Failure> {
    let code = Loaded::new(compiled)
        .map_err(|cause| Failure::Unloadable(format!("{OUTDATED} ({cause})")))?;
    let located = code.clone();
    crash::locate_with(move |address| Vec::from_iter(located.frame_at(address)));
    // wasmtime is the sandbox. What the system adds is a second wall, and may be missing.
    if confinement != Confinement::Off {
        _ = sandbox::enter(Role::Wasm);
    }
    let imports = Rc::new(Imports::new(HostAssets));
    let reporting = Reporting {
        entering: crash::entering,
        own_functions: |frames| crash::own(frames).map(|frame| frame.function).collect(),
    };
    crash::entering("loading");
    let module = GameModule::new(&code, imports.clone(), reporting).map_err(Failure::Unloadable)?;
    WasmInstance::create(module, imports, setup).map_err(Failure::Fault)
}

pub fn perform(game: &mut Game, request: Call, memory: &mut DrawMemory) -> Result<Done, Failure> {
    let mut done = game.perform(&request, HostAssets).map_err(Failure::Fault)?;
    if let Call::Step { draw: Some(_), .. } = request {
        let began = Instant::now();
        let list = game
            .draw_list()
            .map_err(|how| Failure::Fault(Fault::misbehaved(how)))?;
        memory.copy_from(&list, &game.module().bytes());
        done.draw_micros += began.elapsed().as_micros() as u32;
    }
    Ok(done)
}
