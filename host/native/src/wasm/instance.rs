//! A game on wasmtime, inside a runner.

#![allow(unsafe_code)]

use crate::os::Frame;
use jamjack_abi::wasm::{MEMORY, host};
use jamjack_player::runtime::wasm::{
    AssetSource, Imports, MAX_LINEAR_MEMORY, Memory, Module, Trap,
};
use std::cell::{Ref, RefCell};
use std::rc::Rc;
use wasmtime::{
    Caller, Extern, Func, ResourceLimiter, Store, Val, ValType, WasmBacktrace, format_err,
};

/// Tables hold the functions that are called through pointers.
const MAX_TABLES: usize = 8;
const MAX_TABLE_ELEMENTS: usize = 1 << 20;

/// Compiled code, ready to run.
#[derive(Clone)]
pub struct Loaded(wasmtime::Module);

impl Loaded {
    /// Runs none of the game's code. It fails for code that another processor or wasmtime compiled.
    pub fn new(compiled: &[u8]) -> Result<Self, String> {
        // SAFETY: the host sends only what its own compiler made.
        let module = unsafe { wasmtime::Module::deserialize(&super::engine()?, compiled) };
        module.map(Self).map_err(|error| format!("{error:#}"))
    }

    /// The game's function at an address, if the module has names.
    pub fn frame_at(&self, address: usize) -> Option<Frame> {
        let offset = address.checked_sub(self.0.text().as_ptr().addr())?;
        let mut functions = self.0.functions();
        let function = functions.find(|it| (it.offset..it.offset + it.len).contains(&offset))?;
        Some(Frame::named(function.name?.as_bytes()))
    }
}

/// What the store holds beside the game.
struct Context<A> {
    imports: Rc<Imports<A>>,
    limiter: Limiter,
}

#[derive(Default)]
struct Limiter {
    /// Whether the game has been refused memory during this call.
    has_refused: bool,
}

impl ResourceLimiter for Limiter {
    fn memory_growing(
        &mut self,
        _: usize,
        wanted: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let fits = wanted as u64 <= MAX_LINEAR_MEMORY;
        self.has_refused |= !fits;
        Ok(fits)
    }

    fn table_growing(
        &mut self,
        _: usize,
        wanted: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        Ok(wanted <= MAX_TABLE_ELEMENTS)
    }

    fn tables(&self) -> usize {
        MAX_TABLES
    }
}

/// What a runner does with the names of calls and frames.
pub struct Reporting {
    pub entering: fn(&'static str),
    /// Picks the game's own functions out of a stack.
    pub own_functions: fn(Vec<Frame>) -> Vec<String>,
}

pub struct GameModule<A: 'static> {
    store: RefCell<Store<Context<A>>>,
    instance: wasmtime::Instance,
    memory: wasmtime::Memory,
    reporting: Reporting,
    backtrace: Vec<String>,
}

impl<A: AssetSource> GameModule<A> {
    /// Runs the module's start function, if it has one.
    pub fn new(
        Loaded(module): &Loaded,
        imports: Rc<Imports<A>>,
        reporting: Reporting,
    ) -> Result<Self, String> {
        let mut store = Store::new(
            module.engine(),
            Context {
                imports,
                limiter: Limiter::default(),
            },
        );
        store.limiter(|context| &mut context.limiter);
        let linked = module.imports().map(|import| link(&mut store, &import));
        let linked: Vec<_> = linked.collect::<Result<_, _>>()?;
        let instance = wasmtime::Instance::new(&mut store, module, &linked)
            .map_err(|error| error.root_cause().to_string())?;
        let memory = instance
            .get_memory(&mut store, MEMORY)
            .ok_or("it exports no memory")?;
        Ok(Self {
            store: RefCell::new(store),
            instance,
            memory,
            reporting,
            backtrace: Vec::new(),
        })
    }

    /// All of the game's memory.
    pub fn bytes(&self) -> Ref<'_, [u8]> {
        Ref::map(self.store.borrow(), |store| self.memory.data(store))
    }

    fn try_call(&mut self, export: &str, arguments: &[f64]) -> wasmtime::Result<u32> {
        let store = self.store.get_mut();
        store.data_mut().limiter.has_refused = false;
        let function = self.instance.get_func(&mut *store, export);
        let function = function.ok_or_else(|| format_err!("it does not export {export}"))?;
        let shape = function.ty(&*store);
        let arguments =
            Vec::from_iter(
                shape
                    .params()
                    .zip(arguments)
                    .map(|(kind, &number)| match kind {
                        ValType::F32 => Val::from(number as f32),
                        _ => Val::from((number as u32).cast_signed()),
                    }),
            );
        let mut result = [Val::I32(0)];
        let count = shape.results().len().min(1);
        function.call(store, &arguments, &mut result[..count])?;
        Ok(result[0].i32().unwrap_or(0).cast_unsigned())
    }
}

