//! Lists of named content, which the state refers to by number.

use serde::Deserialize;
use std::ops::Index;

/// A place in a [`Catalog`].
pub type Id = u8;

/// The entries of one data file, written as `[("name", (...)), ...]`.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Catalog<T>(Vec<(String, T)>);

impl<T> Catalog<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> + Clone {
        self.0
            .iter()
            .enumerate()
            .map(|(id, (_, entry))| (id as Id, entry))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, id: Id) -> &str {
        &self.entry(id).0
    }

    /// The entry called `name`. Names in data files are checked as the files load.
    pub fn id(&self, name: &str) -> Id {
        self.find(name).unwrap_or(0)
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        self.0
            .iter()
            .position(|(known, _)| known == name)
            .map(|id| id as Id)
    }

    /// Says what is wrong if nothing is called `name`.
    pub fn require(&self, name: &str) -> Result<(), String> {
        self.find(name).map(drop).ok_or_else(|| {
            let known: Vec<_> = self.0.iter().map(|(known, _)| known.as_str()).collect();
            format!("there is no \"{name}\"; use one of {}", known.join(", "))
        })
    }

    /// Passes the catalog if it is of a usable size and `check` passes each entry.
    pub fn checked(self, check: impl Fn(&Self, &T) -> Result<(), String>) -> Result<Self, String> {
        if !(1..=usize::from(Id::MAX)).contains(&self.len()) {
            return Err(format!(
                "it has {} entries; give it from 1 to {}",
                self.len(),
                Id::MAX
            ));
        }
        for (name, entry) in &self.0 {
            check(&self, entry).map_err(|cause| format!("in \"{name}\": {cause}"))?;
        }
        Ok(self)
    }

    /// An id may outlive its entry when a file is shortened during play.
    fn entry(&self, id: Id) -> &(String, T) {
        self.0.get(usize::from(id)).unwrap_or_else(|| &self.0[0])
    }
}

impl<T> Index<Id> for Catalog<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.entry(id).1
    }
}

/// The default of the fields that multiply.
pub fn one<T: From<u8>>() -> T {
    T::from(1)
}
