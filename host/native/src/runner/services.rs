//! The `"host.1"` table, as the runner provides it: by asking the host.

use super::crash;
use super::protocol::{AssetReply, Report};
use crate::os::{Socket, traps};
use crate::wire::{self, Inbox, Limits};
use abi_stable::std_types::{ROption, RSlice, RStr};
use jamjack_abi::assets::MAX_IMAGE_SIDE;
use jamjack_abi::tables::{Context, Host, HostTable, Lent, RawAsset, RawCommand};
use jamjack_abi::{RawTable, draw};
use jamjack_abi::{Table, extension};
use jamjack_player::runtime::{CommandQueue, OwnedCommand};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use std::sync::OnceLock;

/// The runner's end of its socket.
pub struct ToHost {
    socket: Socket,
    inbox: Mutex<Inbox>,
    commands: Mutex<CommandQueue>,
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

pub fn connect(socket: Socket) -> &'static ToHost {
    HOST.get_or_init(|| ToHost {
        socket,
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
        if let Err(error) = wire::send(&self.socket, report) {
            eprintln!("{error}");
            traps::leave();
        }
    }

    pub fn receive<T: DeserializeOwned>(&self) -> std::io::Result<T> {
        self.inbox.lock().receive(&self.socket)
    }

    pub fn take_commands(&self) -> Vec<OwnedCommand> {
        self.commands.lock().take()
    }

    pub fn ask(&self, report: &Report) -> AssetReply {
        self.send(report);
        self.receive().unwrap_or_else(|_| traps::leave())
    }
}

extern "C" fn query(name: RStr<'_>) -> ROption<RawTable> {
    // An extension adds no function, so any table says that it is there.
    let name = if extension::ALL.contains(&name.as_str()) {
        HostTable::NAME.into()
    } else {
        name
    };
    RawTable::offer(&TABLE, name).into()
}

extern "C" fn asset(_: Context, kind: u32, name: RStr<'_>, older: u32) -> ROption<RawAsset> {
    let reply = host().ask(&Report::Asset {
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
    reply.map(lend).into()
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
    let reply = host().ask(&Report::Upload {
        name: name.into(),
        size: [width, height],
        rgba: rgba.to_vec().into(),
    });
    reply.map_or(draw::PLACEHOLDER, |(image, _)| image)
}

extern "C" fn command(_: Context, raw: &RawCommand<'_>) {
    host()
        .commands
        .lock()
        .push(raw.kind, &raw.name, raw.values, &raw.bytes);
}

extern "C" fn panicked(message: RStr<'_>, file: RStr<'_>, line: u32) {
    crash::panicked(&message, format!("{file}:{line}"));
}
