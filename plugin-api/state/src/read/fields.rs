//! Matches the stored fields of a struct to the fields that its type has now.

use super::paths::{Change, Step};
use super::{Kind, Name, Reader, Source};
use crate::Error;
use crate::error::Cause;
use crate::format::{Shape, tag};
use rustc_hash::FxHashMap;
use std::fmt::Debug;
use std::ptr;

/// What a type says of itself when it asks for a struct.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// The fields, with their aliases among them.
    pub fields: &'static [Name],
    pub visitor: Name,
}

/// How one stored shape is read into one type. It is worked out once, whatever the number of values.
pub(super) struct Plan<'a> {
    wanted: Wanted,
    shape: &'a Shape<'a>,
    /// The fields can be handed over in order, without their names.
    exact: bool,
    /// The same names, in any order.
    pub same_fields: bool,
    /// Which stored fields the type still has.
    kept: Vec<bool>,
    /// The new fields that serde cannot fill by itself.
    supplied: Vec<Name>,
    /// For each wanted name, a mark that it shares only with its aliases.
    marks: Vec<String>,
    /// The new fields, each with all its names.
    new: Vec<Vec<Name>>,
    /// The paths at which `new` has been compared with the fresh state, and what to report there.
    reports: FxHashMap<usize, Vec<usize>>,
}

#[derive(Default)]
pub(super) struct Plans<'a> {
    pub all: Vec<Plan<'a>>,
    by_shape: Vec<Vec<usize>>,
    /// A plan is asking its type for the mark of a name.
    marking: Option<usize>,
}

impl<'a> Plans<'a> {
    #[inline]
    pub fn find(&mut self, shape: &'a Shape<'a>, wanted: Wanted) -> usize {
        let known = self
            .by_shape
            .get(shape.id)
            .into_iter()
            .flatten()
            .copied()
            .find(|&plan| {
                let plan = &self.all[plan];
                ptr::eq(plan.shape, shape)
                    && ptr::eq(plan.wanted.fields, wanted.fields)
                    && ptr::eq(plan.wanted.visitor, wanted.visitor)
            });
        known.unwrap_or_else(|| self.add(shape, wanted))
    }

    #[cold]
    fn add(&mut self, shape: &'a Shape<'a>, wanted: Wanted) -> usize {
        let kept: Vec<_> = shape
            .fields
            .iter()
            .map(|field| wanted.fields.contains(field))
            .collect();
        self.all.push(Plan {
            wanted,
            shape,
            exact: shape.fields == wanted.fields,
            same_fields: kept.len() == wanted.fields.len() && !kept.contains(&false),
            kept,
            supplied: Vec::new(),
            marks: Vec::new(),
            new: Vec::new(),
            reports: FxHashMap::default(),
        });
        self.by_shape
            .resize_with(self.by_shape.len().max(shape.id + 1), Vec::new);
        self.by_shape[shape.id].push(self.all.len() - 1);
        self.all.len() - 1
    }

    pub fn kind(&self, plan: usize) -> Kind<'a> {
        let Plan { exact, shape, .. } = self.all[plan];
        if exact {
            Kind::Exact(shape, plan)
        } else {
            Kind::Planned(shape, plan)
        }
    }
}

impl Plan<'_> {
    fn group_aliases(&mut self) {
        // A hand-written key that is no enum gives every name the same mark, which tells us nothing.
        if self.marks.len() > 1 && self.marks.iter().all(|mark| *mark == self.marks[0]) {
            return;
        }
        let named: Vec<_> = self.wanted.fields.iter().zip(&self.marks).collect();
        let groups = named
            .chunk_by(|a, b| a.1 == b.1)
            .map(|group| group.iter().map(|(name, _)| **name).collect());
        self.new = groups
            .filter(|names: &Vec<_>| !names.iter().any(|name| self.shape.fields.contains(name)))
            .collect();
    }
}

