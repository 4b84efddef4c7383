//! Random sequences of all that can befall a player, none of which may lose what was stored.

use crate::games::{Seen, Tokens, version};
use crate::host::{Host, SAVES, recoverable, tokens_at};
use crate::storage::MemoryStorage;
use jamjack_api::Random;
use jamjack_player::{Launch, Start};
use rand::{RngExt, SeedableRng};

const SEQUENCES: u64 = 500;
const STEPS: usize = 24;
const TEN_SECONDS: u64 = 600;

#[derive(Clone, Copy, Debug)]
enum Step {
    Play(u32),
    Store,
    Grow,
    Pause,
    Rewind,
    Restart,
    Crash,
    /// The game quits by itself.
    End,
    /// Back to the library, and Continue.
    Leave,
    Close,
    /// Stores, and dies after this many more changes to the disk.
    Kill(u32),
    /// Ends the host, in one way or the other, and opens this version: an update or a downgrade.
    Install {
        version: usize,
        killed: bool,
    },
    SecondWindow,
    BringBack,
}

impl Step {
    fn random(rng: &mut Random) -> Self {
        match rng.random_range(0..20) {
            0..3 => Self::Play(rng.random_range(1..60)),
            3 => Self::Play(rng.random_range(60..800)),
            4..7 => Self::Store,
            7 => [Self::Grow, Self::Rewind][rng.random_range(0..2)],
            8 => Self::Pause,
            9 => Self::Restart,
            10 => [Self::Crash, Self::End][rng.random_range(0..2)],
            11 => Self::Leave,
            12 => Self::Close,
            13..16 => Self::Kill(rng.random_range(0..5)),
            16..18 => Self::Install {
                version: rng.random_range(0..3),
                killed: rng.random(),
            },
            18 => Self::SecondWindow,
            _ => Self::BringBack,
        }
    }
}

/// A disk, the host that is playing on it, and all that has ever been stored there.
struct World {
    disk: MemoryStorage,
    host: Option<Host>,
    version: usize,
    ever_stored: Tokens,
    last_stored: Tokens,
}

impl World {
    fn new(seed: u64) -> Self {
        let disk = MemoryStorage::default();
        let mut launch = Launch::new(version(0), Start::NewGame);
        launch.options.seed = seed;
        let host = Some(Host::open(&disk, version(0), Some(launch)));
        let mut world = Self {
            disk,
            host,
            version: 0,
            ever_stored: Tokens::new(),
            last_stored: Tokens::new(),
        };
        world.settle(false);
        world
    }

    fn host(&mut self) -> &mut Host {
        self.host.as_mut().unwrap()
    }

    /// Checks the writes so far. Unless the saves `may_shrink`, each has to hold all that the one before did.
    fn audit(&mut self, may_shrink: bool) {
        let saved = std::mem::take(&mut self.host().wiring.lock().saved);
        for tokens in saved {
            assert!(
                may_shrink || tokens.is_superset(&self.last_stored),
                "progress was stored over"
            );
            self.ever_stored.extend(&tokens);
            self.last_stored = tokens;
        }
        assert!(
            recoverable(&self.disk).is_superset(&self.ever_stored),
            "progress is nowhere"
        );
    }

    /// Has the game store its whole purse, and waits until that is on the disk.
    fn settle(&mut self, may_shrink: bool) {
        let tokens = self.host().keys("Up").wait(30).state().tokens;
        assert_eq!(tokens_at(&self.disk, SAVES), tokens);
        self.audit(may_shrink);
    }

    /// Drops the host, with whatever it has not written, and opens the next. Returns the state before and after.
    fn reopen(&mut self) -> (Seen, Seen) {
        self.audit(false);
        let before = self.host.take().unwrap().state();
        let host = self
            .host
            .insert(Host::play(&self.disk, version(self.version)));
        (before, host.state())
    }

    fn kill(&mut self, changes_left: u32) {
        self.host().wiring.lock().changes_left = Some(changes_left);
        self.host().keys("Up").wait(18);
    }

    fn take(&mut self, step: Step) {
        let before = self.host().state();
        match step {
            Step::Play(ticks) => _ = self.host().wait(ticks),
            Step::Store => _ = self.host().keys("Up"),
            Step::Grow => _ = self.host().keys("Right"),
            Step::Pause => _ = self.host().keys("Escape").wait(12).keys("Return"),
            Step::Rewind => _ = self.host().keys("Escape Down Return Left Left Return"),
            Step::Restart => {
                let after = self.host().keys("F5 Right Return").wait(30).state();
                assert!(after.run != before.run && after.tokens == before.tokens);
            }
            Step::Crash => {
                self.host().keys("Down").quit().unwrap();
                let (_, after) = self.reopen();
                assert!(after.run == before.run && after.tokens == before.tokens);
            }
            Step::End => {
                let after = self.host().keys("Left Return").wait(30).state();
                assert!(after.run != before.run && after.tokens == before.tokens);
            }
            Step::Leave => assert_eq!(self.host().keys("Escape Escape Return").state(), before),
            Step::Close => {
                self.host().quit().unwrap();
                assert_eq!(self.reopen().1, before);
            }
            Step::Kill(changes_left) => {
                self.kill(changes_left);
                let (killed, after) = self.reopen();
                assert!(
                    after.run == killed.run && after.ticks + TEN_SECONDS >= killed.ticks,
                    "{killed:?} became {after:?}"
                );
                assert!(after.tokens.is_superset(&self.last_stored));
            }
            Step::Install { version, killed } => {
                if killed {
                    self.kill(version as u32 + 1);
                } else {
                    self.host().quit().unwrap();
                }
                let is_other = std::mem::replace(&mut self.version, version) != version;
                self.reopen();
                self.settle(is_other);
            }
            Step::SecondWindow => {
                let mut second = Host::play(&self.disk, version(self.version));
                second.keys("Up").wait(60);
                assert_eq!(second.seen, None);
                let left = self.host().keys("Up Escape Escape").wait(30).state();
                self.audit(false);
                assert_eq!(second.wait(12).state(), left);
                self.host = Some(second);
            }
            Step::BringBack => {
                self.host()
                    .keys("F5 Right Return")
                    .wait(30)
                    .keys("Escape Down Down Right Return End Up Return Right Return");
                self.settle(true);
            }
        }
        self.audit(false);
    }
}

#[test]
fn no_stored_progress_is_ever_lost() {
    for seed in 0..SEQUENCES {
        let mut rng = Random::seed_from_u64(seed);
        let steps: Vec<_> = (0..STEPS).map(|_| Step::random(&mut rng)).collect();
        let mut world = World::new(seed);
        for (index, &step) in steps.iter().enumerate() {
            let taken = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| world.take(step)));
            assert!(taken.is_ok(), "sequence {seed}: {:?}", &steps[..=index]);
        }
        world.settle(false);
    }
}
