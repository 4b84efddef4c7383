//! The player's place on a page, and what each intent does from there.

use super::{Cell, Hits, Intent, Page};
use jamjack_api::Rect;
use jamjack_api::glam::Vec2;

const ROWS_PER_LEAP: isize = 6;

/// What the pointer can be on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Cell(usize, usize),
    Cross,
    ScrollBar,
}

#[derive(Default)]
pub struct Cursor {
    pub(super) row: usize,
    pub(super) column: usize,
    /// The first row in view.
    pub(super) top: usize,
    pub(super) hits: Hits<Target>,
    /// What a drag began on.
    grabbed: Option<(Target, Rect)>,
}

impl Cursor {
    /// The row and the column.
    pub fn place(&self) -> (usize, usize) {
        (self.row, self.column)
    }

    pub fn is_on_cross(&self, pointer: Vec2) -> bool {
        self.hits
            .at(pointer)
            .is_some_and(|(target, _)| target == Target::Cross)
    }

    pub fn steer<C: Clone>(&mut self, intent: Intent, page: &Page<C>) -> Option<C> {
        let rows = page.rows.len().max(1);
        let onward = |by: isize| self.row.saturating_add_signed(by).min(rows - 1);
        let row = match intent {
            Intent::Up => (self.row + rows - 1) % rows,
            Intent::Down => (self.row + 1) % rows,
            Intent::Leap(pages) => onward(pages * ROWS_PER_LEAP),
            Intent::Scroll(by) => onward(by),
            Intent::First => 0,
            Intent::Last => rows - 1,
            Intent::Left | Intent::Right => return self.sideways(intent == Intent::Right, page),
            Intent::Accept | Intent::Alternate => return self.press(page),
            Intent::Escape => return page.escape.clone().or_else(|| Some(page.back.clone())),
            Intent::Back | Intent::Menu => return Some(page.back.clone()),
            Intent::Point(at) | Intent::Click(at) => {
                self.grabbed = self.hits.at(at);
                if let Some((Target::Cell(row, column), _)) = self.grabbed {
                    (self.row, self.column) = (row, column);
                }
                self.grabbed.take_if(|_| intent == Intent::Point(at));
                return self.pull(at, true, page);
            }
            Intent::Drag(at) => return self.pull(at, false, page),
            Intent::Search | Intent::Sort => return None,
        };
        self.go_to(row, page);
        None
    }

    fn go_to<C>(&mut self, row: usize, page: &Page<C>) {
        let last = page.rows.get(row).map_or(0, |row| row.cells.len() - 1);
        (self.row, self.column) = (row, self.column.min(last));
    }

    fn cell<'a, C>(&self, page: &'a Page<C>) -> Option<&'a Cell<C>> {
        page.rows.get(self.row)?.cells.get(self.column)
    }

    fn sideways<C: Clone>(&mut self, right: bool, page: &Page<C>) -> Option<C> {
        match self.cell(page)? {
            Cell::Slider(slider) if right => slider.to(slider.value + slider.step),
            Cell::Slider(slider) => slider.to(slider.value.saturating_sub(slider.step)),
            Cell::Switch(_, command) => Some(command.clone()),
            Cell::Button { .. } => {
                let columns = page.rows[self.row].cells.len();
                self.column = (self.column + if right { 1 } else { columns - 1 }) % columns;
                None
            }
        }
    }

    fn press<C: Clone>(&self, page: &Page<C>) -> Option<C> {
        match self.cell(page)? {
            Cell::Button { command, .. } | Cell::Switch(_, command) => Some(command.clone()),
            Cell::Slider(_) => page.accept.clone(),
        }
    }

    /// Acts on what has been grabbed, with the pointer `at`.
    fn pull<C: Clone>(&mut self, at: Vec2, clicked: bool, page: &Page<C>) -> Option<C> {
        let (target, rect) = self.grabbed?;
        match (target, self.cell(page)) {
            (Target::ScrollBar, _) => {
                let share = (at.y - rect.min.y) / rect.height();
                self.go_to(
                    ((share * page.rows.len() as f32) as usize).min(page.rows.len() - 1),
                    page,
                );
                None
            }
            (Target::Cell(..), Some(Cell::Slider(slider))) => {
                let track = super::panel::track(rect);
                slider.to_share((at.x - track.min.x) / track.width())
            }
            _ if !clicked => None,
            (Target::Cross, _) => Some(page.back.clone()),
            (Target::Cell(..), _) => self.press(page),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Row, Slider};
    use super::*;
    use jamjack_api::glam::vec2;

    fn page() -> Page<u64> {
        let mut page = Page::new("", 100.0, 0)
            .button("a", 1)
            .buttons([("b", 2), ("c", 3)]);
        let slider = Slider {
            value: 95,
            range: (50, 100),
            step: 10,
            text: String::new(),
            set: |value| value,
        };
        page.rows.push(Row::new("d", [Cell::Slider(slider)]));
        page
    }

    #[test]
    fn directions_reach_every_cell_and_sliders_keep_to_their_range() {
        use Intent::*;
        let mut cursor = Cursor::default();
        let page = page();
        let intents = [
            Accept, Down, Left, Accept, Down, Right, Left, Down, Accept, Back,
        ];
        let commands: Vec<_> = intents
            .into_iter()
            .filter_map(|intent| cursor.steer(intent, &page))
            .collect();
        assert_eq!(commands, [1, 3, 100, 85, 1, 0]);
    }

    #[test]
    fn a_drag_keeps_its_slider_and_presses_nothing_else() {
        let mut cursor = Cursor::default();
        let page = page();
        cursor
            .hits
            .add(Rect::new(0.0, 0.0, 300.0, 10.0), Target::Cell(0, 0));
        cursor
            .hits
            .add(Rect::new(0.0, 20.0, 300.0, 10.0), Target::Cell(2, 0));
        assert_eq!(cursor.steer(Intent::Point(vec2(5.0, 5.0)), &page), None);
        assert_eq!(
            cursor.steer(Intent::Click(vec2(1.0, 25.0)), &page),
            Some(50)
        );
        assert_eq!(
            cursor.steer(Intent::Drag(vec2(299.0, 5.0)), &page),
            Some(100)
        );
        assert_eq!(cursor.steer(Intent::Click(vec2(5.0, 5.0)), &page), Some(1));
        assert_eq!(cursor.steer(Intent::Drag(vec2(6.0, 5.0)), &page), None);
    }
}
