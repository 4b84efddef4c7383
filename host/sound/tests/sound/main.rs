//! The crate's behaviour, judged by the samples that come out of its public interface.

mod damage;
mod effects;
mod files;
mod hostile;
mod instruments;
mod joins;
mod listen;
mod midi;
mod mixing;
mod modules;
mod music;
mod names;
mod songs;
mod speakers;
mod streams;
mod wav_headers;
