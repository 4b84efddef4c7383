//! The bytes of a game's saves, its kept run and that run's journal. docs/progress.md describes them.

use super::sealed::{Broken, Envelope};
use crate::runtime::Saves;
use crate::session::{BuildId, Run};
use jamjack_abi::input::InputFrame;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::borrow::Cow;
use xxhash_rust::xxh3::xxh3_64;

const SAVES: Envelope = Envelope {
    magic: b"JAMSAVES",
    version: 1,
};
const RUN: Envelope = Envelope {
    magic: b"JAMPAUSE",
    version: 2,
};
const JOURNAL: Envelope = Envelope {
    magic: b"JAMSTEPS",
    version: 1,
};

/// Tells one content of a file from another. A file that does not exist has that of no bytes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    pub fn of(file: &[u8]) -> Self {
        Self(xxh3_64(file))
    }

    /// For a file's name.
    pub fn short(self) -> String {
        format!("{:08x}", self.0 as u32)
    }
}

/// A saves file that is about to be written. A run is written first, with this in it, so that a host which
/// ends between the two writes leaves the next one all that it needs.
#[derive(Clone, Serialize, Deserialize)]
pub struct NextSaves {
    pub replaces: Digest,
    pub file: ByteBuf,
}

/// What a run holds besides its snapshot. A journal replaces it, and spares writing the snapshot again.
#[derive(Default, Serialize, Deserialize)]
pub struct Tail {
    pub inputs: Vec<InputFrame>,
    pub next_saves: Option<NextSaves>,
}

#[derive(Serialize, Deserialize)]
struct RunBody<'a> {
    build: BuildId,
    #[serde(borrow, with = "serde_bytes")]
    snapshot: Cow<'a, [u8]>,
    tail: Tail,
}

#[derive(Serialize, Deserialize)]
struct JournalBody {
    run: Digest,
    tail: Tail,
}

pub fn seal(envelope: &Envelope, body: &impl Serialize) -> Vec<u8> {
    envelope.seal(&postcard::to_stdvec(body).expect("plain data always serialises"))
}

pub fn saves_file(saves: &Saves, build: BuildId) -> Vec<u8> {
    match build {
        BuildId::UNKNOWN => seal(&SAVES, saves),
        build => seal(&SAVES, &(saves, build)),
    }
}

/// The saves in a file, and the build that wrote them, which the file need not name.
pub fn parse_saves(file: &[u8]) -> Result<(Saves, BuildId), Broken> {
    let (_, body) = SAVES.open(file)?;
    let (saves, rest) = postcard::take_from_bytes(body)?;
    Ok((
        saves,
        postcard::from_bytes(rest).unwrap_or(BuildId::UNKNOWN),
    ))
}

fn tail(run: &Run, next_saves: Option<NextSaves>) -> Tail {
    Tail {
        inputs: run.inputs.clone(),
        next_saves,
    }
}

pub fn run_file(run: &Run, next_saves: Option<NextSaves>) -> Vec<u8> {
    let body = RunBody {
        build: run.build,
        snapshot: Cow::Borrowed(&run.snapshot),
        tail: tail(run, next_saves),
    };
    seal(&RUN, &body)
}

pub fn parse_run(file: &[u8]) -> Result<(Run, Option<NextSaves>), Broken> {
    let RunBody {
        build,
        snapshot,
        tail,
    } = match RUN.open(file)? {
        (1, snapshot) => RunBody {
            build: BuildId::UNKNOWN,
            snapshot: snapshot.into(),
            tail: Tail::default(),
        },
        (_, body) => postcard::from_bytes(body)?,
    };
    Ok((
        Run {
            build,
            snapshot: snapshot[..].into(),
            inputs: tail.inputs,
        },
        tail.next_saves,
    ))
}

/// `run_file` is that of the file which holds the run's snapshot.
pub fn journal_file(run_file: Digest, run: &Run, next_saves: Option<NextSaves>) -> Vec<u8> {
    seal(
        &JOURNAL,
        &JournalBody {
            run: run_file,
            tail: tail(run, next_saves),
        },
    )
}

/// What a journal adds to the run in `run_file`, unless it is another run's.
pub fn parse_journal(run_file: Digest, file: &[u8]) -> Result<Option<Tail>, Broken> {
    let (_, body) = JOURNAL.open(file)?;
    let JournalBody { run, tail } = postcard::from_bytes(body)?;
    Ok((run == run_file).then_some(tail))
}
