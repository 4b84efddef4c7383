//! Tests a game before it ships, and says how to mend what it finds.

mod difference;
mod files;
mod flashes;
mod languages;
mod pace;
mod progress;
mod trial;

use crate::desktop::sdl::Offscreen;
use anyhow::{Result, ensure};
use jamjack_native::game_files::{Engine, GameFiles};
use jamjack_native::{Home, LoaderProcess};
use jamjack_player::printable::printable;
use jamjack_player::runtime::Confinement;
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use std::fmt::Display;
use trial::{Script, Trial};

/// How many times random input is played, each with its own seed.
pub const RUNS: u64 = 2;
const BOTH_ENGINES: &str =
    "A pack plays as wasm wherever its library cannot, and saves and replays pass between the two.";

/// What a finding is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Library,
    Asset,
    Language,
    Cover,
    Demo,
    Crash,
    Determinism,
    Engines,
    Snapshot,
    Speed,
    Drawing,
    Flashing,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Library => "library",
            Self::Asset => "asset",
            Self::Language => "language",
            Self::Cover => "cover",
            Self::Demo => "demo",
            Self::Crash => "crash",
            Self::Determinism => "determinism",
            Self::Engines => "engines",
            Self::Snapshot => "snapshot",
            Self::Speed => "speed",
            Self::Drawing => "drawing",
            Self::Flashing => "flashing",
        }
    }
}

/// Its text is safe to print.
pub struct Finding {
    /// A warning does not fail the check.
    pub is_error: bool,
    pub topic: Topic,
    pub what: String,
    pub mend: String,
}

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub assets: usize,
    pub ticks: u64,
}

impl Report {
    pub fn errors(&self) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.is_error)
            .count()
    }

    fn error(&mut self, topic: Topic, what: impl Display, mend: impl Display) {
        self.add(true, topic, &what.to_string(), &mend.to_string());
    }

    fn warning(&mut self, topic: Topic, what: impl Display, mend: impl Display) {
        self.add(false, topic, &what.to_string(), &mend.to_string());
    }

    /// Each run would find the same fault on another tick, so only assets and languages get more than one finding.
    fn add(&mut self, is_error: bool, topic: Topic, what: &str, mend: &str) {
        let finding = Finding {
            is_error,
            topic,
            what: printable(what),
            mend: printable(mend),
        };
        let repeats = |old: &Finding| match topic {
            Topic::Asset | Topic::Language => old.what == finding.what,
            _ => old.topic == topic && old.is_error >= is_error,
        };
        if !self.findings.iter().any(repeats) {
            self.findings.push(finding);
        }
    }
}

/// Checks a game's files, its demo, and [`RUNS`] runs of `ticks` ticks whose seeds count up from `options`'.
///
/// `counterpart` is the same game on the other engine, or why there is none, if the two are to be compared.
pub fn run(
    game: &GameFiles,
    counterpart: Option<Result<GameFiles>>,
    options: &Options,
    ticks: u64,
    home: &Home,
) -> Result<Report> {
    let mut report = Report::default();
    let mut loader = LoaderProcess::new(&game.assets, Cancel::default());
    let mut may_run = |game: &GameFiles| {
        ensure!(
            options.confinement != Confinement::Required
                || game.engine == Engine::Wasm
                || loader.is_confined(),
            "the sandbox cannot be enforced here, so the game could reach your files. If you trust it, add --no-sandbox"
        );
        Ok(())
    };
    may_run(game)?;
    let counterpart = counterpart.and_then(|other| {
        let other = other.and_then(|other| may_run(&other).map(|()| other));
        let warn = |error: &anyhow::Error| {
            report.warning(
                Topic::Engines,
                format!(
                    "only the {} engine was tried: {error:#}",
                    game.engine.name()
                ),
                BOTH_ENGINES,
            )
        };
        other.inspect_err(warn).ok()
    });
    // Only this failure is the machine's. Whatever goes wrong with drawing afterwards is the game's.
    let can_draw = Offscreen::open()
        .inspect_err(|error| {
            let what = format!(
                "drawing and flashing were not checked, as nothing can be drawn here: {error:#}"
            );
            report.warning(
                Topic::Flashing,
                what,
                "Install Mesa's EGL and its software renderer.",
            );
        })
        .is_ok();
    let demo = files::check(game, &mut loader, &mut report)?;
    let others = languages::check_files(game, &mut loader, &mut report);
    drop(loader);
    let monkeys = (0..RUNS).map(|run| Script::Monkey {
        seed: options.seed.wrapping_add(run),
        ticks,
    });
    for script in monkeys.chain(demo.map(|demo| Script::Demo(demo.into()))) {
        let trial = Trial::open(
            game,
            counterpart.as_ref(),
            options.clone(),
            script,
            can_draw,
        )?;
        if trial.play(&mut report, home).is_break() {
            break;
        }
    }
    for language in others {
        languages::play(game, options, language, ticks, &mut report)?;
    }
    report.findings.sort_by_key(|finding| !finding.is_error);
    Ok(report)
}
