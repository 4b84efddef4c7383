//! Breaks styled or shaped text into lines, and puts each cluster of glyphs in its place.

use super::spans::{Look, Spans};
use crate::assets::{Font, WRAP_SLACK};
use crate::{Assets, TextStyle};
use glam::{Vec2, vec2};
use jamjack_abi::text::{add_run, flag};
use std::ops::Range;
use std::rc::Rc;

/// What is drawn as one: a letter with its marks, a ligature or a sprite. Lengths are in logical pixels.
pub(crate) struct Cluster {
    /// An index into the spans, and the byte of the words that it starts at.
    pub span: usize,
    pub offset: usize,
    /// How many letters come before it.
    pub letter: usize,
    pub font: Rc<Font>,
    /// What its font is drawn at.
    pub size: f32,
    pub glyphs: Range<usize>,
    /// From the left of its line.
    pub x: f32,
    pub advance: f32,
    /// Comes before it, unless it starts a line.
    kerning: f32,
    level: u8,
    flags: u8,
}

pub(crate) struct Line {
    /// From left to right.
    pub clusters: Range<usize>,
    pub width: f32,
    /// From the top of the text.
    pub baseline: f32,
    pub is_right_to_left: bool,
}

/// It is used again for each text, so that a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Layout {
    pub spans: Spans,
    pub clusters: Vec<Cluster>,
    /// Each one's character or index, and where it is from its cluster's left, on the baseline.
    pub glyphs: Vec<(u32, Vec2)>,
    pub lines: Vec<Line>,
    pub size: Vec2,
    /// Each span's font and size.
    faces: Vec<(Rc<Font>, f32)>,
    name: String,
    /// The top of the next line.
    top: f32,
}

impl Layout {
    pub fn set(&mut self, assets: &Assets, text: &str, style: &TextStyle) {
        self.spans.read(text, assets.link());
        self.clusters.clear();
        self.glyphs.clear();
        self.lines.clear();
        self.size = Vec2::ZERO;
        self.top = 0.0;
        let face = |look: &Look| {
            let font = assets.font(
                text.get(look.font.clone())
                    .filter(|name| !name.is_empty())
                    .or(style.font),
            );
            let size = look.size.unwrap_or(font.size(style));
            (font, size)
        };
        self.faces.clear();
        self.faces
            .extend(self.spans.spans.iter().map(|span| face(&span.look)));
        let base = face(&Look::default());

        let words = std::mem::take(&mut self.spans.words);
        let mut start = 0;
        for paragraph in words.split('\n') {
            let first = self.clusters.len();
            let range = start..start + paragraph.len();
            let is_right_to_left = self
                .add_shaped(assets, &words, range.clone())
                .unwrap_or_else(|| {
                    self.add_plain(&words, range);
                    false
                });
            self.make_room_for_sprites(assets, text, first);
            self.add_lines(&words, first, style, &base, is_right_to_left);
            start += paragraph.len() + 1;
        }
        self.spans.words = words;
        self.number_letters();
        self.lines
            .iter()
            .for_each(|line| place(&mut self.clusters[line.clusters.clone()], style.tracking));
    }

    /// The span that this byte of the words is in.
    fn span_at(&self, offset: usize) -> usize {
        self.spans
            .spans
            .partition_point(|span| span.words.end <= offset)
    }

    /// Each span that has any of a paragraph, and that part of the words.
    fn parts(&self, paragraph: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
        let spans = self
            .spans
            .spans
            .iter()
            .enumerate()
            .skip(self.span_at(paragraph.start));
        spans
            .map(move |(index, span)| {
                (
                    index,
                    span.words.start.max(paragraph.start)..span.words.end.min(paragraph.end),
                )
            })
            .take_while(|(_, part)| !part.is_empty())
    }

