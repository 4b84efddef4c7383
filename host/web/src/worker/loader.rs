//! The asset seam: a game's files in memory, with a module apart for each kind of file that needs a decoder.

use super::js::{self, GameFiles, Instance, Thrown, WorkerScope};
use crate::protocol::encode;
use jamjack_assets::{AssetError, Folder, Loaded};
use jamjack_player::assets::{
    BasicLoader, DECODER_CRASHED, LoadJob, Loader, Outcome, Product, RemoteLoader,
};
use jamjack_player::runtime::wasm::Memory;
use jamjack_player::site;
use jamjack_sound::Sound;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The time that one file may take.
const FILE_SECONDS: u32 = 20;

/// `bundle` is the game's assets.
pub fn loader(scope: &WorkerScope, files: &GameFiles, bundle: &Rc<[u8]>) -> Box<dyn Loader> {
    let apart = |module, bundle: &Rc<[u8]>| Decoder {
        scope: scope.clone(),
        module,
        bundle: bundle.clone(),
        instance: None,
    };
    let modules = files.decoders();
    let module = |name| Some(modules.get(name)).filter(|module| !module.is_undefined());
    let others = Rc::from(site::without_recordings(bundle));
    Box::new(PageLoader {
        basic: BasicLoader(Folder::in_memory_with(
            site::unbundle(&others).unwrap_or_default(),
            |name| js::composed(name).into(),
        )),
        shaper: apart(None, &others),
        pictures: module(site::MAPS)
            .or(module(site::IMAGES))
            .map(|module| apart(Some(module), &others)),
        recordings: module(site::SEQUENCES)
            .or(module(site::RECORDINGS))
            .map(|module| apart(Some(module), bundle)),
    })
}

struct PageLoader {
    basic: BasicLoader,
    shaper: Decoder,
    pictures: Option<Decoder>,
    recordings: Option<Decoder>,
}

impl PageLoader {
    fn sounds(&mut self) -> &mut dyn Loader {
        match &mut self.recordings {
            Some(recordings) => recordings,
            None => &mut self.basic,
        }
    }
}

impl Loader for PageLoader {
    fn asset(&mut self, kind: u32, name: &str) -> Outcome<Loaded> {
        match &mut self.pictures {
            Some(pictures) if jamjack_assets::is_picture(kind) => pictures.asset(kind, name),
            _ if jamjack_assets::is_shaped(kind) => self.shaper.asset(kind, name),
            _ => self.basic.asset(kind, name),
        }
    }

    fn sound(&mut self, name: &str) -> Outcome<Sound> {
        self.sounds().sound(name)
    }

    fn chunk(&mut self, name: &str, number: usize) -> Result<Vec<u8>, AssetError> {
        self.sounds().chunk(name, number)
    }

    fn sound_files(&mut self) -> Vec<(String, String)> {
        self.basic.sound_files()
    }

    fn reset(&mut self) {
        self.shaper.reset();
        self.pictures
            .iter_mut()
            .chain(&mut self.recordings)
            .for_each(Loader::reset);
    }
}

struct Decoder {
    scope: WorkerScope,
    /// With none, it is the shaper.
    module: Option<JsValue>,
    bundle: Rc<[u8]>,

    /// Started on demand.
    instance: Option<Instance>,
}

impl Decoder {
    fn start(&self) -> Result<Instance, Thrown> {
        let module = self
            .module
            .clone()
            .map_or_else(|| self.scope.shaper(), Ok)?;
        let instance = self.scope.instance(&module, FILE_SECONDS);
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

impl RemoteLoader for Decoder {
    fn submit(&mut self, name: &str, job: LoadJob) -> Outcome<Product> {
        let error = match self.perform(&job).map(|bytes| postcard::from_bytes(&bytes)) {
            Ok(Ok(outcome)) => return outcome,
            Err(thrown) if thrown.name() == "NetworkError" => AssetError::new(
                "shaper.wasm",
                "it could not be downloaded. Check your connection, and reload the page",
            ),
            _ => AssetError::new(name, DECODER_CRASHED),
        };
        (Err(error), Vec::new())
    }

    fn stop(&mut self) {
        self.instance = None;
    }
}
