//! Steps through the slots of containers.

use super::paths::Change;
use super::{Frame, Kind, Name, Reader, Source};
use crate::Error;
use crate::format::{Cursor, Form, tag};

impl Frame<'_> {
    pub fn at_key(&self) -> bool {
        match self.kind {
            // serde asks for a set as it asks for a list. Only the name of the visitor's type differs.
            Kind::Seq => self
                .visitor
                .split_once(" for ")
                .and_then(|(_, rest)| rest.split_once('<'))
                .is_some_and(|(collection, _)| collection.ends_with("Set")),
            Kind::Map => self.index % 2 == 1,
            _ => false,
        }
    }
}

impl<'a> Reader<'a> {
    /// Inside a map's key or a set's member, a replacement would be another key, so none is made.
    pub(super) fn in_key(&self, level: usize) -> bool {
        self.frames[..level].iter().any(Frame::at_key)
    }

    #[inline(always)]
    pub(super) fn push(
        &mut self,
        kind: Kind<'a>,
        stored: bool,
        variant: Option<&'a str>,
        visitor: Name,
    ) {
        // Unlike `push`, this builds the frame in place, which saves a copy for each container.
        self.frames.extend(std::iter::once_with(|| Frame {
            kind,
            source: self.source,
            stored,
            variant,
            visitor,
            depth: self.depth,
            index: 0,
            field: "",
            start: self.cursor.rest,
            reports: 0,
            repair: None,
            shapes: self.cursor.shapes,
            node: None,
        }));
    }

    /// Starts the next slot of the container at `level`, if it has one.
    #[cfg_attr(not(debug_assertions), inline)]
    pub(super) fn begin(&mut self, level: usize, rust_type: Name) -> bool {
        let frame = &mut self.frames[level];
        self.source = frame.source;
        self.depth = frame.depth;
        frame.start = self.cursor.rest;
        frame.reports = self.paths.reports.len();
        let expected = match frame.kind {
            Kind::Exact(shape, _) => frame.index < shape.fields.len(),
            Kind::Tuple(len) => frame.index < len,
            Kind::Seq => true,
            _ => false,
        };
        if expected
            && frame.stored
            && !self.surveying
            && self.cursor.rest.first() != Some(&tag::END)
        {
            frame.index += 1;
            return true;
        }
        self.begin_other(level, rust_type)
    }

    fn begin_other(&mut self, level: usize, rust_type: Name) -> bool {
        let frame = &mut self.frames[level];
        if frame.stored
            && !matches!(frame.kind, Kind::Root | Kind::VariantEntry(_))
            && self.cursor.eat(tag::END)
        {
            frame.stored = false;
            frame.start = self.cursor.rest;
        }
        let present = match frame.kind {
            Kind::Tuple(len) => frame.index < len,
            Kind::Planned(..) | Kind::Loose(_) => true,
            Kind::VariantEntry(shape) => {
                self.payload = Some(shape).filter(|shape| shape.form != Form::Newtype);
                true
            }
            // The second choice for a made-up sequence has one element, for types that refuse none.
            Kind::Seq if matches!(frame.source, Source::Made(1)) => frame.index == 0,
            _ => frame.stored,
        };
        if !present {
            return false;
        }
        frame.index += usize::from(!matches!(frame.kind, Kind::Planned(..) | Kind::Loose(_)));
        if !frame.stored && !matches!(frame.kind, Kind::VariantEntry(_)) {
            self.begin_absent(level, rust_type);
        } else if self.surveying {
            self.samples
                .get_or_insert_default()
                .entry(rust_type)
                .or_insert(self.cursor);
        }
        true
    }

    /// Ends a slot that its type has accepted.
    #[cfg_attr(not(debug_assertions), inline)]
    pub(super) fn end(&mut self, level: usize) -> Result<(), Error> {
        if self.frames.len() > level + 1 {
            self.close(level)?;
        }
        if self.frames[level].repair.is_some() {
            self.end_repair(level)
        } else {
            Ok(())
        }
    }

    /// Closes the containers inside the current slot of `level`.
    fn close(&mut self, level: usize) -> Result<(), Error> {
        while self.frames.len() > level + 1 {
            let top = self.frames.len() - 1;
            if self.frames[top].stored && !self.cursor.eat(tag::END) {
                self.drop_surplus(top)?;
            }
            self.frames.pop();
        }
        Ok(())
    }

    /// An array or a tuple has become shorter.
    #[cold]
    pub(super) fn drop_surplus(&mut self, level: usize) -> Result<(), Error> {
        let frame = &self.frames[level];
        if matches!(frame.kind, Kind::Exact(..))
            || self.in_key(level)
            || !matches!(frame.source, Source::Stored)
        {
            return Err(Error::misfit(
                "there are more stored values than the type holds",
            ));
        }
        while !self.cursor.eat(tag::END) {
            self.cursor.skip()?;
        }
        let node = self.frame_node(level);
        self.paths.report(node, Change::Reset);
        Ok(())
    }

    /// Goes back to the start of the current slot of `level`.
    pub(super) fn rewind(&mut self, level: usize) {
        self.frames.truncate(level + 1);
        let frame = &self.frames[level];
        self.cursor = Cursor {
            rest: frame.start,
            shapes: frame.shapes,
        };
        self.source = frame.source;
        self.depth = frame.depth;
        self.payload = None;
        self.paths.retract(frame.reports);
    }
}
