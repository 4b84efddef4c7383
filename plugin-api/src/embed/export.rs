//! The glue behind `export_game!` for a native library: a [`Machine`] as the ABI's `"game.1"` table.

use super::{Failure, Fetched, Machine, Services, Setup, Surface, View};
use crate::Game;
pub use abi_stable::library::LibHeader;
use abi_stable::library::{CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::std_types::{ROption, RSlice, RStr};
use jamjack_abi::draw::{self, DrawTarget};
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::{
    self, Context, GameTable, Host, HostTable, Lent, Outcome, RawCommand, Save, status,
};
use jamjack_abi::{Plugin, PluginRef, RawTable, Table};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::rc::Rc;

/// The static that the host looks for. `abi_stable`'s own attribute would make games depend on it.
pub const fn header<G: Game>() -> LibHeader {
    // SAFETY: `root` returns a `PluginRef`, the type that the header declares.
    unsafe { LibHeader::from_constructor::<PluginRef>(root::<G>, CheckTypeLayout::Yes) }
}

extern "C" fn root<G: Game>() -> RootModuleResult {
    abi_stable::library::__call_root_module_loader(|| -> PluginRef {
        Plugin { query: query::<G> }.leak_into_prefix()
    })
}

extern "C" fn query<G: Game>(name: RStr<'_>) -> ROption<RawTable> {
    RawTable::offer(Exported::<G>::TABLE, name).into()
}

struct Exported<G>(PhantomData<G>);

impl<G: Game> Exported<G> {
    const TABLE: &'static GameTable = &GameTable {
        create: create::<G>,
        start,
        restore,
        update,
        draw,
        snapshot,
        replace_saves,
        forget_assets,
    };
}

/// What a game's [`Context`] points to.
struct Instance {
    machine: Box<Machine>,
    lent: Vec<u8>,
}

struct Runner {
    context: Context,
    table: &'static HostTable,
    query: extern "C" fn(RStr<'_>) -> ROption<RawTable>,
}

// SAFETY, for each call: `context` came from the host with this table, and the SDK calls only from
// inside a call from the host. `Rc` keeps those calls on that thread.
impl Services for Runner {
    fn has(&self, extension: &str) -> bool {
        (self.query)(extension.into()).is_some()
    }

    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched> {
        let asset =
            unsafe { (self.table.asset)(self.context, kind, name.into(), older) }.into_option()?;
        // SAFETY: copied before the next call.
        Some(Fetched {
            image: asset.image,
            description: unsafe { asset.description.get() }.to_vec(),
        })
    }

    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32 {
        unsafe { (self.table.upload)(self.context, name.into(), size[0], size[1], rgba.into()) }
    }

    fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        let command = RawCommand {
            kind,
            name: name.into(),
            values,
            bytes: bytes.into(),
        };
        unsafe { (self.table.command)(self.context, &command) }
    }
}

extern "C" fn create<G: Game>(host: Host, setup: &tables::Setup<'_>) -> Context {
    connect(host, setup, |services, setup| {
        Box::new(Machine::<Option<G>>::new(services, setup))
    })
}

fn connect(
    host: Host,
    setup: &tables::Setup,
    build: fn(Rc<dyn Services>, Setup) -> Box<Machine>,
) -> Context {
    let offered = (host.query)(HostTable::NAME.into()).into_option();
    let Some(Ok(table)) = offered.map(RawTable::check::<HostTable>) else {
        return std::ptr::null_mut();
    };
    std::panic::set_hook(Box::new(|panic| {
        let (file, line) = panic
            .location()
            .map_or(("", 0), |place| (place.file(), place.line()));
        (table.panicked)(
            panic.payload_as_str().unwrap_or("no message").into(),
            file.into(),
            line,
        );
    }));
    let setup = Setup {
        size: glam::UVec2::from(setup.size).as_vec2(),
        pixel_art: setup.pixel_art,
        actions: setup.actions.iter().map(|&name| name.into()).collect(),
    };
    let machine = build(
        Rc::new(Runner {
            context: host.context,
            query: host.query,
            table,
        }),
        setup,
    );
    Box::into_raw(Box::new(Instance {
        machine,
        lent: Vec::new(),
    }))
    .cast()
}

/// Runs `call`, which may leave a result in the buffer that it is given.
///
/// # Safety
/// `game` came from `create`, and no other call on it is in progress.
unsafe fn enter(
    game: Context,
    call: impl FnOnce(&mut Machine, &mut Vec<u8>) -> Result<(), Failure>,
) -> Outcome {
    // SAFETY: the caller's promise.
    let Instance { machine, lent } = unsafe { &mut *game.cast::<Instance>() };
    lent.clear();
    let status = match call(machine, lent) {
        Ok(()) => status::OK,
        Err(failure) => {
            *lent = failure.message.into_bytes();
            failure.status
        }
    };
    Outcome {
        status,
        bytes: Lent::new(lent),
    }
}

fn owned(saves: RSlice<'_, Save<'_>>) -> BTreeMap<String, Vec<u8>> {
    saves
        .iter()
        .map(|save| (save.name.into(), save.bytes.to_vec()))
        .collect()
}

// SAFETY, for each function below: the table's contract is what `enter` asks for.

unsafe extern "C" fn start(game: Context, seed: u64, saves: RSlice<'_, Save<'_>>) -> Outcome {
    unsafe { enter(game, |machine, _| machine.start(seed, owned(saves))) }
}

unsafe extern "C" fn restore(game: Context, snapshot: RSlice<'_, u8>) -> Outcome {
    unsafe {
        enter(game, |machine, out| {
            machine
                .restore(&snapshot)
                .map(|reset| *out = reset.join("\n").into())
        })
    }
}

unsafe extern "C" fn update(game: Context, input: &InputFrame) -> Outcome {
    unsafe { enter(game, |machine, _| machine.update(input)) }
}

unsafe extern "C" fn snapshot(game: Context, form: u32) -> Outcome {
    unsafe { enter(game, |machine, out| machine.snapshot(form, out)) }
}

unsafe extern "C" fn replace_saves(game: Context, saves: RSlice<'_, Save<'_>>) -> Outcome {
    unsafe {
        enter(game, |machine, _| {
            machine.replace_saves(owned(saves));
            Ok(())
        })
    }
}

unsafe extern "C" fn forget_assets(game: Context) {
    unsafe { &mut *game.cast::<Instance>() }
        .machine
        .forget_assets();
}

unsafe extern "C" fn draw(game: Context, view: &draw::View<'_>, target: &DrawTarget) -> Outcome {
    use std::slice::from_raw_parts_mut;
    // SAFETY: a `DrawTarget`'s pointers are valid and unaliased for their capacities during this call.
    let (header, surface) = unsafe {
        let surface = Surface {
            records: from_raw_parts_mut(target.records, target.record_capacity as usize),
            batches: from_raw_parts_mut(target.batches, target.batch_capacity as usize),
            regions: from_raw_parts_mut(target.regions, target.region_capacity as usize),
        };
        (&mut *target.header, surface)
    };
    let binding = |bit: usize| view.bindings.get(bit).map_or("", RStr::as_str);
    let view = View {
        resolution: view.resolution,
        shake: view.shake,
        flash: view.flash,
        binding: &binding,
    };
    unsafe {
        enter(game, |machine, _| {
            machine.draw(surface, view).map(|drawn| *header = drawn)
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_macro_exports_the_name_that_abi_stable_looks_for() {
        let name = format!("static {}:", abi_stable::library::ROOT_MODULE_LOADER_NAME);
        assert!(include_str!("../game.rs").contains(&name), "{name}");
    }
}