impl<'a> Reader<'a> {
    /// Makes the next field's name the source, if there is a next field.
    ///
    /// If `can_mark`, the caller shows each key to [`Self::key_is_real`], so the first struct of a plan
    /// can be asked about every name that it knows: that is the only way to tell a field from an alias.
    pub(super) fn next_field(&mut self, level: usize, can_mark: bool) -> Result<bool, Error> {
        let (shape, id) = match self.frames[level].kind {
            Kind::Planned(shape, id) => (shape, id),
            Kind::Loose(shape) => return self.next_loose_field(level, shape),
            Kind::VariantEntry(shape) => {
                self.source = Source::Name(shape.variant.unwrap_or_default());
                return Ok(self.frames[level].index == 0);
            }
            _ => return Ok(self.begin(level, "")),
        };
        let plan = &self.plans.all[id];
        if can_mark && let Some(name) = plan.wanted.fields.get(plan.marks.len()) {
            self.source = Source::Name(name);
            self.plans.marking = Some(id);
            return Ok(true);
        }
        if self.frames[level].index == 0
            && !plan.new.is_empty()
            && matches!(self.frames[level].source, Source::Stored)
        {
            self.report_new_fields(level, id);
        }
        while let Some(&kept) = self.plans.all[id].kept.get(self.frames[level].index) {
            let frame = &mut self.frames[level];
            let field = shape.fields[frame.index];
            frame.index += 1;
            if self.cursor.eat(tag::SKIPPED) {
                continue;
            }
            if kept {
                frame.field = field;
                self.source = Source::Name(field);
                return Ok(true);
            }
            self.cursor.skip()?;
            self.report_dropped_field(level, field);
        }
        let plan = &self.plans.all[id];
        let frame = &mut self.frames[level];
        if std::mem::take(&mut frame.stored) && !self.cursor.eat(tag::END) {
            return Err(Error::damaged("a struct has more values than fields"));
        }
        let Some(name) = plan.supplied.get(frame.index - plan.kept.len()) else {
            return Ok(false);
        };
        frame.index += 1;
        frame.field = name;
        self.source = Source::Name(name);
        Ok(true)
    }

    pub(super) fn key_is_real(&mut self, mark: &dyn Debug) -> bool {
        let Some(id) = self.plans.marking.take() else {
            return true;
        };
        let plan = &mut self.plans.all[id];
        plan.marks.push(format!("{mark:?}"));
        if plan.marks.len() == plan.wanted.fields.len() {
            plan.group_aliases();
        }
        false
    }

    /// Passes on the error of a key, unless the key was only a question.
    pub(super) fn key_failed(&mut self, error: Error) -> Result<(), Error> {
        if self.key_is_real(&()) {
            Err(error)
        } else {
            Ok(())
        }
    }

    fn report_dropped_field(&mut self, level: usize, field: &'a str) {
        if matches!(self.frames[level].source, Source::Stored) {
            let parent = self.frame_node(level);
            let node = self.paths.child(parent, Step::Field(field));
            self.paths.report(node, Change::Dropped);
        }
    }

    /// Reports new fields, since serde fills an `Option` or a `default` without telling us.
    fn report_new_fields(&mut self, level: usize, id: usize) {
        let parent = self.frame_node(level);
        if !self.plans.all[id].reports.contains_key(&parent) {
            let shared = self.frames[..level]
                .iter()
                .any(|frame| matches!(frame.kind, Kind::Seq | Kind::Map));
            let new = self.plans.all[id].new.clone();
            let nodes = new
                .iter()
                .filter_map(|names| self.new_field(parent, id, names, shared))
                .collect();
            self.plans.all[id].reports.insert(parent, nodes);
        }
        for &node in &self.plans.all[id].reports[&parent] {
            self.paths.report(node, Change::Added);
        }
    }

    fn new_field(
        &mut self,
        parent: usize,
        id: usize,
        names: &[Name],
        shared: bool,
    ) -> Option<usize> {
        for &name in names {
            let node = self.paths.child(parent, Step::Field(name));
            let Some(fresh) = self.fresh_at(node).first() else {
                continue;
            };
            let is_some = fresh.rest.first() == Some(&tag::SOME);
            if is_some && !shared && !self.plans.all[id].supplied.contains(&name) {
                self.plans.all[id].supplied.push(name);
            }
            return Some(node);
        }
        let [name] = names else { return None };
        Some(self.paths.child(parent, Step::Field(name)))
    }

    /// Improves the plan of the struct that raised `error` inside the current slot of `level`.
    pub(super) fn learn(&mut self, level: usize, error: &Error) -> bool {
        match (
            self.frames[level + 1..]
                .last()
                .map(|frame| (frame.kind, frame.index)),
            error.cause(),
        ) {
            (Some((Kind::Planned(_, id), _)), Cause::MissingField(name)) => {
                let plan = &mut self.plans.all[id];
                let is_new = plan.wanted.fields.contains(name) && !plan.supplied.contains(name);
                plan.supplied.extend(is_new.then_some(name));
                is_new
            }
            // Names are needed after all: a field was skipped, or the type has an alias or only `visit_map`.
            (Some((Kind::Exact(shape, id), index)), _)
                if index < shape.fields.len() || self.cursor.eat(tag::SKIPPED) =>
            {
                std::mem::take(&mut self.plans.all[id].exact)
            }
            _ => false,
        }
    }
}
