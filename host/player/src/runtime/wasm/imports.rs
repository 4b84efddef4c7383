//! The `host.1` table, as a wasm game calls it.

use super::memory::{Memory, OUTSIDE, read, read_many, write};
use crate::assets::GameAssets;
use crate::runtime::{CommandQueue, CrashReport, Fault, MAX_FETCHES, OwnedCommand};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::command::MAX_SAVED_BYTES;
use jamjack_abi::draw::PLACEHOLDER;
use jamjack_abi::extension;
use jamjack_abi::tables::status;
use jamjack_abi::text::MAX_PARAGRAPH_BYTES;
use jamjack_abi::wasm::{Asset, host};
use jamjack_assets::Pixels;
use std::cell::RefCell;
use std::sync::Arc;

/// Text is cut off here, which is past the length of any name or message that counts.
const MAX_TEXT: u32 = 2 * MAX_PARAGRAPH_BYTES as u32;
/// What the commands of one tick may carry together.
const MAX_COMMAND_BYTES: usize = 8 * MAX_SAVED_BYTES;

/// Where a game's assets come from.
pub trait AssetSource {
    /// An image number and a description.
    fn get(&self, kind: u32, name: &str, older: u32) -> Option<(u32, Arc<[u8]>)>;
    fn upload(&self, name: &str, pixels: Pixels) -> Option<u32>;
}

impl AssetSource for GameAssets {
    fn get(&self, kind: u32, name: &str, older: u32) -> Option<(u32, Arc<[u8]>)> {
        self.get(kind, name, older)
    }

    fn upload(&self, name: &str, pixels: Pixels) -> Option<u32> {
        self.upload(name, pixels)
    }
}

/// Why a game is about to trap.
enum Reported {
    Failed {
        status: u32,
        message: String,
        place: Option<String>,
    },
    Refused(Fault),
}

struct State<A> {
    assets: A,
    fetches: usize,
    /// That of the asset which was found last.
    description: Arc<[u8]>,
    /// Those of the last tick that is done, with any from drawing after it.
    commands: CommandQueue,
    /// Those since the last tick was done.
    unfinished: CommandQueue,
    ticks_done: usize,
    reported: Option<Reported>,
}

pub struct Imports<A = GameAssets>(RefCell<State<A>>);

impl<A: AssetSource> Imports<A> {
    pub fn new(assets: A) -> Self {
        Self(RefCell::new(State::new(assets)))
    }

    /// Answers an import of [`host::TABLE`]. With `None` the engine has to trap, as it does for any other table's.
    pub fn call(&self, name: &str, arguments: [u32; 6], memory: &dyn Memory) -> Option<u32> {
        let mut state = self.0.borrow_mut();
        let answer = state.answer(name, arguments, memory);
        if answer.is_none() {
            state
                .reported
                .get_or_insert_with(|| Reported::Refused(Fault::misbehaved(OUTSIDE)));
        }
        answer
    }

    pub(super) fn begin(&self, assets: A) {
        self.0.replace(State::new(assets));
    }

    pub(super) fn ticks_done(&self) -> usize {
        self.0.borrow().ticks_done
    }

    pub(super) fn take_commands(&self) -> Vec<OwnedCommand> {
        let mut state = self.0.borrow_mut();
        let mut commands = state.commands.take();
        commands.append(&mut state.unfinished.take());
        commands
    }

    /// The fault behind a trap, if the game or this table knows it.
    pub(super) fn explain(&self, report: CrashReport) -> Option<Fault> {
        Some(match self.0.borrow_mut().reported.take()? {
            Reported::Failed {
                status,
                message,
                place,
            } => Fault::from_status(status, message, CrashReport { place, ..report }),
            Reported::Refused(fault) => fault,
        })
    }
}

impl<A: AssetSource> State<A> {
    fn new(assets: A) -> Self {
        Self {
            assets,
            fetches: 0,
            description: Arc::default(),
            commands: CommandQueue::default(),
            unfinished: CommandQueue::default(),
            ticks_done: 0,
            reported: None,
        }
    }

    fn refuse(&mut self, fault: Fault) -> Option<u32> {
        self.reported = Some(Reported::Refused(fault));
        None
    }

    fn answer(&mut self, import: &str, arguments: [u32; 6], memory: &dyn Memory) -> Option<u32> {
        let text = |offset, length: u32| {
            let bytes: Vec<u8> = read_many(memory, offset, length.min(MAX_TEXT))?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        self.fetches += usize::from(matches!(import, host::ASSET | host::UPLOAD));
        match (import, arguments) {
            _ if self.fetches > MAX_FETCHES => return self.refuse(Fault::too_many_fetches()),
            (host::QUERY, [name, length, ..]) => {
                let name = text(name, length)?;
                return Some((name == host::TABLE || extension::ALL.contains(&&*name)).into());
            }
            (host::ASSET, [kind, name, length, older, out, _]) => {
                let Some((image, description)) = self.assets.get(kind, &text(name, length)?, older)
                else {
                    return Some(0);
                };
                let asset = Asset {
                    image,
                    description_length: description.len() as u32,
                };
                self.description = description;
                return write(memory, out, bytemuck::bytes_of(&asset)).map(|()| 1);
            }
            (host::DESCRIPTION, [out, ..]) => write(memory, out, &self.description)?,
            (host::UPLOAD, [name, length, width, height, rgba, bytes]) => {
                if width.max(height) > MAX_IMAGE_SIDE || bytes != width * height * 4 {
                    return Some(PLACEHOLDER);
                }
                let pixels = Pixels {
                    size: [width, height],
                    rgba: read_many(memory, rgba, bytes)?,
                };
                return Some(
                    self.assets
                        .upload(&text(name, length)?, pixels)
                        .unwrap_or(PLACEHOLDER),
                );
            }
            (host::COMMAND, [kind, name, length, values, bytes, count]) => {
                if self.unfinished.bytes().saturating_add(count as usize) > MAX_COMMAND_BYTES {
                    return self
                        .refuse(Fault::misbehaved("the commands of one tick were too large"));
                }
                self.unfinished.push(
                    kind,
                    &text(name, length)?,
                    read(memory, values)?,
                    &read_many(memory, bytes, count)?,
                );
            }
            (host::TICK_DONE, _) => {
                self.commands = std::mem::take(&mut self.unfinished);
                self.ticks_done += 1;
            }
            (host::PANICKED, [message, length, file, file_length, line, _]) => {
                let place = Some(format!("{}:{line}", text(file, file_length)?));
                self.reported = Some(Reported::Failed {
                    status: status::PANICKED,
                    message: text(message, length)?,
                    place,
                });
            }
            (host::FAILED, [status, message, length, ..]) => {
                self.reported = Some(Reported::Failed {
                    status,
                    message: text(message, length)?,
                    place: None,
                });
            }
            _ => {
                return self.refuse(Fault::misbehaved(format!(
                    "it called {import}, which this Jamjack does not have"
                )));
            }
        }
        Some(0)
    }
}
