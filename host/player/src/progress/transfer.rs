//! A game's progress as one file, which the player carries between browsers and desktops.

use super::backups::{Backup, Reason, Source};
use super::format;
use super::sealed::{Broken, Envelope};
use super::store::Stored;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub const EXPORT_EXTENSION: &str = "jamsave";
const EXPORT: Envelope = Envelope {
    magic: b"JAMCARRY",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct Body {
    id: String,
    saves_file: ByteBuf,
    run_file: Option<ByteBuf>,
}

pub(super) fn export(id: &str, stored: &Stored) -> Vec<u8> {
    let body = Body {
        id: id.into(),
        saves_file: format::saves_file(&stored.saves, stored.build).into(),
        run_file: stored
            .run
            .as_ref()
            .map(|run| format::run_file(run, None).into()),
    };
    format::seal(&EXPORT, &body)
}

/// The id of the game whose progress a file holds, and that progress.
pub fn import(file: &[u8]) -> Result<(String, Backup), Broken> {
    let Body {
        id,
        saves_file,
        run_file,
    } = postcard::from_bytes(EXPORT.open(file)?.1)?;
    let (saves, build) = format::parse_saves(&saves_file)?;
    let run = run_file
        .map(|file| format::parse_run(&file))
        .transpose()?
        .map(|(run, _)| run);
    let has_run = run.is_some();
    let source = Source::Loaded(Stored {
        saves: saves.into(),
        build,
        run,
    });
    Ok((
        id,
        Backup {
            reason: Reason::Imported,
            made: 0,
            has_run,
            source,
        },
    ))
}
