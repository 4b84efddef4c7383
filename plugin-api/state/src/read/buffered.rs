//! Migrates what serde buffers before it reads: flattened structs and tagged enums.
//!
//! Their errors come after the last field and name no place, so the field at fault is found by leaving
//! out one at a time until the error changes.

use super::paths::{Change, Step};
use super::{Kind, Reader, Source};
use crate::Error;
use crate::error::Cause;
use crate::format::{Head, Shape, tag};

/// How many kinds of value can be made up for a type that does not say what it wants.
pub(super) const GUESSES: usize = 7;

/// The changes made to the fields of the one record in a slot.
#[derive(Default)]
pub(super) struct Patches<'a> {
    /// The record's path.
    node: usize,
    /// The record is two levels inside the slot, not one.
    nested: bool,
    stored: Vec<&'a str>,
    omitted: Vec<&'a str>,
    /// The field left out on trial, counted from the last, and the error that it should change.
    trial: Option<(usize, Cause)>,
    /// Each with its number of failed tries. The first try is the fresh value; the rest are guesses.
    supplied: Vec<(&'a str, usize)>,
}

impl<'a> Patches<'a> {
    fn on_trial(&self) -> Option<&'a str> {
        self.stored
            .iter()
            .rev()
            .nth(self.trial.as_ref()?.0)
            .copied()
    }

    /// Takes in the error of the last try, and says whether another is worth making.
    fn adjust(&mut self, cause: &Cause) -> bool {
        if let Some(field) = self.on_trial()
            && let Some((count, before)) = self.trial.take()
        {
            if before == *cause {
                self.trial = Some((count + 1, before));
                return self.on_trial().is_some();
            }
            self.omitted.push(field);
        }
        if let Cause::MissingField(name) = cause
            && !self.has(name)
        {
            self.supplied.push((name, 0));
            true
        } else if let Some((_, tries)) = self.supplied.last_mut() {
            *tries += 1;
            *tries <= GUESSES
        } else {
            self.trial = Some((0, cause.clone()));
            self.on_trial().is_some()
        }
    }

    fn has(&self, name: &str) -> bool {
        self.stored.contains(&name) && !self.omitted.contains(&name)
            || self.supplied.iter().any(|it| it.0 == name)
    }
}

impl<'a> Reader<'a> {
    /// Adjusts the patches of the record that raised `error` inside the current slot of `level`.
    pub(super) fn patch(&mut self, level: usize, error: &Error) -> bool {
        let top = self.frames.len() - 1;
        let frame = &self.frames[top];
        // An untagged enum with a field left out could match another variant.
        let hopeless = match error.cause() {
            Cause::Misfit(message) => message.contains("untagged enum"),
            cause => matches!(cause, Cause::Exhausted(_)),
        };
        let Kind::Loose(shape) = frame.kind else {
            return false;
        };
        // An adjacently tagged enum has its record inside a struct whose slots cannot be read twice.
        let nested = top == level + 2
            && matches!(
                self.frames[level + 1].kind,
                Kind::Exact(..) | Kind::Planned(..)
            );
        if hopeless || top != level + 1 && !nested || self.in_key(top) {
            return false;
        }
        if matches!(frame.source, Source::Made(_)) {
            return self.repair(level).patches.adjust(error.cause());
        } else if matches!(frame.source, Source::Fresh) {
            return false;
        }
        let node = self.frame_node(top);
        self.rewind(level);
        let mut record = self.cursor;
        while record.head().is_ok_and(|head| head.wraps()) {}
        // Without its tag, the other fields would be read into some other variant.
        if let Ok(Head::Str(tag)) = { record }.head()
            && matches!(error.cause(), Cause::UnknownVariant(name, _) if name == tag)
        {
            return false;
        }
        let patches = &mut self.repair(level).patches;
        patches.node = node;
        patches.nested = nested;
        if patches.stored.is_empty() {
            patches.stored = shape.fields.clone();
            if shape.fields.is_empty() && !nested {
                patches
                    .stored
                    .extend(
                        record
                            .siblings()
                            .step_by(2)
                            .filter_map(|mut key| match key.head() {
                                Ok(Head::Str(key)) => Some(key),
                                _ => None,
                            }),
                    );
            }
        }
        patches.stored.len() <= MAX_FIELDS && patches.adjust(error.cause())
    }

    pub(super) fn report_patches(&mut self, patches: &Patches<'a>) {
        let supplied = patches.supplied.iter().map(|(name, _)| *name);
        for name in patches
            .omitted
            .iter()
            .copied()
            .chain(patches.on_trial())
            .chain(supplied)
        {
            let node = self.paths.child(patches.node, Step::Field(name));
            self.paths.report(
                node,
                if patches.stored.contains(&name) {
                    Change::Reset
                } else {
                    Change::Added
                },
            );
        }
    }

    /// Like `next_field`. A shape with no fields stands for a map whose keys are the names.
    pub(super) fn next_loose_field(
        &mut self,
        level: usize,
        shape: &'a Shape<'a>,
    ) -> Result<bool, Error> {
        let (outer, inner) = self.frames.split_at_mut(level);
        let frame = &mut inner[0];
        let patches = outer
            .iter()
            .rev()
            .zip([false, true])
            .find_map(|(outer, nested)| {
                outer
                    .repair
                    .as_ref()
                    .map(|repair| &repair.patches)
                    .filter(|patches| patches.nested == nested)
            });
        while frame.stored {
            if self.cursor.eat(tag::END) {
                frame.stored = false;
                frame.index = 0;
                break;
            }
            frame.field = match shape.fields.get(frame.index) {
                Some(name) => name,
                None => match self.cursor.head()? {
                    Head::Str(name) => name,
                    _ => return Err(Error::misfit("a key is not a name")),
                },
            };
            frame.index += 1;
            if patches.is_some_and(|it| {
                it.omitted.contains(&frame.field) || it.on_trial() == Some(frame.field)
            }) {
                self.cursor.skip()?;
            } else if !self.cursor.eat(tag::SKIPPED) {
                self.source = Source::Name(frame.field);
                return Ok(true);
            }
        }
        let Some(&(name, tries)) = patches.and_then(|it| it.supplied.get(frame.index)) else {
            return Ok(false);
        };
        frame.index += 1;
        frame.field = name;
        let node = self.slot_node(level);
        self.paths.nodes[node].rung = super::recover::rung_of_try(tries);
        self.source = Source::Name(name);
        Ok(true)
    }
}

/// The search for the field at fault is quadratic, so a larger record is reset whole.
const MAX_FIELDS: usize = 128;
