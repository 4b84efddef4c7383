//! What an author makes, runs and tests a game with.

pub mod check;
pub mod dev;
pub mod headless;
pub mod new;
pub mod view;
pub mod web;
