//! Names places in the state, and records which were reset, added or dropped.

use super::{Kind, Reader};
use crate::format::Cursor;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) const ROOT: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step<'a> {
    Field(&'a str),
    Variant(&'a str),
    Position { index: usize, array: bool },
    Element,
    Key,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Reset,
    Added,
    Dropped,
}

/// One path. All the elements of a collection share one, so what is learnt there is learnt once.
pub(super) struct Node<'a> {
    pub parent: usize,
    pub step: Step<'a>,
    /// The values that the fresh state has here.
    pub fresh: Option<Vec<Cursor<'a>>>,

    /// The rung that last filled a slot here.
    pub rung: usize,
    reported: [bool; 3],
}

pub(super) struct Paths<'a> {
    pub nodes: Vec<Node<'a>>,
    children: FxHashMap<(usize, Step<'a>), usize>,
    pub reports: Vec<(usize, Change)>,
}

impl<'a> Paths<'a> {
    pub fn new() -> Self {
        Self {
            nodes: vec![Self::node(ROOT, Step::Element)],
            children: FxHashMap::default(),
            reports: Vec::new(),
        }
    }

    fn node(parent: usize, step: Step<'a>) -> Node<'a> {
        Node {
            parent,
            step,
            fresh: None,
            rung: 0,
            reported: [false; 3],
        }
    }

    pub fn child(&mut self, parent: usize, step: Step<'a>) -> usize {
        *self.children.entry((parent, step)).or_insert_with(|| {
            self.nodes.push(Self::node(parent, step));
            self.nodes.len() - 1
        })
    }

    pub fn report(&mut self, node: usize, change: Change) {
        if !std::mem::replace(&mut self.nodes[node].reported[change as usize], true) {
            self.reports.push((node, change));
        }
    }

    /// Forgets the reports of a try that failed.
    pub fn retract(&mut self, keep: usize) {
        for (node, change) in self.reports.drain(keep.min(self.reports.len())..) {
            self.nodes[node].reported[change as usize] = false;
        }
    }

    pub fn text(&self, node: usize) -> String {
        if node == ROOT {
            return String::new();
        }
        let parent = self.text(self.nodes[node].parent);
        let dot = if parent.is_empty() { "" } else { "." };
        match self.nodes[node].step {
            Step::Field(name) | Step::Variant(name) => format!("{parent}{dot}{name}"),
            Step::Position {
                index,
                array: false,
            } => format!("{parent}{dot}{index}"),
            Step::Position { .. } | Step::Element | Step::Key => format!("{parent}[]"),
        }
    }

    pub fn lists(&self) -> [Vec<String>; 3] {
        let mut seen = FxHashSet::default();
        let list = |wanted| {
            let nodes = self.reports.iter().filter(|(_, change)| *change == wanted);
            let texts = nodes.map(|&(node, _)| {
                if node == ROOT {
                    "(everything)".into()
                } else {
                    self.text(node)
                }
            });
            texts.filter(|text| seen.insert(text.clone())).collect()
        };
        [Change::Reset, Change::Added, Change::Dropped].map(list)
    }
}

impl Reader<'_> {
    /// The path of the container at `level`.
    pub(super) fn frame_node(&mut self, level: usize) -> usize {
        if let Some(node) = self.frames[level].node {
            return node;
        }
        let mut node = self.slot_node(level - 1);
        if let Some(variant) = self.frames[level].variant {
            node = self.paths.child(node, Step::Variant(variant));
        }
        *self.frames[level].node.insert(node)
    }

    /// The path of that container's current slot.
    pub(super) fn slot_node(&mut self, level: usize) -> usize {
        let parent = self.frame_node(level);
        let frame = &self.frames[level];
        let index = frame.index.saturating_sub(1);
        let step = match frame.kind {
            Kind::Root | Kind::Variant(_) | Kind::VariantEntry(_) => return parent,
            Kind::Map if index.is_multiple_of(2) => Step::Key,
            Kind::Seq | Kind::Map => Step::Element,
            Kind::Tuple(_) => Step::Position {
                index,
                array: frame.visitor.starts_with("serde_core::de::impls::Array"),
            },
            Kind::Exact(shape, _) => Step::Field(shape.fields.get(index).unwrap_or(&"")),
            Kind::Planned(..) | Kind::Loose(_) => Step::Field(frame.field),
        };
        self.paths.child(parent, step)
    }
}
