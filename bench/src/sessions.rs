//! What starting, reloading, recording and rewinding a game cost, by the size of its state.

use crate::game::{self, Workload};
use crate::table;
use anyhow::Result;
use jamjack_abi::input::InputFrame;
use jamjack_native::DrawMemory;
use jamjack_native::NativeSession;
use jamjack_player::task::Cancel;
use std::sync::Arc;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const PLAYED_TICKS: u32 = 3600;
const REWOUND_TICKS: usize = 600;

fn timed(action: impl FnOnce()) -> Duration {
    let began = Instant::now();
    action();
    began.elapsed()
}

pub fn run() -> Result<()> {
    table::heading(&[
        "Entities",
        "Open",
        "Reload",
        "Tick",
        "Recording, a tick",
        "Snapshot",
        "Step back",
        "Worst step back",
        "History",
    ]);
    for count in [200, 20_000, 200_000] {
        let workload = Workload::new("sprites", count, None)?;
        let view = game::view();
        let memory = Arc::new(DrawMemory::new()?);
        let open = || {
            let began = Instant::now();
            let mut session = NativeSession::open(
                &workload.files,
                workload.files.options(Some(0)),
                memory.clone(),
                Cancel::default(),
            );
            session.draw(&view);
            (began.elapsed(), session)
        };
        let opens = [(); ROUNDS].map(|()| open().0);
        let mut session = open().1;
        let mut ticks = Duration::ZERO;
        let mut recording = Duration::ZERO;
        for _ in 0..PLAYED_TICKS {
            ticks += timed(|| session.step(&InputFrame::default(), Some(&view)));
            recording += timed(|| session.after_frame());
        }
        let snapshot = session.costs().snapshot;
        let history = format!("{} MB", session.history_bytes() >> 20);
        let steps_back = [(); REWOUND_TICKS].map(|()| {
            timed(|| {
                let tick = session.tick();
                session.seek(tick - 1);
                session.draw(&view);
            })
        });
        session.step(&InputFrame::default(), None);

        let mut library = std::fs::read(&workload.files.library)?;
        let rebuilt = workload.folder.path().join("rebuilt");
        let mut reloads = Vec::new();
        for _ in 0..ROUNDS {
            // A byte past its end makes it another build, which runs the same.
            library.push(0);
            std::fs::write(&rebuilt, &library)?;
            let began = Instant::now();
            session.reload(&rebuilt, began)?;
            session.draw(&view);
            reloads.push(began.elapsed());
            session.after_frame();
        }
        game::printed(session.take_updates())?;
        let [open, reload, step_back] = [&opens[..], &reloads, &steps_back].map(table::median);
        let [tick, recording, snapshot, worst] = [
            ticks / PLAYED_TICKS,
            recording / PLAYED_TICKS,
            snapshot,
            table::quantile(&steps_back, 1.0),
        ]
        .map(table::millis);
        table::row(
            &count.to_string(),
            &[
                open, reload, tick, recording, snapshot, step_back, worst, history,
            ],
        );
    }
    Ok(())
}
