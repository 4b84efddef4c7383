//! Text with tags and values in it, as something that can be drawn, measured or formatted.

use super::spans::{self, CLOSE, OPEN};
use super::translation::Translation;
use crate::Assets;
use jamjack_abi::input::MAX_ACTIONS;
use std::fmt::{self, Display, Write};

/// What each action's control is called.
pub(crate) type Bindings<'a> = &'a dyn Fn(usize) -> &'a str;

/// What [`Canvas::markup`](crate::Canvas::markup) and [`Canvas::say`](crate::Canvas::say) give. Draw, measure
/// or format it as any other text, and nothing is allocated.
///
/// Its tags are formatted with two noncharacters for their brackets. Nobody can type those, so no other text is
/// ever taken for markup.
pub struct Markup<'a, 'b, V = ()> {
    assets: Assets,
    source: Source<'a>,
    bindings: Option<Bindings<'b>>,
    values: V,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Text(&'a str),
    Message {
        key: &'a str,
        language: Option<&'a str>,
    },
}

/// The values that [`Markup::with`] has gathered.
pub trait Values {
    #[doc(hidden)]
    fn find(&self, name: &str) -> Option<&dyn Display>;
}

impl Values for () {
    fn find(&self, _: &str) -> Option<&dyn Display> {
        None
    }
}

impl<Earlier: Values, T: Display> Values for (Earlier, &str, T) {
    fn find(&self, name: &str) -> Option<&dyn Display> {
        if self.1 == name {
            Some(&self.2)
        } else {
            self.0.find(name)
        }
    }
}

impl Assets {
    /// As [`Canvas::markup`](crate::Canvas::markup), for `update`. That cannot know the player's controls, so a
    /// prompt measures as its action's name.
    pub fn markup<'a>(&self, text: &'a str) -> Markup<'a, 'static> {
        Markup {
            assets: self.clone(),
            source: Source::Text(text),
            bindings: None,
            values: (),
        }
    }

    /// As [`Canvas::say`](crate::Canvas::say), for `update`.
    pub fn say<'a>(&self, key: &'a str) -> Markup<'a, 'static> {
        self.require_text();
        Markup {
            source: Source::Message {
                key,
                language: None,
            },
            ..self.markup("")
        }
    }
}

impl<'a> Markup<'a, 'static> {
    pub(crate) fn bound<'b>(self, bindings: Bindings<'b>) -> Markup<'a, 'b> {
        Markup {
            assets: self.assets,
            source: self.source,
            bindings: Some(bindings),
            values: (),
        }
    }
}

impl<'a, 'b, V: Values> Markup<'a, 'b, V> {
    /// Gives `{name}`, or a message's `{ $name }`, its value. That is never read as markup.
    pub fn with<T: Display>(self, name: &'a str, value: T) -> Markup<'a, 'b, (V, &'a str, T)> {
        Markup {
            assets: self.assets,
            source: self.source,
            bindings: self.bindings,
            values: (self.values, name, value),
        }
    }

    /// Takes a message from this language, and not from the player's.
    pub fn language(mut self, tag: &'a str) -> Self {
        if let Source::Message { language, .. } = &mut self.source {
            *language = Some(tag);
        }
        self
    }

    /// The number that [`reveal`](crate::Text::reveal) shows all of it at. A sprite or a prompt counts as one.
    pub fn letters(&self) -> usize {
        self.assets.with_written(self, spans::count_letters)
    }
}

impl<V: Values> Display for Markup<'_, '_, V> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut writer = Writer {
            out,
            assets: &self.assets,
            bindings: self.bindings,
            values: &self.values,
            is_in_tag: false,
        };
        match self.source {
            Source::Text(text) => writer.template(text),
            Source::Message { key, language } => Translation::write(&mut writer, key, language),
        }
    }
}

pub(super) struct Writer<'w, 'b> {
    pub out: &'w mut dyn Write,
    pub assets: &'w Assets,
    bindings: Option<Bindings<'b>>,
    pub values: &'w dyn Values,
    pub is_in_tag: bool,
}

impl Writer<'_, '_> {
    /// Writes markup that has `{name}` for a value, and `{{` for a brace.
    fn template(&mut self, text: &str) -> fmt::Result {
        let mut rest = text;
        while let Some((words, opened)) = rest.split_once('{') {
            self.markup(words)?;
            rest = match (opened.strip_prefix('{'), opened.split_once('}')) {
                (None, Some((name, after))) => self.value(name).map(|()| after)?,
                (after, _) => self.out.write_char('{').map(|()| after.unwrap_or(opened))?,
            };
        }
        self.markup(rest)?;
        self.finish()
    }

    /// `<` starts a tag only before a letter or a slash, and `<<` is the sign itself.
    pub fn markup(&mut self, text: &str) -> fmt::Result {
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            let written = match letter {
                '>' if self.is_in_tag => CLOSE,
                '<' if self.is_in_tag || letters.next_if_eq(&'<').is_some() => '<',
                '<' if letters
                    .peek()
                    .is_some_and(|&next| next == '/' || next.is_ascii_alphabetic()) =>
                {
                    OPEN
                }
                other => other,
            };
            self.is_in_tag = written == OPEN || (self.is_in_tag && written != CLOSE);
            self.out.write_char(written)?;
        }
        Ok(())
    }

    /// Writes the value of this name, or else the control for the action of this name.
    pub fn value(&mut self, name: &str) -> fmt::Result {
        if let Some(value) = self.values.find(name) {
            return write!(self.out, "{value}");
        }
        let actions = self.assets.actions();
        let Some(bit) = actions
            .iter()
            .take(MAX_ACTIONS)
            .position(|action| action == name)
        else {
            self.assets.link().problem("markup", name, || format!("some text has {{{name}}}, which is no action. Give it a value with .with(\"{name}\", ...)"));
            return write!(self.out, "{{{name}}}");
        };
        write!(
            self.out,
            "{OPEN}key={}{CLOSE}",
            self.bindings.map_or(name, |binding| binding(bit))
        )
    }

    /// Ends a tag that was left open, so that it cannot swallow the text that this is formatted into.
    pub fn finish(&mut self) -> fmt::Result {
        if self.is_in_tag {
            self.out.write_char(CLOSE)
        } else {
            Ok(())
        }
    }
}
