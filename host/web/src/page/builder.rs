//! Tells the tools how the builds of `jamjack dev --web` go. The page's scripts fetch each new one.

use super::catalog;
use super::js::shell;
use jamjack_player::site::DevStatus;
use jamjack_player::tools::{BuildEvent, BuildProgress, Builder};

/// The page waits for the first build before it opens the player.
pub struct ServerBuilder;

impl Builder for ServerBuilder {
    fn first_build(&self) -> Option<BuildProgress> {
        None
    }

    fn has_built(&self) -> bool {
        true
    }

    fn take_events(&mut self) -> Vec<BuildEvent> {
        let statuses = std::iter::from_fn(|| serde_json::from_str(&shell().take_build()?).ok());
        let events = |DevStatus {
                          building,
                          errors,
                          game,
                          ..
                      }| {
            let build = if building {
                BuildEvent::Began
            } else {
                BuildEvent::Ended(errors)
            };
            let manifest =
                game.map(|files| BuildEvent::Manifest(catalog::game(0, files).map_err(Into::into)));
            [Some(build), manifest].into_iter().flatten()
        };
        statuses.flat_map(events).collect()
    }
}
