//! Draws what the library says of the chosen game.

use super::Target;
use super::view::LibraryView;
use crate::clock::{ago, now};
use crate::game::{Entry, Game};
use crate::input::{DIRECTIONS, featured};
use crate::profile::Record;
use crate::progress::Slot;
use crate::ui;
use crate::ui::widgets::parts::{BODY, HEADING, LARGE, Prompt, SMALL, shortened, within};
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Color, Rect, TextStyle};
use jamjack_assets::manifest::{Action, Manifest};

const TITLE: TextStyle = TextStyle::new().size(32.0);
const BUTTON_HEIGHT: f32 = 38.0;
const CONTROL_LINE: f32 = 24.0;
/// From the top of the area.
const CONTROLS_AT: f32 = 155.0;
const RECORD_AT: f32 = 216.0;

impl LibraryView<'_> {
    pub(super) fn draw_details(&mut self, canvas: &mut Canvas, entry: &Entry, area: Rect) {
        let down = |y: f32| area.min + vec2(0.0, y);
        let style = if canvas.assets.measure(&entry.title, TITLE).x <= area.width() {
            TITLE
        } else {
            HEADING
        };
        let title = within(canvas, &entry.title, style, area.width());
        canvas
            .text(down(14.0), title)
            .style(style)
            .color(ui::TEXT)
            .middle();
        let game = entry.game.as_ref().ok();
        let byline = within(
            canvas,
            &game.map_or(String::new(), |game| byline(&game.manifest)),
            BODY,
            area.width(),
        );
        canvas.text(down(36.0), byline).style(BODY).color(ui::DIM);
        let mut prose = |text: &str, bottom: f32, color: Color| {
            let style = BODY.wrap(area.width());
            let text = shortened(
                canvas,
                &text.replace(['\r', '\t'], " "),
                style,
                vec2(area.width(), bottom - 62.0),
            );
            canvas.text(down(62.0), text).style(style).color(color);
        };
        let Some(game) = game.filter(|_| entry.broken.is_none()) else {
            return prose(
                entry.broken.as_deref().unwrap_or_default(),
                area.height(),
                ui::DANGER,
            );
        };
        prose(
            &game.manifest.description,
            CONTROLS_AT - 6.0,
            ui::TEXT.alpha(0.9),
        );
        if !self.on_touch {
            self.draw_controls(
                canvas,
                game,
                Rect::at(down(CONTROLS_AT), vec2(area.width(), 2.0 * CONTROL_LINE)),
            );
        }
        let record = within(
            canvas,
            &describe(self.profile.record(&entry.key), now()),
            SMALL,
            area.width(),
        );
        canvas
            .text(down(RECORD_AT), record)
            .style(SMALL)
            .color(ui::ACCENT)
            .middle();

        let suspended = self.progress.has_run(&Slot::player(&entry.key));
        let start = Rect::at(
            down(area.height() - BUTTON_HEIGHT),
            vec2(162.0, BUTTON_HEIGHT),
        );
        let fill = ui::ACCENT.lerp(
            Color::WHITE,
            if self.target(start, Target::Start) {
                0.3
            } else {
                0.0
            },
        );
        let label = if suspended { "Continue" } else { "Play" };
        self.prompt(["Enter", "A"], label, LARGE)
            .button(canvas, start, fill, ui::BACKDROP);
        if suspended {
            let rect = Rect {
                min: start.point(1.0, 0.0) + vec2(10.0, 0.0),
                max: area.max,
            };
            self.button(
                canvas,
                rect,
                self.prompt(["Shift+Enter", "X"], "New game", LARGE),
                Target::NewGame,
            );
        }
    }

    /// As many as fit, with the player's own bindings.
    fn draw_controls(&mut self, canvas: &mut Canvas, game: &Game, area: Rect) {
        let actions = game.manifest.all_actions();
        let prompts = self
            .profile
            .bindings(&game.key, &game.manifest)
            .0
            .prompts(self.on_pad, self.key_labels);
        let names: Vec<_> = prompts.lines().collect();
        let own = featured(&game.manifest, &actions).into_iter();
        let own = own.map(|bit| (names[bit].to_owned(), actions[bit].label.as_str()));
        let color = if self.target(area, Target::Controls) {
            ui::TEXT
        } else {
            ui::TEXT.lerp(ui::DIM, 0.5)
        };
        let mut at = area.min + vec2(0.0, CONTROL_LINE / 2.0);
        for (control, label) in directions(&actions, &names, self.on_pad)
            .into_iter()
            .chain(own)
        {
            let prompt = Prompt {
                control: &control,
                on_pad: self.on_pad,
                label,
                style: SMALL,
            };
            if at.x + prompt.width(canvas) > area.max.x {
                at = vec2(area.min.x, at.y + CONTROL_LINE);
            }
            if at.y > area.max.y {
                break;
            }
            prompt.draw(canvas, at, color);
            at.x += prompt.width(canvas) + 12.0;
        }
    }
}

