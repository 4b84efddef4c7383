//! The loaders, through `load`, on files that each test makes.

mod aseprite;
mod bitmap_fonts;
mod damage;
mod files;
mod fonts;
mod images;
mod languages;
mod ldtk;
mod manifests;
mod maps;
mod project;
mod shaping;
