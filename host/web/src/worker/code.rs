//! The runtime seam: a game's code as a module of its own, so that a trap ends only the game.

use super::js::{self, GameFiles, WorkerScope};
use jamjack_api::embed::snapshot::hash;
use jamjack_assets::manifest::Manifest;
use jamjack_player::assets::GameAssets;
use jamjack_player::runtime::wasm::{Imports, Memory, Module, Trap, WasmInstance};
use jamjack_player::runtime::{CALL_LIMIT, Code, Fault, FaultKind, Instance, Setup};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

pub struct WasmCode {
    scope: WorkerScope,
    module: JsValue,
    manifest: Arc<Manifest>,
    bytes: usize,
    fingerprint: u64,
}

impl WasmCode {
    pub fn new(
        scope: &WorkerScope,
        files: &GameFiles,
        assets: &[u8],
        manifest: Arc<Manifest>,
    ) -> Rc<Self> {
        // The code's address holds a hash of it.
        let fingerprint = hash(files.code_url().as_bytes()) ^ hash(assets);
        Rc::new(Self {
            scope: scope.clone(),
            module: files.code(),
            manifest,
            bytes: files.code_bytes(),
            fingerprint,
        })
    }
}

impl Code for WasmCode {
    fn launch(&self, assets: &GameAssets) -> Result<Box<dyn Instance>, Fault> {
        let instance = self
            .scope
            .instance(&self.module, CALL_LIMIT.as_secs() as u32);
        let imports = Rc::new(Imports::new(assets.clone()));
        let answer = {
            let imports = imports.clone();
            let memory = instance.clone();
            Closure::new(move |name: String, given: Vec<u32>| {
                let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
                imports
                    .call(&name, arguments, &memory)
                    .map_or(-1.0, f64::from)
            })
        };
        instance.link(&answer).map_err(|error| {
            Fault::new(
                FaultKind::Library,
                format!("The game's code cannot be loaded: {}.", error.message()),
            )
        })?;
        let module = GameModule {
            scope: self.scope.clone(),
            instance,
            _answer: answer,
        };
        Ok(Box::new(WasmInstance::create(
            module,
            imports,
            &Setup::of(&self.manifest),
        )?))
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

struct GameModule {
    scope: WorkerScope,
    instance: js::Instance,
    _answer: Closure<dyn Fn(String, Vec<u32>) -> f64>,
}

impl Module for GameModule {
    fn call(&mut self, export: &'static str, arguments: &[f64]) -> Result<u32, Trap> {
        self.instance
            .call(export, arguments)
            .map_err(|error| match &*error.name() {
                // Firefox has a name of its own for it.
                "RangeError" | "InternalError" => Trap::StackOverflow,
                _ => Trap::Other(error.message()),
            })
    }

    fn memory(&self) -> &dyn Memory {
        &self.instance
    }

    fn drew(&mut self, offset: u32, bytes: usize) {
        self.scope.drew(&self.instance, offset, bytes);
    }
}