/// The controls of the directions and what they do, with those that do the same together. `names` has
/// the control of each action.
fn directions<'a>(actions: &'a [Action], names: &[&str], on_pad: bool) -> Vec<(String, &'a str)> {
    let mut groups: Vec<(Vec<&str>, &str)> = Vec::new();
    // In the order of W, A, S and D.
    for bit in [0, 2, 1, 3] {
        let Action { name, label, .. } = &actions[bit];
        let label = if label.eq_ignore_ascii_case(name) {
            "Move"
        } else {
            label
        };
        match groups.iter_mut().find(|(_, other)| *other == label) {
            Some((controls, _)) => controls.push(names[bit]),
            None => groups.push((vec![names[bit]], label)),
        }
    }
    let written = |controls: Vec<&str>| match controls[..] {
        _ if on_pad && controls.len() == DIRECTIONS => "Stick".into(),
        ["Up", "Left", "Down", "Right"] => "Arrows".into(),
        _ => controls.join(" "),
    };
    groups
        .into_iter()
        .map(|(controls, label)| (written(controls), label))
        .collect()
}

fn byline(game: &Manifest) -> String {
    let version = Some(&game.version)
        .filter(|version| !version.is_empty())
        .map(|version| format!("Version {version}"));
    let players = (game.players > 1).then(|| format!("Up to {} players", game.players));
    let author = Some(game.author.clone()).filter(|author| !author.is_empty());
    [author, version, players]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("  ·  ")
}

fn describe(
    Record {
        seconds,
        best,
        last_played,
    }: Record,
    now: u64,
) -> String {
    if last_played == 0 {
        return "Not played yet".into();
    }
    let time = match seconds {
        ..60 => format!("{seconds} s"),
        60..3600 => format!("{} min", seconds / 60),
        _ => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    };
    let last = ago(last_played, now);
    let best = best.map_or(String::new(), |best| format!("★ Best {best}  ·  "));
    format!("{best}{time} played  ·  Last played {last}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_go_by_the_labels_that_the_game_gave_them() {
        let shown = |labels: [&str; DIRECTIONS], on_pad| -> Vec<_> {
            let mut actions = Manifest::plain("game", (64, 64)).all_actions();
            std::iter::zip(&mut actions, labels)
                .for_each(|(action, label)| action.label = label.into());
            let groups = directions(&actions, &["W", "S", "A", "D"], on_pad);
            groups
                .iter()
                .map(|(controls, label)| format!("{controls}: {label}"))
                .collect()
        };
        assert_eq!(
            shown(["Up", "Down", "Left", "Right"], false),
            ["W A S D: Move"]
        );
        assert_eq!(shown(["Steer"; 4], true), ["Stick: Steer"]);
        assert_eq!(
            shown(["Thrust", "Brake", "Turn", "Turn"], false),
            ["W: Thrust", "A D: Turn", "S: Brake"]
        );
    }

    #[test]
    fn a_record_reads_in_the_units_that_suit_it() {
        let record = Record {
            seconds: 4000,
            best: Some(-5),
            last_played: 1,
        };
        assert_eq!(
            describe(record, 4 * 86_400_000),
            "★ Best -5  ·  1 h 6 min played  ·  Last played 3 days ago"
        );
        assert_eq!(
            describe(
                Record {
                    seconds: 9,
                    best: None,
                    ..record
                },
                0
            ),
            "9 s played  ·  Last played just now"
        );
    }
}
