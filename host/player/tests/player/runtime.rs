//! The runtime and asset seams for a game that is linked into the test.

use anyhow::Result;
use jamjack_abi::draw::{Batch, FrameHeader, Record, Region};
use jamjack_api::embed::{self, Failure, Fetched, Machine, Services, Setup, Surface};
use jamjack_api::glam::{UVec2, Vec2};
use jamjack_assets::Folder;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;
use jamjack_player::assets::BasicLoader;
use jamjack_player::assets::{GameAssets, SoundBank};
use jamjack_player::cover::Cover;
use jamjack_player::game::{Game, Origin, Package};
use jamjack_player::runtime::{
    Call, Code, CommandQueue, Confinement, CrashReport, Done, Fault, Instance, View,
};
use jamjack_player::session::{Options, Reply, Request, Session, SessionLink};
use jamjack_player::task::Task;
use jamjack_render::Frame;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use std::time::Duration;

/// One build of a game.
#[derive(Clone)]
pub struct Linked {
    manifest: Arc<Manifest>,
    machine: fn(Rc<dyn Services>, Setup) -> Box<Machine>,
    name: &'static str,
    files: BTreeMap<String, Vec<u8>>,
}

pub fn game<G: jamjack_api::Game>(id: &str) -> Game {
    game_with_files::<G>(id, &[])
}

pub fn game_with_files<G: jamjack_api::Game>(id: &str, files: &[(&str, &str)]) -> Game {
    let manifest = Arc::new(Manifest::plain(id, (64, 64)));
    let linked = Linked {
        manifest: manifest.clone(),
        machine: |services, setup| Box::new(Machine::<Option<G>>::new(services, setup)),
        name: std::any::type_name::<G>(),
        files: files
            .iter()
            .map(|&(file, text)| (file.into(), text.into()))
            .collect(),
    };
    Game {
        manifest,
        origin: Origin::Installed,
        key: id.into(),
        is_standalone: false,
        package: Arc::new(linked),
    }
}

impl Linked {
    fn loader(&self) -> Box<BasicLoader> {
        Box::new(BasicLoader(Folder::in_memory(self.files.clone())))
    }
}

impl Package for Linked {
    fn open(&self, options: Options, _: bool) -> Result<Box<dyn SessionLink>> {
        let session = Session::open(
            self.manifest.clone(),
            options,
            Ok(Rc::new(self.clone())),
            self.loader(),
        );
        Ok(Box::new(InlineLink {
            session,
            replies: VecDeque::new(),
            closed: false,
        }))
    }

    fn sounds(&self) -> SoundBank {
        SoundBank::inline(self.loader())
    }

    fn cover(&self, _: Confinement, _: [u32; 2]) -> Task<Option<Cover>> {
        Task::ready(None)
    }

    fn demo(&self, _: Confinement) -> Task<Result<Option<Replay>, String>> {
        Task::ready(Ok(None))
    }
}

/// Serves each request as it is made.
struct InlineLink {
    session: Session,
    replies: VecDeque<Reply>,
    closed: bool,
}

impl SessionLink for InlineLink {
    fn ask(&mut self, requests: Vec<Request>, view: View) {
        self.session.serve(requests, &view);
        self.replies.push_back(self.session.reply());
        self.session.after_frame();
    }

    fn reply(&mut self, _: Duration) -> Option<Reply> {
        self.replies.pop_front()
    }

    fn records(&self, _: &Frame) -> &[Record] {
        &[]
    }

    fn close(&mut self, last: Request, _: Duration) {
        self.session.handle(last, None);
        self.replies.push_back(self.session.reply());
        self.closed = true;
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}

impl Code for Linked {
    fn launch(&self, assets: &GameAssets) -> Result<Box<dyn Instance>, Fault> {
        let host = Rc::new(Host {
            assets: assets.clone().into(),
            commands: RefCell::default(),
        });
        let setup = Setup {
            size: UVec2::from(self.manifest.size).as_vec2(),
            pixel_art: false,
            actions: self.manifest.action_names().into(),
        };
        Ok(Box::new(LinkedInstance {
            machine: (self.machine)(host.clone(), setup),
            host,
        }))
    }

    fn bytes(&self) -> usize {
        0
    }

    fn fingerprint(&self) -> u64 {
        embed::snapshot::hash(self.name.as_bytes())
    }
}

struct Host {
    assets: RefCell<GameAssets>,
    commands: RefCell<CommandQueue>,
}

impl Services for Host {
    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched> {
        let (image, description) = self.assets.borrow().get(kind, name, older)?;
        Some(Fetched {
            image,
            description: description.to_vec(),
        })
    }

    fn upload(&self, name: &str, size: [u32; 2], rgba: &[u8]) -> u32 {
        self.assets
            .borrow()
            .upload(
                name,
                jamjack_assets::Pixels {
                    size,
                    rgba: rgba.into(),
                },
            )
            .unwrap_or(0)
    }

    fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        self.commands.borrow_mut().push(kind, name, values, bytes);
    }
}

struct LinkedInstance {
    machine: Box<Machine>,
    host: Rc<Host>,
}

impl LinkedInstance {
    fn perform(&mut self, call: &Call) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        match call {
            Call::Start { seed, saves } => self.machine.start(*seed, saves.clone())?,
            Call::Restore(snapshot) => bytes = self.machine.restore(snapshot)?.join("\n").into(),
            Call::Snapshot(form) => self.machine.snapshot(*form, &mut bytes)?,
            Call::ReplaceSaves(saves) => self.machine.replace_saves(saves.clone()),
            Call::ForgetAssets => self.machine.forget_assets(),
            Call::Step { inputs, draw } => {
                for input in inputs {
                    self.host.commands.take();
                    self.machine.update(input)?;
                }
                if let Some(View {
                    resolution,
                    shake,
                    flash,
                    ..
                }) = *draw
                {
                    let surface = Surface {
                        records: &mut [Record::default(); 4],
                        batches: &mut [Batch::default(); 4],
                        regions: &mut [Region::default(); 4],
                    };
                    let _: FrameHeader = self.machine.draw(
                        surface,
                        embed::View {
                            resolution,
                            shake,
                            flash,
                            binding: &|_| "",
                        },
                    )?;
                }
            }
        }
        Ok(bytes)
    }
}

impl Instance for LinkedInstance {
    fn call(&mut self, call: &Call, assets: &GameAssets) -> Result<Done, Fault> {
        self.host.assets.replace(assets.clone());
        let bytes = self.perform(call).map_err(|Failure { status, message }| {
            Fault::from_status(status, message, CrashReport::default())
        })?;
        Ok(Done {
            commands: self.host.commands.borrow_mut().take(),
            bytes: bytes.into(),
            ..Done::default()
        })
    }

    fn frame(&mut self, _: Vec2, _: f32) -> Result<Frame, String> {
        Ok(Frame::default())
    }

    fn record(&self, _: &Frame, _: usize) -> jamjack_abi::draw::Record {
        unreachable!("its frames are empty")
    }
}
