//! Frame and tick times, draw counts, pool occupancy and the game's log.

use crate::printable::printable_within;
use crate::session::Status;
use crate::ui;
use jamjack_abi::draw::FrameHeader;
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Rect, TICKS_PER_SECOND};
use jamjack_state::Value;
use std::collections::VecDeque;
use std::time::Duration;
use web_time::Instant;

const GRAPHED_FRAMES: usize = 120;
const LOG_LINES: usize = 10;
const MAX_POOLS: usize = 10;
const WIDTH: f32 = 260.0;
const LINE: f32 = 15.0;
const GRAPH_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Statistics {
    pub open: bool,
    last_frame: Option<Instant>,
    frame_times: VecDeque<Duration>,
    log: VecDeque<String>,
}

fn millis(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}

fn push_within<T>(list: &mut VecDeque<T>, item: T, limit: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(limit));
}

impl Statistics {
    pub fn count_frame(&mut self) {
        if let Some(last) = self.last_frame.replace(Instant::now()) {
            push_within(&mut self.frame_times, last.elapsed(), GRAPHED_FRAMES);
        }
    }

    pub fn add_output(&mut self, text: &str) {
        let last_lines: Vec<_> = text.lines().rev().take(LOG_LINES).collect();
        for line in last_lines.iter().rev() {
            push_within(&mut self.log, printable_within(line, 120), LOG_LINES);
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        header: &FrameHeader,
        status: &Status,
        state: Option<&Value>,
    ) {
        if !self.open {
            return;
        }
        let mean = self.frame_times.iter().sum::<Duration>() / self.frame_times.len().max(1) as u32;
        let worst = self.frame_times.iter().max().copied().unwrap_or_default();
        let costs = status.costs;
        let reach = (status.reach.1 - status.reach.0) / u64::from(TICKS_PER_SECOND);
        let mut rows = vec![
            (
                "frame".into(),
                format!("{:.1} ms, worst {:.1}", millis(mean), millis(worst)),
            ),
            ("update".into(), format!("{:.2} ms", millis(costs.update))),
            ("draw".into(), format!("{:.2} ms", millis(costs.draw))),
            (
                "quads".into(),
                format!("{} in {} batches", header.records, header.batches),
            ),
            ("tick".into(), status.tick.to_string()),
            (
                "process".into(),
                status.worker_ids[0].map_or(String::new(), |id| id.to_string()),
            ),
            (
                "snapshot".into(),
                format!(
                    "{} kB, {:.2} ms",
                    costs.snapshot_bytes.div_ceil(1024),
                    millis(costs.snapshot)
                ),
            ),
            (
                "history".into(),
                format!("{reach} s, {} MB", status.history_bytes >> 20),
            ),
        ];
        let mut pools = Vec::new();
        state
            .iter()
            .for_each(|state| find_pools(state, "", &mut pools));
        rows.extend(
            pools
                .into_iter()
                .take(MAX_POOLS)
                .map(|(path, count)| (path, format!("{count} alive"))),
        );

        let height = LINE * (rows.len() + self.log.len()) as f32 + GRAPH_HEIGHT + 22.0;
        let panel = Rect::new(10.0, canvas.screen().max.y - height - 60.0, WIDTH, height);
        canvas
            .rect(panel)
            .color(ui::BACKDROP.alpha(0.85))
            .rounded(6.0);
        let mut at = panel.min + 8.0;
        for (index, &time) in self.frame_times.iter().enumerate() {
            let step = (WIDTH - 16.0) / GRAPHED_FRAMES as f32;
            let share = (millis(time) / 50.0).min(1.0);
            let late = millis(time) > 25.0;
            let bar = Rect::new(
                at.x + step * index as f32,
                at.y + GRAPH_HEIGHT * (1.0 - share),
                step,
                GRAPH_HEIGHT * share,
            );
            canvas
                .rect(bar)
                .color(if late { ui::DANGER } else { ui::DIM });
        }
        at.y += GRAPH_HEIGHT + 6.0;
        for (name, value) in rows {
            canvas.text(at, name).size(11.0).color(ui::DIM);
            canvas
                .text(at + vec2(WIDTH - 16.0, 0.0), value)
                .size(11.0)
                .color(ui::TEXT)
                .right();
            at.y += LINE;
        }
        for line in &self.log {
            canvas
                .text(at, line)
                .size(11.0)
                .color(ui::ACCENT)
                .outline(ui::BACKDROP, 1.0);
            at.y += LINE;
        }
    }
}

/// The path and size of each pool that is reached through fields alone.
fn find_pools(value: &Value, path: &str, pools: &mut Vec<(String, usize)>) {
    match value {
        Value::Named(names, _) if names.name == "Pool" => {
            pools.push((
                printable_within(path, 30),
                value
                    .field("items")
                    .map_or(0, |items| items.children().len()),
            ));
        }
        Value::Named(names, children) => {
            for (index, child) in children.iter().enumerate() {
                find_pools(
                    child,
                    names.fields.get(index).map_or(path, String::as_str),
                    pools,
                );
            }
        }
        Value::Option(Some(inner)) => find_pools(inner, path, pools),
        _ => {}
    }
}
