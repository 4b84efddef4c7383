//! Writes a replay of each arena and phase into the temporary folder, to take screenshots from.

// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/tests/setup.rs"]
mod setup;

use game::*;
use setup::*;

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;

    let folder = std::env::temp_dir().join("twilight-dream-gallery");
    std::fs::create_dir_all(&folder)?;
    for (arena, phase) in [GARDEN, AQUEDUCT, ORRERY]
        .into_iter()
        .flat_map(|arena| (0..6).map(move |phase| (arena, phase)))
    {
        let mut play = enter_taught(arena, 1);
        let phase_ticks = rules_of(&play).night.phase_ticks;
        let dream = &mut play.edit().0.dream;
        dream.age = (phase * phase_ticks).saturating_sub(1);
        dream.dreamer.hearts = 5;
        fly(play.record_from_here(), FIVE_MINUTES);
        play.step(100);
        std::fs::write(
            folder.join(format!("{arena}-{phase}.replay.ron")),
            play.replay_text(),
        )?;
    }
    println!("wrote {}", folder.display());
    Ok(())
}
