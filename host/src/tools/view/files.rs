//! Supplies a canvas from the subject's folder, through the sandboxed loader.

use super::subject::{Kind, Subject};
use anyhow::Result;
use jamjack_abi::command;
use jamjack_api::embed::{Fetched, Services};
use jamjack_assets::Pixels;
use jamjack_player::assets::AssetStore;
use jamjack_player::printable::printable;
use jamjack_render::{CanvasRenderer, ImageSource, Renderer, Uploads};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::rc::Rc;

pub struct PreviewAssets {
    subject: Subject,
    store: RefCell<AssetStore>,
    /// What the SDK has found wrong.
    mistakes: RefCell<Vec<String>>,
}

impl PreviewAssets {
    pub fn new(subject: &Subject) -> Rc<Self> {
        let store = AssetStore::new(Box::new(subject.loader())).into();
        Rc::new(Self {
            subject: subject.clone(),
            store,
            mistakes: RefCell::default(),
        })
    }

    pub fn canvas_renderer(
        self: &Rc<Self>,
        renderer: &Renderer,
        pixel_art: bool,
    ) -> Result<CanvasRenderer> {
        CanvasRenderer::new(renderer, self.clone(), pixel_art)
    }

    /// The subject's last good description, as the type of its ABI kind.
    pub fn describe<T: DeserializeOwned>(&self, kind: u32) -> Option<T> {
        postcard::from_bytes(&self.asset(kind, &self.subject.name, 0)?.description).ok()
    }

    /// Loads again whatever these paths within the folder may affect.
    pub fn refresh(&self, changed: &[String]) {
        self.store.borrow_mut().refresh(changed);
    }

    /// Every file that has been read, or tried.
    pub fn files(&self) -> Vec<String> {
        self.store.borrow().files().cloned().collect()
    }

    /// The first thing that has gone wrong since the last call.
    pub fn take_problem(&self) -> Option<String> {
        let errors = self.store.borrow_mut().take_errors();
        let mistakes = self.mistakes.take();
        errors
            .first()
            .map(|error| self.subject.explain(error))
            .or(mistakes.into_iter().next())
    }
}

impl Services for PreviewAssets {
    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched> {
        let (image, description) = self.store.borrow_mut().get(kind, name, u64::MAX, older)?;
        Some(Fetched {
            image,
            description: description.to_vec(),
        })
    }

    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32 {
        self.store
            .borrow_mut()
            .upload(
                name,
                Pixels {
                    size,
                    rgba: rgba.into(),
                },
            )
            .unwrap_or(0)
    }

    fn command(&self, kind: u32, _: &str, _: [f32; 4], bytes: &[u8]) {
        // A font need not have every letter of the specimen.
        if kind == command::PROBLEM && self.subject.kind != Kind::Font {
            self.mistakes
                .borrow_mut()
                .push(printable(&String::from_utf8_lossy(bytes)));
        }
    }
}

impl ImageSource for PreviewAssets {
    fn take_uploads(&self) -> Uploads {
        self.store.borrow_mut().take_uploads()
    }
}
