//! Finds values in the fresh state: by path, by field and by type.

use super::paths::{ROOT, Step};
use super::{Name, Reader, Source};
use crate::format::{Cursor, Head};
use rustc_hash::FxHashMap;

/// The name of a struct, or of an enum and its variant.
pub(super) type Owner<'a> = (&'a str, Option<&'a str>);

/// Adds what lies one step inside the value at `cursor`.
fn descend<'a>(mut cursor: Cursor<'a>, step: Step, found: &mut Vec<Cursor<'a>>) -> Option<()> {
    let start = cursor;
    let head = cursor.head().ok()?;
    match (step, head) {
        _ if head.wraps() => descend(cursor, step, found)?,
        (Step::Variant(name), Head::Named(shape)) if shape.variant == Some(name) => {
            found.push(start)
        }
        (Step::Field(name), Head::Named(shape)) => {
            found.extend(
                cursor
                    .siblings()
                    .nth(shape.fields.iter().position(|field| *field == name)?),
            );
        }
        (Step::Field(name), Head::Map) => {
            let is_key = |mut key: Cursor| matches!(key.head(), Ok(Head::Str(key)) if key == name);
            found.extend(
                cursor
                    .siblings()
                    .nth(cursor.siblings().step_by(2).position(is_key)? * 2 + 1),
            );
        }
        (Step::Position { index, .. }, _) if head.opens() => {
            found.extend(cursor.siblings().nth(index))
        }
        (Step::Element, Head::Seq) => found.extend(cursor.siblings()),
        (Step::Element, Head::Map) => found.extend(cursor.siblings().skip(1).step_by(2)),
        _ => {}
    }
    Some(())
}

/// The field of the first struct or variant called `owner`, wherever that is.
fn search<'a>(mut cursor: Cursor<'a>, owner: Owner, step: Step) -> Option<Cursor<'a>> {
    let id = cursor
        .shapes
        .iter()
        .find(|shape| (shape.name, shape.variant) == owner)?
        .id;
    loop {
        while cursor.eat(crate::format::tag::END) {}
        let start = cursor;
        if matches!(cursor.head().ok()?, Head::Named(shape) if shape.id == id) {
            let mut found = Vec::new();
            descend(start, step, &mut found);
            return found.pop();
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn fresh_at(&mut self, node: usize) -> &[Cursor<'a>] {
        if self.paths.nodes[node].fresh.is_none() {
            let parent = self.paths.nodes[node].parent;
            let step = self.paths.nodes[node].step;
            let mut found = Vec::new();
            if node == ROOT {
                found.extend((self.fresh)());
            } else {
                for &cursor in self.fresh_at(parent) {
                    descend(cursor, step, &mut found);
                }
            }
            self.paths.nodes[node].fresh = Some(found);
        }
        self.paths.nodes[node].fresh.as_deref().unwrap_or_default()
    }

    /// The same field of the same struct at another path: `boss.armour` for `enemies[].armour`.
    pub(super) fn fresh_cousin(&mut self, node: usize, owner: Owner<'a>) -> Option<Cursor<'a>> {
        let step = self.paths.nodes[node].step;
        *self
            .cousins
            .entry((owner, step))
            .or_insert_with(|| search((self.fresh)()?, owner, step))
    }

    /// Any value of a Rust type. Snapshots do not say which string is a colour, so this takes a decode.
    pub(super) fn fresh_sample(&mut self, rust_type: Name) -> Option<Cursor<'a>> {
        let samples = self.samples.get_or_insert_with(|| {
            let Some(root) = (self.fresh)() else {
                return FxHashMap::default();
            };
            let mut surveyor = Reader::new(root, self.fresh, self.survey);
            surveyor.surveying = true;
            surveyor.frames[0].source = Source::Fresh;
            (self.survey)(&mut surveyor);
            surveyor.samples.unwrap_or_default()
        });
        samples.get(rust_type).copied()
    }
}
