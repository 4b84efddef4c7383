//! A shell for tests. Its clock is its own, and it can be killed between any two writes.

use crate::games::{ID, SEEN, Seen, Tokens, tokens_in};
use crate::storage::MemoryStorage;
use anyhow::{Result, ensure};
use jamjack_player::game::{Catalog, CatalogWatch, Entry as Listed, Game};
use jamjack_player::input::{Control, InputEvent, Key};
use jamjack_player::progress::parse_saves;
use jamjack_player::shell::{Devices, Effect};
use jamjack_player::storage::{Entry, Job, Lock, Storage, Writer};
use jamjack_player::{Launch, Player, Seams};
use jamjack_sound::{Mixer, RATE};
use parking_lot::Mutex;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const SAVES: &str = "saves/hoarder.saves";
const TICKS_PER_FRAME: u32 = 6;

/// The tokens in a file of saves.
pub fn tokens_at(disk: &MemoryStorage, key: &str) -> Tokens {
    let saves = disk
        .read(key, u64::MAX)
        .unwrap()
        .map(|file| parse_saves(&file).unwrap().0);
    saves
        .unwrap_or_default()
        .values()
        .flat_map(|purse| tokens_in(purse))
        .collect()
}

/// The tokens in the saves and in all of their backups.
pub fn recoverable(disk: &MemoryStorage) -> Tokens {
    let folder = format!("backups/{ID}");
    let backups = disk
        .list(&folder)
        .into_iter()
        .filter(|entry| entry.name.ends_with(".saves"));
    let keys = backups
        .map(|entry| format!("{folder}/{}", entry.name))
        .chain([SAVES.into()]);
    keys.flat_map(|key| tokens_at(disk, &key)).collect()
}

/// What goes wrong between one host and the disk, and what it has written there.
#[derive(Default)]
pub struct Wiring {
    /// After this many more changes the host is dead, and no others arrive.
    pub changes_left: Option<u32>,
    /// Keys that start with this cannot be written.
    pub refused: Option<&'static str>,
    /// The tokens of each file of saves that has arrived.
    pub saved: Vec<Tokens>,
    pub bytes_written: usize,
}

struct WiredDisk {
    disk: MemoryStorage,
    wiring: Arc<Mutex<Wiring>>,
}

impl WiredDisk {
    fn change(&self, key: &str, change: impl FnOnce(&mut Wiring) -> Result<()>) -> Result<()> {
        let mut wiring = self.wiring.lock();
        ensure!(
            wiring.refused.is_none_or(|prefix| !key.starts_with(prefix)),
            "{key}: no space left"
        );
        ensure!(wiring.changes_left != Some(0), "the host is dead");
        wiring.changes_left = wiring.changes_left.map(|left| left - 1);
        change(&mut wiring)
    }
}

impl Storage for WiredDisk {
    fn read(&self, key: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        self.disk.read(key, limit)
    }

    fn contains(&self, key: &str) -> bool {
        self.disk.contains(key)
    }

    fn write(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.change(key, |wiring| {
            self.disk.write(key, bytes)?;
            wiring.bytes_written += bytes.len();
            wiring
                .saved
                .extend((key == SAVES).then(|| tokens_at(&self.disk, key)));
            Ok(())
        })
    }

    fn remove(&self, key: &str) -> Result<()> {
        self.change(key, |_| self.disk.remove(key))
    }

    fn list(&self, folder: &str) -> Vec<Entry> {
        self.disk.list(folder)
    }

    fn lock(&self, key: &str) -> Result<Lock> {
        self.disk.lock(key)
    }

    fn try_lock(&self, key: &str) -> Result<Option<Lock>> {
        self.disk.try_lock(key)
    }

    fn locate(&self, key: &str) -> String {
        self.disk.locate(key)
    }
}

/// Runs its jobs a frame late, as a thread might.
struct LateWriter {
    storage: Arc<WiredDisk>,
    jobs: RefCell<VecDeque<Job>>,
}

impl Writer for LateWriter {
    fn push(&self, job: Job) {
        self.jobs.borrow_mut().push_back(job);
    }

    fn flush(&self) {
        self.jobs
            .take()
            .into_iter()
            .for_each(|job| job(&*self.storage));
    }
}