/// A function of a table that this host lacks traps when it is called, so that a game may ask first.
fn link<A: AssetSource>(
    store: &mut Store<Context<A>>,
    import: &wasmtime::ImportType,
) -> Result<Extern, String> {
    let name = import.name().to_owned();
    let table = import.module().to_owned();
    let Some(shape) = import.ty().func().cloned() else {
        return Err(format!(
            "it imports {name:?} from {table:?}, and a game may import only functions"
        ));
    };
    let answer = move |mut caller: Caller<Context<A>>, given: &[Val], results: &mut [Val]| {
        if table != host::TABLE {
            return Err(format_err!(
                "it called {name} of {table}, which this Jamjack does not have"
            ));
        }
        let memory = caller.get_export(MEMORY).and_then(Extern::into_memory);
        let memory = memory.ok_or_else(|| format_err!("it exports no memory"))?;
        let (bytes, context) = memory.data_and_store_mut(&mut caller);
        let number = |index: usize| {
            given
                .get(index)
                .and_then(Val::i32)
                .unwrap_or(0)
                .cast_unsigned()
        };
        let answer = context.imports.call(
            &name,
            std::array::from_fn(number),
            &Borrowed(RefCell::new(bytes)),
        );
        let answer = answer.ok_or_else(|| format_err!("the host refused {name}"))?;
        results.fill(Val::I32(answer.cast_signed()));
        Ok(())
    };
    Ok(Func::new(store, shape, answer).into())
}

impl<A: AssetSource> Module for GameModule<A> {
    fn call(&mut self, export: &'static str, arguments: &[f64]) -> Result<u32, Trap> {
        self.try_call(export, arguments).map_err(|error| {
            let frames = error.downcast_ref().map_or(&[][..], WasmBacktrace::frames);
            let names = frames.iter().filter_map(|frame| frame.func_name());
            self.backtrace = (self.reporting.own_functions)(
                names.map(|name| Frame::named(name.as_bytes())).collect(),
            );
            match error.downcast_ref() {
                _ if self.store.get_mut().data().limiter.has_refused => Trap::OutOfMemory,
                Some(wasmtime::Trap::StackOverflow) => Trap::StackOverflow,
                // A linker puts the stack that holds variables at the bottom of the memory, so it runs off that.
                Some(wasmtime::Trap::MemoryOutOfBounds) if frames.len() == crate::os::MAX_DEPTH => {
                    Trap::StackOverflow
                }
                _ => Trap::Other(error.root_cause().to_string()),
            }
        })
    }

    fn memory(&self) -> &dyn Memory {
        self
    }

    fn entering(&self, during: &'static str) {
        (self.reporting.entering)(during);
    }

    fn backtrace(&self) -> Vec<String> {
        self.backtrace.clone()
    }
}

impl<A: AssetSource> Memory for GameModule<A> {
    fn size(&self) -> u64 {
        self.bytes().len() as u64
    }

    fn copy_out(&self, offset: u32, into: &mut [u8]) {
        into.copy_from_slice(&self.bytes()[offset as usize..][..into.len()]);
    }

    fn copy_in(&self, offset: u32, bytes: &[u8]) {
        let mut store = self.store.borrow_mut();
        Borrowed(RefCell::new(self.memory.data_mut(&mut *store))).copy_in(offset, bytes);
    }
}

/// The game's memory, while the game is calling the host.
struct Borrowed<'a>(RefCell<&'a mut [u8]>);

impl Memory for Borrowed<'_> {
    fn size(&self) -> u64 {
        self.0.borrow().len() as u64
    }

    fn copy_out(&self, offset: u32, into: &mut [u8]) {
        into.copy_from_slice(&self.0.borrow()[offset as usize..][..into.len()]);
    }

    fn copy_in(&self, offset: u32, bytes: &[u8]) {
        self.0.borrow_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}
