//! Writing a test's play as a replay, and playing one in a test.

use crate::{Harness, Replay};
use jamjack_api::Game;
use jamjack_assets::manifest::DEMO;
use std::path::Path;

/// Set to anything, this makes [`Harness::keep_demo`] write the demo and not check it.
const UPDATE: &str = "JAMJACK_UPDATE";
/// The folder that [`Harness::offer_replay`] writes to.
const REPLAYS: &str = "JAMJACK_REPLAYS";

impl<G: Game> Harness<G> {
    /// The play so far as a replay file's text, with a checkpoint at its end.
    #[track_caller]
    pub fn replay_text(&mut self) -> String {
        let mut replay = self.recording.clone().expect("a harness starts its game");
        replay
            .checkpoints
            .insert(replay.inputs.len(), self.state_hash());
        replay.to_ron(&self.actions)
    }

    /// Starts the recording anew from the present state, to leave out what came before.
    #[track_caller]
    pub fn record_from_here(&mut self) -> &mut Self {
        let snapshot = self.snapshot();
        self.restore(&snapshot);
        self
    }

    /// Checks that the library's demo of the game is the play so far. With `JAMJACK_UPDATE=1` in the
    /// environment it writes the demo instead.
    #[track_caller]
    pub fn keep_demo(&mut self) {
        self.keep_replay(self.project.join(&self.manifest.assets).join(DEMO));
    }

    /// As [`keep_demo`](Self::keep_demo), for a replay at any path.
    #[track_caller]
    pub fn keep_replay(&mut self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let text = self.replay_text();
        if std::env::var_os(UPDATE).is_some() {
            std::fs::write(path, text)
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        } else {
            let same = Replay::read(path, &self.actions)
                .is_ok_and(|kept| kept.to_ron(&self.actions) == text);
            assert!(
                same,
                "{} is out of date; run this test with {UPDATE}=1 to write it",
                path.display()
            );
        }
    }

    /// If `JAMJACK_REPLAYS` names a folder, writes the play so far to `ID/NAME.replay.ron` in it, to be
    /// watched or timed. This suits a run that is too long to keep.
    #[track_caller]
    pub fn offer_replay(&mut self, name: &str) {
        let Some(folder) = std::env::var_os(REPLAYS) else {
            return;
        };
        let folder = Path::new(&folder).join(&self.manifest.id);
        let path = folder.join(format!("{name}.replay.ron"));
        let written =
            std::fs::create_dir_all(folder).and(std::fs::write(&path, self.replay_text()));
        written.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }

    /// Plays a replay of the package under test to its end, and fails if it leaves its checkpoints.
    /// `watch` sees the state after each tick.
    #[track_caller]
    pub fn replay(path: impl AsRef<Path>, mut watch: impl FnMut(&G)) -> Self {
        let mut harness = Self::unstarted(Path::new("."));
        let replay =
            Replay::read(path.as_ref(), &harness.actions).unwrap_or_else(|error| panic!("{error}"));
        match &replay.snapshot {
            Some(snapshot) => harness.restore(snapshot),
            None => harness.start(replay.seed, replay.saves.clone()),
        }
        let inputs = replay
            .inputs
            .runs()
            .flat_map(|(input, ticks)| (0..ticks).map(move |_| input));
        for (done, input) in (1..).zip(inputs) {
            harness.update(input);
            if let Some(&hash) = replay.checkpoints.get(&done) {
                assert!(
                    harness.state_hash() == hash,
                    "{} diverges by tick {done}",
                    path.as_ref().display()
                );
            }
            watch(harness.game());
        }
        harness
    }
}