struct OneGame(Game);

impl Catalog for OneGame {
    fn list(&self) -> Vec<Listed> {
        vec![Listed {
            id: ID.into(),
            key: self.0.key.clone(),
            title: ID.into(),
            game: Ok(self.0.clone()),
            broken: None,
            stamp: 0,
        }]
    }

    fn watch(&self) -> CatalogWatch {
        Box::new(|| None)
    }
}

pub struct Host {
    pub player: Player,
    pub wiring: Arc<Mutex<Wiring>>,
    /// The game's state as it was last drawn.
    pub seen: Option<Seen>,
    pub printed: String,
    pub exported: Option<Vec<u8>>,
    /// The name of each event that has been logged.
    pub events: Vec<String>,
    /// Everything that has been heard, if anyone is listening.
    pub heard: Option<Vec<f32>>,
    mixer: Arc<Mutex<Mixer>>,
    writer: Rc<LateWriter>,
    now: Instant,
}

impl Host {
    /// Opens on `first`, or on a library that has only `game`.
    pub fn open(disk: &MemoryStorage, game: Game, first: Option<Launch>) -> Self {
        let wiring = Arc::<Mutex<Wiring>>::default();
        let storage = Arc::new(WiredDisk {
            disk: disk.clone(),
            wiring: wiring.clone(),
        });
        let writer = Rc::new(LateWriter {
            storage: storage.clone(),
            jobs: RefCell::default(),
        });
        let mixer = Arc::new(Mutex::new(Mixer::new()));
        let seams = Seams {
            storage,
            writer: writer.clone(),
            catalog: Rc::new(OneGame(game)),
            mixer: mixer.clone(),
        };
        let devices = Devices {
            size: [960, 540],
            ..Devices::default()
        };
        let now = Instant::now();
        let mut host = Self {
            player: Player::new(seams, devices, first, now),
            wiring,
            seen: None,
            printed: String::new(),
            exported: None,
            events: Vec::new(),
            heard: None,
            mixer,
            writer,
            now,
        };
        host.frame(0);
        host
    }

    /// As `jamjack play` does.
    pub fn play(disk: &MemoryStorage, game: Game) -> Self {
        let launch = Launch::new(game.clone(), jamjack_player::Start::Continue);
        Self::open(disk, game, Some(launch))
    }

    pub fn frame(&mut self, ticks: u32) {
        self.now += Duration::from_secs(ticks.into()) / 60;
        self.writer.flush();
        self.player.update(ticks, self.now);
        self.player.presented();
        self.seen = SEEN.take().or(self.seen.take());
        if let Some(heard) = &mut self.heard {
            let before = heard.len();
            heard.resize(before + (2 * ticks * RATE / 60) as usize, 0.0);
            self.mixer.lock().render(&mut heard[before..]);
        }
        self.take_effects();
    }

    fn take_effects(&mut self) {
        for effect in self.player.take_effects() {
            match effect {
                Effect::Export { bytes, .. } => self.exported = Some(bytes),
                Effect::Print(text) => self.printed += &text,
                Effect::Log(event) => self
                    .events
                    .extend(event["event"].as_str().map(String::from)),
                _ => {}
            }
        }
    }

    /// Lets this many ticks of real time pass, rounded up to whole frames.
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks.div_ceil(TICKS_PER_FRAME)).for_each(|_| self.frame(TICKS_PER_FRAME));
        self
    }

    /// Taps each of the keys, with a tick after each.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            self.set_key(name, true);
            self.set_key(name, false);
            self.frame(1);
        }
        self
    }

    pub fn set_key(&mut self, name: &str, down: bool) {
        let control = Control::Key(Key::named(name).unwrap());
        self.player.handle(
            &InputEvent::Control {
                control,
                pad: 0,
                down,
            },
            self.now,
        );
    }

    pub fn title(&self) -> String {
        self.player.window().title
    }

    pub fn state(&self) -> Seen {
        self.seen.clone().expect("the game has not been drawn")
    }

    /// Closes the window.
    pub fn quit(&mut self) -> Result<()> {
        self.player.handle(&InputEvent::Quit, self.now);
        assert!(self.player.has_quit());
        let saved = self.player.finish(self.now);
        self.take_effects();
        saved
    }
}
