//! The asset seam: a game's files in memory, with `decoders.wasm` for those that need it.

use super::js::{GameFiles, Instance, Thrown, WorkerScope};
use crate::protocol::encode;
use jamjack_assets::{AssetError, Folder};
use jamjack_player::assets::{
    BasicLoader, DECODER_CRASHED, LoadJob, Loader, Outcome, Product, RemoteLoader,
};
use jamjack_player::runtime::wasm::Memory;
use jamjack_player::site;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The time that one file may take.
const FILE_SECONDS: u32 = 20;

/// `bundle` is the game's assets.
pub fn loader(scope: &WorkerScope, files: &GameFiles, bundle: &Rc<[u8]>) -> Box<dyn Loader> {
    match files.decoders() {
        module if module.is_undefined() => Box::new(BasicLoader(Folder::in_memory(
            site::unbundle(bundle).unwrap_or_default(),
        ))),
        module => Box::new(Decoders {
            scope: scope.clone(),
            module,
            bundle: bundle.clone(),
            instance: None,
        }),
    }
}

struct Decoders {
    scope: WorkerScope,
    module: JsValue,
    bundle: Rc<[u8]>,
    /// Started on demand.
    instance: Option<Instance>,
}

impl Decoders {
    fn start(&self) -> Result<Instance, Thrown> {
        let instance = self.scope.instance(&self.module, FILE_SECONDS);
        instance.link(&Closure::new(|_, _| -1.0))?;
        call_with(&instance, "open", &self.bundle).map(|_| instance)
    }

    fn perform(&mut self, job: &LoadJob) -> Result<Vec<u8>, Thrown> {
        let instance = self.instance.take().map_or_else(|| self.start(), Ok)?;
        let length = call_with(&instance, "perform", &encode(job))?;
        let mut outcome = vec![0; length as usize];
        instance.copy_out(instance.call("buffer", &[length.into()])?, &mut outcome);
        self.instance = Some(instance);
        Ok(outcome)
    }
}

fn call_with(instance: &Instance, export: &str, bytes: &[u8]) -> Result<u32, Thrown> {
    instance.copy_in(instance.call("buffer", &[bytes.len() as f64])?, bytes);
    instance.call(export, &[])
}

impl RemoteLoader for Decoders {
    fn submit(&mut self, name: &str, job: LoadJob) -> Outcome<Product> {
        let outcome = self
            .perform(&job)
            .ok()
            .and_then(|bytes| postcard::from_bytes(&bytes).ok());
        outcome.unwrap_or_else(|| (Err(AssetError::new(name, DECODER_CRASHED)), Vec::new()))
    }

    fn stop(&mut self) {
        self.instance = None;
    }
}
