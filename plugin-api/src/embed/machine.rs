//! Runs one game: its state, its tick and its drawing, behind calls that never unwind.

use super::snapshot::{self, Carried};
use super::{Painter, Services, Surface, View};
use crate::{Canvas, Game, Tick};
use glam::Vec2;
use jamjack_abi::draw::FrameHeader;
use jamjack_abi::input::InputFrame;
use jamjack_abi::tables::{form, status};
use jamjack_state::Error;
use jamjack_state::Nans;
use rand::RngExt;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

/// What a game's manifest says about it.
#[derive(Clone)]
pub struct Setup {
    /// The logical size.
    pub size: Vec2,
    /// Whether it is drawn at that size, unsmoothed.
    pub pixel_art: bool,
    /// The name of each action, in the order of their bits.
    pub actions: Rc<[String]>,
}

/// Why a call into a game did not finish.
#[derive(Debug)]
pub struct Failure {
    /// One of the ABI's [`status`] numbers.
    pub status: u32,
    /// For the author.
    pub message: String,
}

impl Failure {
    /// Ends the present call into the game with this failure, from however deep inside it.
    pub(crate) fn raise(self) -> ! {
        if cfg!(target_family = "wasm") {
            // Nothing unwinds here, so the panic hook has to pass it on.
            std::panic::panic_any(self)
        } else {
            // This runs no hook: the fault is not in the code, and a backtrace would mislead.
            std::panic::resume_unwind(Box::new(self))
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self {
            status: status::BAD_STATE,
            message: error.to_string(),
        }
    }
}

/// A [`Game`] with its type erased, so that little of the SDK is compiled again when a game changes.
#[allow(missing_docs)]
pub trait Program {
    fn start(&mut self, tick: &mut Tick);
    fn update(&mut self, tick: &mut Tick);
    fn draw(&self, canvas: &mut Canvas);
    fn encode(&self, nans: Nans, out: &mut Vec<u8>) -> Result<(), Error>;
    /// `fresh` is for starting a game to take the values of new fields from.
    fn decode(&mut self, bytes: &[u8], fresh: &mut Tick) -> Result<Vec<String>, Error>;
}

const NOT_STARTED: &str = "the game has not been started";

impl<G: Game> Program for Option<G> {
    fn start(&mut self, tick: &mut Tick) {
        *self = Some(G::new(tick));
    }

    fn update(&mut self, tick: &mut Tick) {
        self.as_mut().expect(NOT_STARTED).update(tick);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.as_ref().expect(NOT_STARTED).draw(canvas);
    }

    fn encode(&self, nans: Nans, out: &mut Vec<u8>) -> Result<(), Error> {
        jamjack_state::encode_as(self.as_ref().expect(NOT_STARTED), nans, out)
    }

    fn decode(&mut self, bytes: &[u8], fresh: &mut Tick) -> Result<Vec<String>, Error> {
        let restored = jamjack_state::decode(bytes, &mut || {
            let mut bytes = Vec::new();
            jamjack_state::encode(&G::new(fresh), &mut bytes)
                .ok()
                .map(|()| bytes)
        })?;
        *self = Some(restored.value);
        let dropped = restored
            .dropped
            .iter()
            .map(|path| format!("{}{path}", snapshot::DROPPED));
        Ok(restored.reset.into_iter().chain(dropped).collect())
    }
}

/// A safe form of [`GameTable`](jamjack_abi::tables::GameTable), which describes each call.
pub struct Machine<P: ?Sized = dyn Program> {
    /// What `update` is given.
    pub tick: Tick,
    setup: Setup,
    painter: Painter,
    scratch: [Vec<u8>; 2],
    /// The game.
    pub program: P,
}

impl<G: Game> Machine<Option<G>> {
    /// A machine whose game has not started.
    pub fn new(services: Rc<dyn Services>, setup: Setup) -> Self {
        let painter = Painter::new(services, setup.clone());
        let tick = Tick::new(painter.assets(), &setup, 0, BTreeMap::new());
        Self {
            tick,
            setup,
            painter,
            scratch: Default::default(),
            program: None,
        }
    }
}

#[allow(missing_docs)]
impl Machine {
    pub fn start(&mut self, seed: u64, saves: BTreeMap<String, Vec<u8>>) -> Result<(), Failure> {
        guarded(|| {
            self.tick = Tick::new(self.painter.assets(), &self.setup, seed, saves);
            self.program.start(&mut self.tick);
            self.tick.sound.flush();
            Ok(())
        })
    }

    pub fn update(&mut self, input: &InputFrame) -> Result<(), Failure> {
        guarded(|| {
            self.tick.input.advance(input);
            self.tick.sound.begin(self.tick.count == 0);
            self.program.update(&mut self.tick);
            self.tick.count += 1;
            self.tick.sound.flush();
            Ok(())
        })
    }

    pub fn draw(&mut self, surface: Surface, view: View) -> Result<FrameHeader, Failure> {
        guarded(|| {
            Ok(self
                .painter
                .paint(surface, view, self.tick.count, |canvas| {
                    let is_pointing = !self.tick.input.on_pad();
                    canvas.set_mouse(is_pointing.then(|| self.tick.input.mouse()));
                    self.program.draw(canvas)
                }))
        })
    }

    pub fn snapshot(&mut self, form: u32, out: &mut Vec<u8>) -> Result<(), Failure> {
        guarded(|| {
            let [sdk, game] = &mut self.scratch;
            let nans = match form {
                form::FINGERPRINT => Nans::Unified,
                _ => Nans::AsTheyAre,
            };
            self.program.encode(nans, game)?;
            match form {
                form::RON => {
                    *out = jamjack_state::to_ron(game)?.into_bytes();
                    return Ok(());
                }
                form::FINGERPRINT => jamjack_state::encode(&self.tick.rng, sdk)?,
                _ => jamjack_state::encode(&Carried::of(&self.tick), sdk)?,
            }
            snapshot::join(sdk, game, out);
            Ok(())
        })
    }

    pub fn restore(&mut self, whole: &[u8]) -> Result<Vec<String>, Failure> {
        guarded(|| {
            let (sdk, game) = snapshot::split(whole).ok_or_else(|| Failure {
                status: status::BAD_STATE,
                message: "the snapshot is damaged, or was written by a newer SDK".into(),
            })?;
            let assets = self.painter.assets();
            self.tick = Tick::new(assets, &self.setup, 0, BTreeMap::new());
            jamjack_state::decode::<Carried>(sdk, &mut || None)?
                .value
                .put_into(&mut self.tick);
            // From a copy of the generator: a new field's value follows this run's seed, and disturbs nothing.
            let seed = self.tick.rng.clone().random();
            let mut fresh = Tick::new(assets, &self.setup, seed, self.tick.saves.stored.clone());
            let reset = assets
                .link()
                .muted(|| self.program.decode(game, &mut fresh))?;
            self.tick.sound.declare();
            Ok(reset)
        })
    }

    pub fn replace_saves(&mut self, saves: BTreeMap<String, Vec<u8>>) {
        self.tick.saves.stored = saves;
    }

    pub fn forget_assets(&mut self) {
        self.painter.forget_assets();
    }
}

fn guarded<T>(run: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|payload| {
        Err(payload.downcast::<Failure>().map_or_else(
            |payload| {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                let message = text
                    .or(payload.downcast_ref::<&str>().copied())
                    .unwrap_or("the game panicked");
                Failure {
                    status: status::PANICKED,
                    message: message.into(),
                }
            },
            |failure| *failure,
        ))
    })
}
