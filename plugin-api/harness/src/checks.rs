//! The two checks that every game wants: its snapshot holds everything, and a tick allocates nothing.

use crate::Harness;
use crate::allocations::{allocations_during, first_allocation_during};
use jamjack_abi::tables::form;
use jamjack_api::Game;

/// How many lines of the state lead up to a difference, to show where in the state it is.
const CONTEXT: usize = 8;

impl<G: Game> Harness<G> {
    /// Runs `play` on this and on a [`fork`](Self::fork) of it, and fails if they end in different
    /// states, as they do when something is missing from the snapshot. It shows the first difference.
    #[track_caller]
    pub fn assert_fork_agrees(&mut self, mut play: impl FnMut(&mut Self)) {
        let mut fork = self.fork();
        play(self);
        play(&mut fork);
        if self.state_hash() != fork.state_hash() {
            let states = [self.snapshot_as(form::RON), fork.snapshot_as(form::RON)];
            let [ours, theirs] = states.each_ref().map(|ron| String::from_utf8_lossy(ron));
            panic!(
                "a fork played on differently: {}",
                difference(&ours, &theirs)
            );
        }
    }

    /// Runs `play`, and fails if it allocates, with a backtrace of the first time. Play a while
    /// beforehand, so that lists have grown and assets have been fetched.
    ///
    /// The test build's global allocator must be [`CountingAllocator`](crate::CountingAllocator).
    #[track_caller]
    pub fn assert_no_allocation(&mut self, play: impl FnOnce(&mut Self)) {
        let mut first = None;
        let count = allocations_during(|| first = first_allocation_during(|| play(self)));
        if let Some(backtrace) = first {
            panic!("allocations: {count}. The first was here:\n{backtrace}");
        }
    }
}

fn difference(ours: &str, theirs: &str) -> String {
    let pairs: Vec<_> = ours.lines().zip(theirs.lines()).collect();
    let Some(place) = pairs.iter().position(|(ours, theirs)| ours != theirs) else {
        return "it drew other random numbers".into();
    };
    let before: Vec<_> = pairs[place.saturating_sub(CONTEXT)..place]
        .iter()
        .map(|pair| pair.0)
        .collect();
    let (ours, theirs) = pairs[place];
    format!(
        "\n{}\n{ours} <- the run\n{theirs} <- its fork",
        before.join("\n")
    )
}
