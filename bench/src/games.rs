//! Each included game, playing its demo in a window.

use crate::{frames, table};
use anyhow::Result;
use jamjack::assets::Loader;
use jamjack::catalog::{self, GameFiles, Origin};
use jamjack::home::Home;
use jamjack::session::Options;
use jamjack::supervisor::Cancel;

pub fn included() -> Result<impl Iterator<Item = GameFiles>> {
    let games = catalog::list(&Home::find()?).into_iter().filter_map(|listing| listing.game.ok());
    Ok(games.filter(|game| game.origin == Origin::Included))
}

pub fn run() -> Result<()> {
    table::heading(&["Game", "Launch to first frame", "Median frame", "99th percentile", "Worst frame"]);
    for game in included()? {
        let demo = Loader::new(&game.assets, Cancel::default()).demo(game.manifest.action_names())?;
        let (ticks, launched) = (demo.inputs.len() as usize, jamjack::linux::clocks::monotonic());
        let run =
            frames::play(&game, Options { replay: Some(demo), ..Options::new(&game, None) }, ticks, false)?.0;
        let frames = run.frame_times();
        let times = [
            run.stamps[0][0] - launched,
            table::quantile(&frames, 0.5),
            table::quantile(&frames, 0.99),
            table::quantile(&frames, 1.0),
        ];
        table::row(&game.manifest.title, &times.map(table::millis));
    }
    Ok(())
}
