//! The loaders, through `load`, on files that each test makes.

mod accents;
mod aseprite;
mod aseprite_file;
mod aseprite_layers;
mod bitmap_fonts;
mod damage;
mod files;
mod fonts;
mod formats;
mod images;
mod json_sheets;
mod languages;
mod ldtk;
mod manifests;
mod maps;
mod project;
mod shaping;
mod slices;
mod strips;
mod svg;
