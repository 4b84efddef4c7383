//! Prints how many legs of each section a bot with clumsy timing misses.

// Nothing can link to a `cdylib`, so the game's source is compiled in.
#[path = "../src/lib.rs"]
mod game;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../src/tests/route.rs"]
mod route;
#[path = "../src/tests/setup.rs"]
mod setup;

use game::*;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use setup::{Play, each_section};

fn main() -> std::io::Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    let mut rng = Random::seed_from_u64(1);
    println!(
        "section, seconds, presses, and legs missed in a run with every press up to 8 and 12 ticks off"
    );
    each_section(&Play::new(1), |map, course, mut stage| {
        let legs = route::read(map);
        let mut missed = [0.0; 2];
        for leg in &legs {
            for (missed, error) in missed.iter_mut().zip([8, 12]) {
                *missed += (0..50)
                    .filter(|_| {
                        course
                            .attempt(&stage, &leg.jittered(error, &mut rng))
                            .is_err()
                    })
                    .count() as f32
                    / 50.0;
            }
            stage = course.attempt(&stage, leg).unwrap();
        }
        let presses: usize = legs.iter().map(|leg| leg.timed().len()).sum();
        println!("{map:22} {:3} {presses:3} {missed:.1?}", stage.ticks / 60);
    });
    Ok(())
}
