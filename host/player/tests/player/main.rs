//! The player on in-memory seams, with no process, file or window.

mod games;
mod host;
mod languages;
mod music;
mod playing;
mod progress;
mod runtime;
mod sequences;
mod storage;
