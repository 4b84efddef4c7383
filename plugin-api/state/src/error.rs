//! What can go wrong, and where in the state.

use serde::{de, ser};
use std::fmt;

/// Why a value could not be encoded, or a snapshot could not be read.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: Cause,
    path: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    /// The bytes are unusable, so no other value may stand in for them.
    Fatal(String),
    /// A stored value does not suit the type that asked for it.
    Misfit(String),
    MissingField(&'static str),
    /// The stored name, and those that the enum has.
    UnknownVariant(String, &'static [&'static str]),
    /// A part has been tried in every way, so only replacing what holds it can help.
    Exhausted(String),
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: Cause) -> Self {
        Self(Box::new(Details {
            cause,
            path: String::new(),
        }))
    }

    #[cold]
    pub(crate) fn fatal(message: impl Into<String>) -> Self {
        Self::new(Cause::Fatal(message.into()))
    }

    #[cold]
    pub(crate) fn misfit(message: impl Into<String>) -> Self {
        Self::new(Cause::Misfit(message.into()))
    }

    #[cold]
    pub(crate) fn damaged(how: &str) -> Self {
        Self::fatal(format!("the snapshot is damaged: {how}"))
    }

    #[cold]
    pub(crate) fn too_deep() -> Self {
        Self::fatal(format!(
            "values are nested more than {} deep; keep long chains in a Vec",
            crate::MAX_DEPTH
        ))
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// Places the error, unless something nearer to it already has.
    pub(crate) fn at(mut self, path: String) -> Self {
        if self.0.path.is_empty() {
            self.0.path = path;
        }
        self
    }

    /// The field at fault, such as `player.speed`. Empty if the fault is in no one field.
    pub fn path(&self) -> &str {
        &self.0.path
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path().is_empty() {
            write!(f, "at `{}`: ", self.path())?;
        }
        match &self.0.cause {
            Cause::Fatal(message) | Cause::Misfit(message) | Cause::Exhausted(message) => {
                f.write_str(message)
            }
            Cause::UnknownVariant(name, _) => write!(f, "there is no variant `{name}`"),
            Cause::MissingField(field) => {
                write!(f, "no value can be found for the field `{field}`")
            }
        }
    }
}

impl std::error::Error for Error {}

impl ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::fatal(message.to_string())
    }
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::misfit(message.to_string())
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(Cause::MissingField(field))
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::UnknownVariant(variant.into(), known))
    }
}
