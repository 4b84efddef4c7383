//! The high-score tables, one for each arena, the wishes granted, and whether the controls have been taught.

use crate::dream::deeds::Granted;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const SAVE: &str = "records";
pub const ROWS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub score: u64,
    pub ticks: u32,
    pub combo: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Records {
    /// By the arena's id, best first.
    tables: BTreeMap<String, Vec<Record>>,
    granted: BTreeMap<String, Granted>,
    pub scarf: usize,
    pub taught: bool,
}

impl Records {
    pub fn table(&self, arena: &str) -> &[Record] {
        self.tables.get(arena).map_or(&[], Vec::as_slice)
    }

    pub fn granted(&self, arena: &str) -> Granted {
        self.granted.get(arena).copied().unwrap_or_default()
    }

    pub fn grant(&mut self, arena: &str, granted: Granted) {
        self.granted.insert(arena.into(), granted);
    }

    /// How many have been granted, in all arenas.
    pub fn wishes(&self) -> u32 {
        self.granted.values().map(|granted| granted.count()).sum()
    }

    /// Returns the row that it took, if it is good enough for one.
    pub fn add_record(&mut self, arena: &str, record: Record) -> Option<usize> {
        let table = self.tables.entry(arena.into()).or_default();
        let row = table.partition_point(|older| older.score >= record.score);
        table.insert(row, record);
        table.truncate(ROWS);
        (row < ROWS).then_some(row)
    }
}
