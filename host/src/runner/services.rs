//! The `"host.1"` table, as the runner provides it: by asking the host.

use super::last_words;
use super::protocol::{Command, MAX_COMMANDS, Report, Supply};
use crate::linux::{Line, traps};
use crate::wire::{self, Inbox, Limits};
use abi_stable::std_types::{ROption, RSlice, RStr};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::tables::{Context, Host, HostTable, Lent, RawAsset, RawCommand};
use jamjack_abi::{RawTable, command, draw};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use std::sync::OnceLock;

/// The runner's end of its line.
pub struct ToHost {
    line: Line,
    inbox: Mutex<Inbox>,
    commands: Mutex<Vec<Command>>,
    lent: Mutex<Vec<u8>>,
}

/// A static, because panics and signals have no other way to it.
static HOST: OnceLock<ToHost> = OnceLock::new();
static TABLE: HostTable = HostTable {
    asset,
    upload,
    command,
    panicked,
};

pub fn connect(line: Line) -> &'static ToHost {
    HOST.get_or_init(|| ToHost {
        line,
        inbox: Mutex::new(Inbox::new(Limits::NONE)),
        commands: Mutex::default(),
        lent: Mutex::default(),
    })
}

pub fn host() -> &'static ToHost {
    HOST.get().unwrap_or_else(|| traps::leave())
}

impl ToHost {
    pub fn as_abi(&self) -> Host {
        Host {
            context: std::ptr::null_mut(),
            query,
        }
    }

    pub fn send(&self, report: &Report) {
        if let Err(error) = wire::send(&self.line, report) {
            eprintln!("{error}");
            traps::leave();
        }
    }

    pub fn receive<T: DeserializeOwned>(&self) -> std::io::Result<T> {
        self.inbox.lock().receive(&self.line)
    }

    pub fn take_commands(&self) -> Vec<Command> {
        std::mem::take(&mut self.commands.lock())
    }

    fn ask(&self, report: &Report) -> Supply {
        self.send(report);
        self.receive().unwrap_or_else(|_| traps::leave())
    }
}

extern "C" fn query(name: RStr<'_>) -> ROption<RawTable> {
    RawTable::offer(&TABLE, name).into()
}

extern "C" fn asset(_: Context, kind: u32, name: RStr<'_>, older: u32) -> ROption<RawAsset> {
    let supply = host().ask(&Report::Asset {
        kind,
        name: name.into(),
        older,
    });
    let mut lent = host().lent.lock();
    let lend = |(image, description): (u32, serde_bytes::ByteBuf)| {
        *lent = description.into_vec();
        RawAsset {
            image,
            description: Lent::new(&lent),
        }
    };
    supply.map(lend).into()
}

extern "C" fn upload(
    _: Context,
    name: RStr<'_>,
    width: u32,
    height: u32,
    rgba: RSlice<'_, u8>,
) -> u32 {
    if width.max(height) > MAX_IMAGE_SIDE {
        return draw::PLACEHOLDER;
    }
    let supply = host().ask(&Report::Upload {
        name: name.into(),
        size: [width, height],
        rgba: rgba.to_vec().into(),
    });
    supply.map_or(draw::PLACEHOLDER, |(image, _)| image)
}

extern "C" fn command(_: Context, raw: &RawCommand<'_>) {
    let mut commands = host().commands.lock();
    // A game that stores one save again and again would outgrow a message. Across other saves the order
    // matters, since one may only fit once another has shrunk.
    if raw.kind == command::SAVE
        && let Some(last) = commands
            .iter()
            .rposition(|earlier| earlier.kind == command::SAVE)
        && commands[last].name == *raw.name
    {
        commands.remove(last);
    }
    // Half of the room is kept for saves and the like, which a din of sounds must not crowd out.
    if commands.len()
        < if raw.kind == command::PLAY {
            MAX_COMMANDS / 2
        } else {
            MAX_COMMANDS
        }
    {
        let (name, bytes) = (raw.name.into(), raw.bytes.to_vec().into());
        commands.push(Command {
            kind: raw.kind,
            name,
            values: raw.values,
            bytes,
        });
    }
}

extern "C" fn panicked(message: RStr<'_>, file: RStr<'_>, line: u32) {
    last_words::panicked(&message, format!("{file}:{line}"));
}
