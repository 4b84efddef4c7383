//! One module for each subcommand, and the `GAME` argument that several take.

pub mod associate;
pub mod check;
pub mod dev;
mod game;
pub mod install;
pub mod list;
pub mod new;
pub mod pack;
pub mod play;
pub mod run;
pub mod site;
pub mod view;