    /// Returns the paragraph's direction, or `None` if it needs no shaping or can have none.
    fn add_shaped(
        &mut self,
        assets: &Assets,
        words: &str,
        paragraph: Range<usize>,
    ) -> Option<bool> {
        let is_plain = |(span, part): (usize, Range<usize>)| {
            !self.spans.spans[span].look.sprite.is_empty()
                || self.faces[span].0.can_set(&words[part])
        };
        if self.parts(paragraph.clone()).all(is_plain) {
            return None;
        }
        let mut name = std::mem::take(&mut self.name);
        name.clear();
        // Only a change of font ends a run, so letters join and kern across a change of colour.
        let mut parts = self.parts(paragraph.clone()).peekable();
        while let Some((span, mut part)) = parts.next() {
            let font = &self.faces[span].0.name;
            while let Some((_, more)) = parts.next_if(|(next, _)| self.faces[*next].0.name == *font)
            {
                part.end = more.end;
            }
            add_run(&mut name, font, &words[part]);
        }
        drop(parts);
        let found = assets.shaped(&name);
        self.name = name;
        let found = found?;
        for cluster in &found.shaped.clusters {
            let offset = paragraph.start + cluster.offset as usize;
            let span = self.span_at(offset);
            let size = self.faces[span].1;
            let first = self.glyphs.len();
            self.glyphs.extend(
                cluster
                    .glyphs
                    .iter()
                    .map(|&(code, at)| (code, Vec2::from(at) * size)),
            );
            self.clusters.push(Cluster {
                span,
                offset,
                letter: 0,
                font: found.fonts[cluster.face as usize].clone(),
                size: size * found.shaped.faces[cluster.face as usize].scale,
                glyphs: first..self.glyphs.len(),
                x: 0.0,
                advance: cluster.advance * size,
                kerning: 0.0,
                level: cluster.level,
                flags: cluster.flags,
            });
        }
        Some(found.shaped.is_right_to_left)
    }

    /// Sets a paragraph a character at a time, just as it would be with no tags in it.
    fn add_plain(&mut self, words: &str, paragraph: Range<usize>) {
        let mut before = '\0';
        let mut span = self.span_at(paragraph.start);
        for (offset, letter) in (words[paragraph.clone()].char_indices())
            .map(|(at, letter)| (paragraph.start + at, letter))
        {
            let earlier = span;
            span += usize::from(self.spans.spans[span].words.end <= offset);
            let (font, size) = &self.faces[span];
            let kerns = Rc::ptr_eq(font, &self.faces[earlier].0);
            self.clusters.push(Cluster {
                span,
                offset,
                letter: 0,
                font: font.clone(),
                size: *size,
                glyphs: self.glyphs.len()..self.glyphs.len() + 1,
                x: 0.0,
                advance: font.advance(letter) * size,
                kerning: if kerns {
                    font.kerning(before, letter) * size
                } else {
                    0.0
                },
                level: 0,
                flags: if before == ' ' && letter != ' ' {
                    flag::BREAK
                } else {
                    0
                },
            });
            self.glyphs.push((letter.into(), Vec2::ZERO));
            before = letter;
        }
    }

    fn make_room_for_sprites(&mut self, assets: &Assets, text: &str, first: usize) {
        for cluster in &mut self.clusters[first..] {
            let sprite = &text[self.spans.spans[cluster.span].look.sprite.clone()];
            if !sprite.is_empty() {
                cluster.size = self.faces[cluster.span].1;
                cluster.advance = InlineSprite::new(assets, sprite, cluster.size).advance;
                cluster.glyphs = 0..0;
            }
        }
    }

    /// Breaks the clusters from `first` on into lines.
    fn add_lines(
        &mut self,
        words: &str,
        mut first: usize,
        style: &TextStyle,
        base: &(Rc<Font>, f32),
        is_right_to_left: bool,
    ) {
        let is_space = |cluster: &Cluster| words[cluster.offset..].starts_with([' ', '\u{3000}']);
        loop {
            let rest = &mut self.clusters[first..];
            let taken = fitting(rest, style, is_space);
            let is_broken = taken < rest.len();
            let mut line = &mut rest[..taken];
            if is_broken || width(line, style.tracking) > style.wrap + WRAP_SLACK {
                let kept = line
                    .iter()
                    .rposition(|cluster| !is_space(cluster))
                    .map_or(0, |last| last + 1);
                line = &mut line[..kept];
            }
            let shown_hyphen = line.len().checked_sub(1).filter(|_| is_broken);
            for (index, cluster) in line
                .iter_mut()
                .enumerate()
                .filter(|(_, cluster)| cluster.flags & flag::HYPHEN != 0)
            {
                if Some(index) == shown_hyphen {
                    cluster.flags &= !flag::HYPHEN;
                } else {
                    cluster.glyphs = 0..0;
                }
            }

            let faces = line
                .iter()
                .map(|cluster| &self.faces[cluster.span])
                .chain([base]);
            let (ascent, descent) =
                faces.fold((f32::MIN, f32::MIN), |(above, below), (font, size)| {
                    let ascent = font.metrics.ascent * size;
                    (
                        above.max(ascent),
                        below.max(font.metrics.line_height * size - ascent),
                    )
                });
            let width = width(line, style.tracking);
            self.lines.push(Line {
                clusters: first..first + line.len(),
                width,
                baseline: self.top + ascent,
                is_right_to_left,
            });
            self.size = vec2(self.size.x.max(width), self.top + ascent + descent);
            self.top += (ascent + descent) * style.leading;
            first += taken;
            if !is_broken {
                return;
            }
        }
    }

