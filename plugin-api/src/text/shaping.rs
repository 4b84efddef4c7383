//! Paragraphs that the host has shaped, kept for as long as they are in use.

use crate::Assets;
use crate::assets::Font;
use jamjack_abi::assets::kind;
use jamjack_abi::extension;
use jamjack_abi::text::{MAX_PARAGRAPH_BYTES, Shaped, flag, runs};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Once the newer generation's names take this many bytes, the older one is dropped.
const GENERATION_BYTES: usize = 128 << 10;

pub(super) struct Paragraph {
    pub shaped: Shaped,
    /// One for each of its faces.
    pub fonts: Vec<Rc<Font>>,
}

#[derive(Default)]
struct Cache {
    /// The newer and the older.
    generations: [FxHashMap<String, Option<Rc<Paragraph>>>; 2],
    bytes: usize,
}

/// A font whose glyphs go by their index.
struct Indexed(Rc<Font>);

impl Assets {
    /// `None` if the host cannot shape it.
    pub(super) fn shaped(&self, name: &str) -> Option<Rc<Paragraph>> {
        let cache = self.derived("", |_| RefCell::new(Cache::default()));
        let cache = &mut *cache.borrow_mut();
        if let Some(found) = cache.generations[0].get(name) {
            return found.clone();
        }
        let (name, paragraph) = cache.generations[1]
            .remove_entry(name)
            .unwrap_or_else(|| (name.into(), self.shape(name).map(Rc::new)));
        cache.bytes += name.len();
        cache.generations[0].insert(name, paragraph.clone());
        if cache.bytes > GENERATION_BYTES {
            cache.bytes = 0;
            cache.generations.swap(0, 1);
            cache.generations[0].clear();
        }
        paragraph
    }

    fn shape(&self, name: &str) -> Option<Paragraph> {
        let link = self.link();
        if name.len() > MAX_PARAGRAPH_BYTES {
            link.problem("", "paragraph", || format!("a paragraph of over {MAX_PARAGRAPH_BYTES} bytes cannot be shaped; break it into lines"));
            return None;
        }
        let (_, shaped) = link
            .has(extension::TEXT)
            .then(|| self.fetch::<Shaped>(kind::SHAPED, name, 0))??;
        let text: String = runs(name).map(|(_, text)| text).collect();
        for cluster in shaped
            .clusters
            .iter()
            .filter(|cluster| cluster.flags & flag::MISSING != 0)
        {
            let font = &shaped.faces.get(cluster.face as usize)?.font;
            let letter = text.get(cluster.offset as usize..)?.chars().next()?;
            // One letter says enough about a whole script.
            let block = (u32::from(letter) >> 7).to_string();
            link.problem(font, &block, || {
                format!("the font \"{font}\" has no {letter} (U+{:04X}). Give it a fallback that has, in {font}.font.ron", u32::from(letter))
            });
        }
        let font = |face: &jamjack_abi::text::Face| match face.is_indexed {
            true => self
                .derived(&face.font, |_| Indexed(Font::indexed(&face.font).into()))
                .0
                .clone(),
            false => self.font(Some(&face.font)),
        };
        Some(Paragraph {
            fonts: shaped.faces.iter().map(font).collect(),
            shaped,
        })
    }
}
