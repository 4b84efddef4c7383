//! The `"game.1"` table, as a wasm game exports it.

use super::draw_list::DrawList;
use super::{imports, offset_of};
use crate::Game;
use crate::embed::{Failure, Machine, Setup, View};
use jamjack_abi::wasm::{Span, input, list};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Exports this module's functions. Only a game's crate may do so, or every module that links the SDK,
/// the web player among them, would export them too.
#[doc(hidden)]
#[macro_export]
macro_rules! export_wasm_game {
    ($game:ty) => {
        $crate::export_wasm_game! {
            @functions
            "game.1.buffer" buffer(length: u32) -> u32;
            "game.1.create" create<$game>(width: u32, height: u32, pixel_art: u32, actions: u32, length: u32) -> u32;
            "game.1.start" start(seed_low: u32, seed_high: u32, saves: u32, length: u32);
            "game.1.restore" restore(snapshot: u32, length: u32) -> u32;
            "game.1.update" update(frames: u32, count: u32);
            "game.1.draw" draw(resolution: f32, shake: f32, flash: f32, bindings: u32, length: u32) -> u32;
            "game.1.snapshot" snapshot(form: u32) -> u32;
            "game.1.replace_saves" replace_saves(saves: u32, length: u32);
            "game.1.forget_assets" forget_assets();
        }
    };
    (@functions $($name:literal $function:ident $(<$game:ty>)? ($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        $(const _: () = {
            #[unsafe(export_name = $name)]
            extern "C" fn export($($argument: $type),*) $(-> $result)? {
                $crate::embed::wasm::exports::$function$(::<$game>)?($($argument),*)
            }
        };)*
    };
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static INSTANCE: RefCell<Option<Instance>> = const { RefCell::new(None) };
}

struct Instance {
    machine: Box<Machine>,
    /// Made by the first `draw`.
    draw_list: Option<DrawList>,
    lent: Vec<u8>,
    lent_span: Span,
}

impl Instance {
    /// The offset of a [`Span`] that covers `lent`.
    fn lend(&mut self) -> u32 {
        self.lent_span = Span {
            offset: offset_of(self.lent.as_slice()),
            length: self.lent.len() as u32,
        };
        offset_of(&self.lent_span)
    }
}

fn enter<T>(call: impl FnOnce(&mut Instance) -> Result<T, Failure>) -> T {
    INSTANCE
        .with_borrow_mut(|instance| call(instance.as_mut().expect("the host calls `create` first")))
        .unwrap_or_else(|failure| imports::fail(&failure))
}

/// Lets `read` see bytes that the host has put in the buffer.
fn with_argument<T>(offset: u32, length: u32, read: impl FnOnce(&[u8]) -> T) -> T {
    if length == 0 {
        return read(&[]);
    }
    BUFFER.with_borrow(|buffer| {
        let start = offset.wrapping_sub(offset_of(buffer.as_slice()));
        let bytes = buffer
            .get(start as usize..)
            .and_then(|rest| rest.get(..length as usize));
        read(bytes.expect("the host puts arguments in the buffer"))
    })
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

fn read_saves(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut saves = BTreeMap::new();
    let mut items = list::items(bytes);
    while let (Some(name), Some(content)) = (items.next(), items.next()) {
        saves.insert(text(name).into(), content.into());
    }
    saves
}

pub fn buffer(length: u32) -> u32 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length as usize, 0);
        offset_of(buffer.as_mut_ptr())
    })
}

pub fn create<G: Game>(width: u32, height: u32, pixel_art: u32, actions: u32, length: u32) -> u32 {
    std::panic::set_hook(Box::new(imports::report_panic));
    let setup = Setup {
        size: glam::uvec2(width, height).as_vec2(),
        pixel_art: pixel_art != 0,
        actions: with_argument(actions, length, |names| {
            list::items(names).map(|name| text(name).into()).collect()
        }),
    };
    INSTANCE.set(Some(Instance {
        machine: Box::new(Machine::<Option<G>>::new(Rc::new(imports::Host), setup)),
        draw_list: None,
        lent: Vec::new(),
        lent_span: Span::default(),
    }));
    true.into()
}

pub fn start(seed_low: u32, seed_high: u32, saves: u32, length: u32) {
    let seed = u64::from(seed_high) << 32 | u64::from(seed_low);
    let saves = with_argument(saves, length, read_saves);
    enter(|instance| instance.machine.start(seed, saves));
}

pub fn restore(snapshot: u32, length: u32) -> u32 {
    enter(|instance| {
        let reset = with_argument(snapshot, length, |whole| instance.machine.restore(whole))?;
        instance.lent = reset.join("\n").into();
        Ok(instance.lend())
    })
}

pub fn update(frames: u32, count: u32) {
    with_argument(frames, count.saturating_mul(input::SIZE as u32), |frames| {
        for frame in frames.as_chunks().0 {
            enter(|instance| instance.machine.update(&input::decode(frame)));
            imports::tick_done();
        }
    });
}

pub fn draw(resolution: f32, shake: f32, flash: f32, bindings: u32, length: u32) -> u32 {
    with_argument(bindings, length, |bindings| {
        let binding = |bit| list::items(bindings).nth(bit).map_or("", text);
        let view = View {
            resolution,
            shake,
            flash,
            binding: &binding,
        };
        enter(|instance| {
            let draw_list = instance.draw_list.get_or_insert_with(DrawList::new);
            let header = instance.machine.draw(draw_list.surface(), view)?;
            Ok(offset_of(draw_list.finish(header)))
        })
    })
}

pub fn snapshot(form: u32) -> u32 {
    enter(|instance| {
        instance.machine.snapshot(form, &mut instance.lent)?;
        Ok(instance.lend())
    })
}

pub fn replace_saves(saves: u32, length: u32) {
    let saves = with_argument(saves, length, read_saves);
    enter(|instance| {
        instance.machine.replace_saves(saves);
        Ok(())
    });
}

pub fn forget_assets() {
    enter(|instance| {
        instance.machine.forget_assets();
        Ok(())
    });
}
