//! Decides what to try when a slot cannot be read as it is stored.

use super::buffered::Patches;
use super::paths::Change;
use super::{Kind, Name, Reader, Source};
use crate::Error;
use crate::error::Cause;
use crate::format::{Cursor, tag};

// The rungs that are tried in turn to fill a slot. Those past the last are further made-up values.
const SAME_PATH: usize = 0;
const SAME_FIELD: usize = 1;
const ZERO: usize = 2;
const SAME_TYPE: usize = 3;

/// What a try costs besides the bytes that it reads.
const FUEL_PER_TRY: usize = 16;

/// The state of a slot that is not simply read from the snapshot.
#[derive(Default)]
pub(super) struct Repair<'a> {
    /// The rung being tried. `None` while the stored value is.
    rung: Option<usize>,
    node: usize,
    /// The snapshot has no value for the slot.
    absent: bool,
    /// How many values can be made up for the slot's type.
    choices: usize,
    first_error: Option<Error>,
    pub patches: Patches<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn repair(&mut self, level: usize) -> &mut Repair<'a> {
        self.frames[level].repair.get_or_insert_default()
    }

    /// Says how many values can be made up for the type being read.
    pub(super) fn offer(&mut self, choices: usize) {
        self.repair(self.frames.len() - 1).choices = choices;
    }

    pub(super) fn burn(&mut self, fuel: usize) -> Result<(), Error> {
        self.fuel = self.fuel.saturating_sub(fuel);
        if self.fuel == 0 {
            Err(Error::fatal(
                "the stored data is too unlike its type to migrate",
            ))
        } else {
            Ok(())
        }
    }

    pub(super) fn begin_absent(&mut self, level: usize, rust_type: Name) {
        self.repair(level).absent = true;
        self.climb(level, rust_type);
    }

    /// Moves to the next rung that has a value to offer.
    fn climb(&mut self, level: usize, rust_type: Name) -> bool {
        let node = self.slot_node(level);
        let kind = self.frames[level].kind;
        let source = self.frames[level].source;
        let last_success = self.paths.nodes[node].rung;
        let repair = self.repair(level);
        let first = repair.rung.map_or(last_success, |rung| rung + 1);
        let choices = repair.choices;
        let resumed = repair.rung.is_none();
        for rung in first.. {
            let found = match (rung, kind, source) {
                (SAME_PATH, ..) => self.fresh_at(node).first().copied(),
                // A state that is all zeros is no game, and a save that is all zeros would replace a real one.
                (_, Kind::Root, _) => return false,
                (SAME_FIELD, Kind::Exact(shape, _) | Kind::Planned(shape, _), Source::Stored) => {
                    self.fresh_cousin(node, (shape.name, shape.variant))
                }
                (SAME_FIELD, ..) => None,
                (SAME_TYPE, ..) => self.fresh_sample(rust_type),
                _ => {
                    let ones =
                        matches!(source, Source::Made(1)) && self.frames[level].variant.is_none();
                    let choice = if rung == ZERO {
                        usize::from(ones)
                    } else {
                        rung - SAME_TYPE
                    };
                    if rung > ZERO && choice >= choices && !resumed {
                        return false;
                    }
                    self.source = Source::Made(choice);
                    None
                }
            };
            if let Some(cursor) = found.filter(|cursor| cursor.rest.first() != Some(&tag::SKIPPED))
            {
                self.cursor = cursor;
                self.source = Source::Fresh;
            } else if rung != ZERO && rung <= SAME_TYPE {
                continue;
            }
            let repair = self.repair(level);
            repair.rung = Some(rung);
            repair.node = node;
            break;
        }
        true
    }

    pub(super) fn end_repair(&mut self, level: usize) -> Result<(), Error> {
        let frame = &mut self.frames[level];
        let Some(repair) = frame.repair.take() else {
            return Ok(());
        };
        let Some(rung) = repair.rung else {
            self.report_patches(&repair.patches);
            return Ok(());
        };
        self.cursor = Cursor {
            rest: frame.start,
            shapes: frame.shapes,
        };
        if !repair.absent {
            self.cursor.skip()?;
        }
        if matches!(frame.source, Source::Stored) {
            self.paths.report(
                repair.node,
                if repair.absent {
                    Change::Added
                } else {
                    Change::Reset
                },
            );
        }
        self.paths.nodes[repair.node].rung = rung;
        self.burn(1)
    }

    /// Prepares another try after `error`. `Ok(false)` means that the element was dropped instead.
    pub(super) fn recover(
        &mut self,
        level: usize,
        error: Error,
        rust_type: Name,
    ) -> Result<bool, Error> {
        let frame = &self.frames[level];
        let stored = frame
            .repair
            .as_ref()
            .is_none_or(|repair| repair.rung.is_none());
        let read = if stored {
            frame.start.len().saturating_sub(self.cursor.rest.len())
        } else {
            0
        };
        if matches!(frame.kind, Kind::Exact(..)) && frame.start.first() == Some(&tag::SKIPPED) {
            self.rewind(level);
            return Err(error);
        } else if matches!(error.cause(), Cause::Fatal(_)) {
            return Err(self.place(level, error));
        }
        self.burn(read + FUEL_PER_TRY)?;
        if rust_type.ends_with("::__Field") {
            return self.recover_tag(level, error);
        }
        let learnt = self.learn(level, &error) || self.patch(level, &error);
        self.rewind(level);
        if learnt {
            // The same source again, now with a better plan.
            if let Some(rung) = self.frames[level]
                .repair
                .as_mut()
                .and_then(|repair| repair.rung.take())
            {
                let node = self.slot_node(level);
                self.paths.nodes[node].rung = rung;
                self.climb(level, rust_type);
            }
            return Ok(true);
        }
        if matches!(self.frames[level].source, Source::Fresh) {
            return Err(error);
        }
        self.repair(level).patches = Patches::default();
        let frame = &self.frames[level];
        let is_key = stored && (self.in_key(level) || frame.at_key());
        if !is_key && self.climb(level, rust_type) {
            self.repair(level).first_error.get_or_insert(error);
            return Ok(true);
        }
        self.give_up(level, error)
    }

    /// A stored tag is never replaced: the fields beside it would be read into some other variant.
    fn recover_tag(&mut self, level: usize, error: Error) -> Result<bool, Error> {
        match (self.frames[level].source, self.source, error.cause()) {
            (Source::Made(_), Source::Made(_), Cause::UnknownVariant(_, [first, ..])) => {
                self.source = Source::Name(first);
                Ok(true)
            }
            _ => Err(error),
        }
    }

    fn give_up(&mut self, level: usize, last_error: Error) -> Result<bool, Error> {
        let node = self.slot_node(level);
        self.paths.nodes[node].rung = SAME_PATH;
        let in_key = self.in_key(level);
        let frame = &mut self.frames[level];
        let error = frame
            .repair
            .take()
            .and_then(|repair| repair.first_error)
            .unwrap_or(last_error);
        if frame.stored && !in_key && matches!(frame.kind, Kind::Seq | Kind::Map) {
            self.cursor.skip()?;
            if frame.at_key() && matches!(frame.kind, Kind::Map) {
                self.cursor.skip()?;
                frame.index += 1;
            }
            self.paths.report(node, Change::Reset);
            return Ok(false);
        }
        Err(match error.cause() {
            Cause::Exhausted(_) => error,
            _ => self.place(level, Error::new(Cause::Exhausted(error.to_string()))),
        })
    }

    fn place(&mut self, level: usize, error: Error) -> Error {
        let node = self.slot_node(level);
        if error.path().is_empty() {
            error.at(self.paths.text(node))
        } else {
            error
        }
    }
}

/// The rung for a slot that has failed `tries` times where the failures could not be seen.
pub(super) fn rung_of_try(tries: usize) -> usize {
    match tries {
        0 => SAME_PATH,
        1 => ZERO,
        _ => SAME_TYPE + tries - 1,
    }
}