    /// Call it while the clusters are still in the order of reading.
    fn number_letters(&mut self) {
        let mut span = 0;
        let mut counted = 0;
        let mut letters = 0;
        for cluster in &mut self.clusters {
            while counted < cluster.offset {
                let here = &self.spans.spans[span];
                let end = here.words.end.min(cluster.offset);
                let is_finished = end == here.words.end;
                letters += match here.look.is_whole {
                    true => usize::from(is_finished),
                    false => self.spans.words[counted..end].chars().count(),
                };
                counted = end;
                span += usize::from(is_finished);
            }
            cluster.letter = letters;
        }
    }
}

impl Cluster {
    fn is_hidden_hyphen(&self) -> bool {
        self.flags & flag::HYPHEN != 0
    }

    /// The room after it. Letters that join, and those that are not seen, take none.
    fn gap(&self, tracking: f32) -> f32 {
        if self.level % 2 == 1 || self.advance == 0.0 || self.is_hidden_hyphen() {
            0.0
        } else {
            tracking
        }
    }

    /// Where it ends, if it starts at `pen`.
    fn reach(&self, pen: f32, is_first: bool) -> f32 {
        let kerning = if is_first { 0.0 } else { self.kerning };
        pen + kerning
            + if self.is_hidden_hyphen() {
                0.0
            } else {
                self.advance
            }
    }
}

/// How many of a paragraph's remaining clusters its next line takes. Spaces may hang past its end.
fn fitting(clusters: &[Cluster], style: &TextStyle, is_space: impl Fn(&Cluster) -> bool) -> usize {
    let room = style.wrap + WRAP_SLACK;
    let mut pen = 0.0;
    let mut last_break = None;
    for (index, cluster) in clusters.iter().enumerate() {
        if index > 0 && cluster.flags & flag::BREAK != 0 {
            let before = &clusters[index - 1];
            if !before.is_hidden_hyphen() || pen + before.advance <= room {
                last_break = Some(index);
            }
        }
        let reach = cluster.reach(pen, index == 0);
        if index > 0 && reach > room && reach > pen && !is_space(cluster) {
            return last_break.unwrap_or(index);
        }
        pen = reach + cluster.gap(style.tracking);
    }
    clusters.len()
}

fn width(line: &[Cluster], tracking: f32) -> f32 {
    let pen = line.iter().enumerate().fold(0.0, |pen, (index, cluster)| {
        cluster.reach(pen, index == 0) + cluster.gap(tracking)
    });
    pen - line.last().map_or(0.0, |last| last.gap(tracking))
}

/// Puts a line in the order in which it is seen, by rule L2 of the bidirectional algorithm, and spaces it.
fn place(line: &mut [Cluster], tracking: f32) {
    let highest = line.iter().map(|cluster| cluster.level).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        line.split_mut(|cluster| cluster.level < level)
            .for_each(<[Cluster]>::reverse);
    }
    let mut pen = 0.0;
    for (index, cluster) in line.iter_mut().enumerate() {
        let reach = cluster.reach(pen, index == 0);
        cluster.x = reach - cluster.advance;
        pen = reach + cluster.gap(tracking);
    }
}

/// What `<sprite=image>` or `<sprite=image:frame>` draws, in text of some size.
pub(crate) struct InlineSprite<'a> {
    pub image: &'a str,
    pub frame: usize,
    pub scale: f32,
    pub advance: f32,
}

impl<'a> InlineSprite<'a> {
    /// It is as tall as the text's size, or in pixel art the whole multiple of its own that is nearest to that.
    pub fn new(assets: &Assets, name: &'a str, size: f32) -> Self {
        let (image, frame) = name
            .split_once(':')
            .map_or((name, None), |(image, frame)| (image, Some(frame)));
        let found = assets.image(image);
        let frame = frame.and_then(|frame| {
            frame
                .parse()
                .ok()
                .or_else(|| found.frame(assets.link(), frame))
        });
        let frame = frame.unwrap_or(0) % found.sheet.frames.len();
        let [_, _, width, height] = found.sheet.frames[frame].rect.map(f32::from);
        let scale = if assets.is_pixel_art() {
            (size / height).round().max(1.0)
        } else {
            size / height
        };
        Self {
            image,
            frame,
            scale,
            advance: width * scale + size / 8.0,
        }
    }
}
