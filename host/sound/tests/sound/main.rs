//! The crate's behaviour, judged by the samples that come out of its public interface.

mod effects;
mod files;
mod hostile;
mod instruments;
mod listen;
mod mixing;
mod music;
mod songs;
mod streams;
