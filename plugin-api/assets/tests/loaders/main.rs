//! The loaders, through `load`, on files that each test makes.

mod aseprite;
mod damage;
mod files;
mod fonts;
mod images;
mod manifests;
mod maps;
mod project;
