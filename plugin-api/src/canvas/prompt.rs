//! Text that names the player's own controls.

use super::Canvas;
use crate::embed::Link;
use crate::input::action_bit;
use std::fmt::{self, Display};
use std::rc::Rc;

impl<'c> Canvas<'c> {
    /// `text`, with each `{action}` replaced by its [`binding`](Self::binding). `{{` is a brace.
    ///
    /// The text may come from a data file or a map, and nothing is allocated.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.text(vec2(4.0, 4.0), canvas.prompt("[{confirm}] Play   [{cancel}] Back"));
    /// # }
    /// ```
    pub fn prompt<'a>(&self, text: &'a str) -> Prompt<'a, 'c> {
        let link = self.assets.link().clone();
        let actions = self.kept.setup.actions.clone();
        Prompt {
            text,
            link,
            actions,
            binding: self.view.binding,
        }
    }
}

/// What [`Canvas::prompt`] gives. Draw, measure or format it as any other text.
pub struct Prompt<'a, 'c> {
    text: &'a str,
    link: Link,
    actions: Rc<[String]>,
    binding: &'c dyn Fn(usize) -> &'c str,
}

impl Display for Prompt<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.text;
        while let Some((words, opened)) = rest.split_once('{') {
            let (insert, after) = match (opened.strip_prefix('{'), opened.split_once('}')) {
                (None, Some((action, after))) => (
                    action_bit(&self.link, &self.actions, action).map_or("?", self.binding),
                    after,
                ),
                (Some(after), _) => ("{", after),
                (None, None) => break,
            };
            write!(out, "{words}{insert}")?;
            rest = after;
        }
        out.write_str(rest)
    }
}
