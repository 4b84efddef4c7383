//! The runner process: loads one game, and does what the host asks.

use super::protocol::{Failure, Form, Load, Report};
use super::{crash, native, portable, services};
use crate::DrawMemory;
use crate::os::{self, ReceivedLibrary, allocator, process, traps};
use anyhow::{Context, Result};
use jamjack_player::runtime::{Call, Done};

/// Room for the copies of a snapshot, each of which would else fault in fresh pages.
const KEPT_BYTES: i32 = 16 << 20;

/// Runs until the host hangs up.
pub fn serve() -> Result<()> {
    let socket = os::join_host()?;
    allocator::keep(KEPT_BYTES);
    let mut handles = os::receive_handles(&socket)?;
    let mut memory = DrawMemory::open(handles.pop().context("the host sent no memory")?)?;
    let Load {
        form,
        setup,
        confinement,
        debuggable,
    }: Load = services::connect(socket).receive()?;
    if debuggable {
        process::allow_debugger();
    }
    crash::prepare();
    match form {
        Form::Library(place) => {
            let mut library =
                ReceivedLibrary::new(handles, place).context("the host sent no library")?;
            let plugin = native::load(&mut library, &setup, confinement);
            answer(plugin, |plugin, call| {
                native::perform(plugin, call, &memory)
            })
        }
        Form::Compiled(code) => {
            let game = portable::load(&code, &setup, confinement);
            drop(code);
            answer(game, |game, call| {
                portable::perform(game, call, &mut memory)
            })
        }
    }
}

/// Says whether the game has loaded, and then answers each call.
fn answer<G>(
    loaded: Result<G, Failure>,
    mut perform: impl FnMut(&mut G, Call) -> Result<Done, Failure>,
) -> ! {
    let host = services::host();
    match loaded {
        Ok(mut game) => {
            host.send(&Report::Done(Done::default()));
            while let Ok(call) = host.receive() {
                host.send(&perform(&mut game, call).map_or_else(Report::Failed, Report::Done));
            }
        }
        Err(failure) => host.send(&Report::Failed(failure)),
    }
    traps::leave()
}
