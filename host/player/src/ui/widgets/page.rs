//! A menu or a dialog as plain data. `C` is the command that choosing something gives.

use crate::ui;
use jamjack_api::Color;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Over a dimmed screen. The others leave it in view.
    Middle,
    Top,
    Bottom,
}

#[derive(Clone)]
pub struct Page<C> {
    pub title: String,
    pub tone: Color,
    pub width: f32,
    pub place: Place,
    pub paragraphs: Vec<(String, Color)>,
    /// Single lines in small type, of which as many show as there is room for.
    pub details: Vec<String>,
    /// Keys and what they do, in two columns.
    pub keys: Vec<(&'static str, &'static str)>,
    pub rows: Vec<Row<C>>,
    /// For B, Backspace, a right click and the cross in the corner.
    pub back: C,
    /// For Escape, if that differs.
    pub escape: Option<C>,
    /// For accepting a slider.
    pub accept: Option<C>,
}

#[derive(Clone)]
pub struct Row<C> {
    /// With none, the cells take the whole width.
    pub label: String,
    /// At least one.
    pub cells: Vec<Cell<C>>,
    /// Shown while the row is chosen.
    pub note: String,
}

#[derive(Clone)]
pub enum Cell<C> {
    /// `weight` is its share of the row.
    Button {
        text: String,
        command: C,
        weight: f32,
        alarming: bool,
    },
    /// One of a few values, and the command that gives the next.
    Switch(String, C),
    Slider(Slider<C>),
}

#[derive(Clone)]
pub struct Slider<C> {
    pub value: u64,
    pub range: (u64, u64),
    pub step: u64,
    pub text: String,
    pub set: fn(u64) -> C,
}

impl<C> Page<C> {
    pub fn new(title: impl Into<String>, width: f32, back: C) -> Self {
        Self {
            title: title.into(),
            tone: ui::TEXT,
            width,
            place: Place::Middle,
            paragraphs: Vec::new(),
            details: Vec::new(),
            keys: Vec::new(),
            rows: Vec::new(),
            back,
            escape: None,
            accept: None,
        }
    }

    pub fn say(mut self, text: impl Into<String>, color: Color) -> Self {
        self.paragraphs.push((text.into(), color));
        self
    }

    /// Adds a row of buttons.
    pub fn buttons<'a>(mut self, buttons: impl IntoIterator<Item = (&'a str, C)>) -> Self {
        let cells = buttons
            .into_iter()
            .map(|(text, command)| Cell::button(text, command));
        self.rows.push(Row::new("", cells));
        self
    }

    pub fn button(self, text: &str, command: C) -> Self {
        self.buttons([(text, command)])
    }
}

impl<C> Row<C> {
    pub fn new(label: &str, cells: impl IntoIterator<Item = Cell<C>>) -> Self {
        Self {
            label: label.into(),
            cells: cells.into_iter().collect(),
            note: String::new(),
        }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }
}

impl<C> Cell<C> {
    pub fn button(text: &str, command: C) -> Self {
        Self::Button {
            text: text.into(),
            command,
            weight: 1.0,
            alarming: false,
        }
    }

    pub(super) fn weight(&self) -> f32 {
        match self {
            Self::Button { weight, .. } => *weight,
            Self::Switch(..) => 1.0,
            Self::Slider(_) => 5.0,
        }
    }
}

impl<C> Slider<C> {
    /// The command for a value, unless that is the present one.
    pub(super) fn to(&self, value: u64) -> Option<C> {
        Some(value.clamp(self.range.0, self.range.1))
            .filter(|&value| value != self.value)
            .map(self.set)
    }

    /// As [`to`](Self::to), for the step nearest to a share of its length.
    pub(super) fn to_share(&self, share: f32) -> Option<C> {
        let steps = share * (self.range.1 - self.range.0) as f32 / self.step as f32;
        self.to(self.range.0 + steps.round() as u64 * self.step)
    }

    pub(super) fn share(&self) -> f32 {
        (self.value.saturating_sub(self.range.0) as f32
            / (self.range.1 - self.range.0).max(1) as f32)
            .min(1.0)
    }
}
