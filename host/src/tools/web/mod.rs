//! Puts games into web pages: a zip file for one, a site for many, and a server to develop with.

mod archive;
pub mod dev;
mod game;
mod page;
mod player;
mod site;

pub use archive::write_archive;
pub use game::Entry;
pub use player::WebPlayer;
pub use site::SiteFolder;
