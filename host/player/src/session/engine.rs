//! A session's code and assets, and the instances that run them.

use crate::assets::{AssetStore, GameAssets, Loader};
use crate::runtime::{Call, Code, Done, Fault, FaultKind, Instance};
use jamjack_abi::tables::form;
use jamjack_api::glam::Vec2;
use jamjack_render::{Frame, images_drawn};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The code and the assets that some ticks ran on.
#[derive(Clone)]
pub struct Build {
    pub code: Rc<dyn Code>,
    /// See [`AssetStore::generation`].
    pub assets: u64,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.code, &other.code) && self.assets == other.assets
    }
}

/// An instance of a build. After any call fails, drop it.
pub struct Runner {
    pub instance: Box<dyn Instance>,
    pub build: Build,
    store: Rc<RefCell<AssetStore>>,
}

impl Runner {
    pub fn call(&mut self, call: &Call) -> Result<Done, Fault> {
        self.instance.call(
            call,
            &GameAssets::new(self.store.clone(), self.build.assets),
        )
    }

    /// For ticks that have happened before: what the game prints, and what is wrong with its assets, is dropped.
    pub fn call_quietly(&mut self, call: &Call) -> Result<Done, Fault> {
        let done = self.call(call);
        self.instance.take_output();
        self.store.borrow_mut().take_errors();
        done
    }

    /// Checks what the last call drew, and has the store restore any of its images that were dropped.
    pub fn frame(&mut self, screen: Vec2, resolution: f32) -> Result<Frame, Fault> {
        let frame = self
            .instance
            .frame(screen, resolution)
            .map_err(Fault::misbehaved)?;
        let drawn = || {
            Vec::from_iter(images_drawn(&frame, &|index| {
                self.instance.record(&frame, index)
            }))
        };
        self.store.borrow_mut().end_frame(&drawn);
        Ok(frame)
    }

    pub fn snapshot_quietly(&mut self) -> Result<Arc<[u8]>, Fault> {
        Ok(self.call_quietly(&Call::Snapshot(form::WHOLE))?.bytes[..].into())
    }
}

pub struct Engine {
    pub store: Rc<RefCell<AssetStore>>,
    pub code: Option<Rc<dyn Code>>,
    /// Holds the present state.
    pub running: Option<Runner>,
    /// Runs past ticks on the build that they ran on.
    pub past: Option<Runner>,
    /// The one that the last reload replaced. Ending it would delay its successor's first frame.
    retired: Option<Runner>,
}

impl Engine {
    pub fn new(loader: Box<dyn Loader>) -> Self {
        Self {
            store: Rc::new(RefCell::new(AssetStore::new(loader))),
            code: None,
            running: None,
            past: None,
            retired: None,
        }
    }

    /// The present code and assets.
    pub fn build(&self) -> Result<Build, Fault> {
        let code = self
            .code
            .clone()
            .ok_or_else(|| Fault::new(FaultKind::Library, "There is no library."))?;
        Ok(Build {
            code,
            assets: self.store.borrow().generation(),
        })
    }

    pub fn launch(&self, build: Build) -> Result<Runner, Fault> {
        let instance = build
            .code
            .launch(&GameAssets::new(self.store.clone(), build.assets))?;
        Ok(Runner {
            instance,
            build,
            store: self.store.clone(),
        })
    }

    pub fn running(&mut self) -> Result<&mut Runner, Fault> {
        self.running
            .as_mut()
            .ok_or_else(|| Fault::misbehaved("it is not running"))
    }

    /// Makes `code` the present code, with a new instance that has no state. If it cannot be loaded,
    /// everything stays as it was.
    pub fn swap(&mut self, code: Rc<dyn Code>) -> Result<Build, Fault> {
        let build = Build {
            code: code.clone(),
            assets: self.store.borrow().generation(),
        };
        let runner = self.launch(build.clone())?;
        self.code = Some(code);
        self.retired = self.running.replace(runner);
        Ok(build)
    }

    /// Does what no frame should wait for.
    pub fn after_frame(&mut self, expects_reload: bool) {
        self.retired = None;
        if let Some(code) = self.code.as_ref().filter(|_| expects_reload) {
            code.expect_launch();
        }
    }

    pub fn worker_ids(&self) -> [Option<u32>; 2] {
        [
            self.running
                .as_ref()
                .and_then(|runner| runner.instance.id()),
            self.store.borrow().loader().id(),
        ]
    }
}
