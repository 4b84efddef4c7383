//! Writes a replay of each level's route into the folder that `JAMJACK_REPLAYS` names, to watch or
//! to photograph.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/tests/bot.rs"]
mod bot;
// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/tests/setup.rs"]
mod setup;

use bot::{Bot, route, solve};
use game::*;
use setup::{puzzles, start};

fn main() -> std::io::Result<()> {
    if std::env::var_os("JAMJACK_REPLAYS").is_none() {
        return Err(std::io::Error::other(
            "set JAMJACK_REPLAYS to the folder to write to",
        ));
    }
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    for name in puzzles().into_iter().chain(["tomorrow".into()]) {
        let mut run = start(&name);
        run.record_from_here();
        if name != "tomorrow" {
            _ = solve(&mut run, &mut Bot::sloppy(0), &route(&name));
        }
        run.step(90).offer_replay(&name);
    }
    Ok(())
}
