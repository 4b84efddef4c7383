//! SVG, drawn at its own size.

use super::check_size;
use crate::{AssetError, Folder, MAX_RON_BYTES, text};
use image::{ImageFormat, RgbaImage};
use quick_xml::events::Event;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};
use serde_bytes::ByteBuf;
use std::fmt::Display;
use std::io::Cursor;
use std::iter::successors;

const MAX_DEPTH: u32 = 64;
/// The most pixels in the layers that are open at once, for opacity, masks and clipping.
const MAX_LAYER_PIXELS: f32 = (64 << 20) as f32;
/// The most pixels drawn, since a shape is written once and may be used often.
const MAX_DRAWN_PIXELS: f64 = (1 << 30) as f64;
/// What a shape, and each of its segments, costs however small it is.
const SEGMENT_PIXELS: f64 = 256.0;

/// Gives a PNG, which is what a web page holds in its place.
pub(crate) fn read(folder: &Folder, file: &str) -> Result<ByteBuf, AssetError> {
    let bytes = folder.read(file, MAX_RON_BYTES)?;
    draw(text::decode(file, &bytes)?).map_err(|cause| AssetError::new(file, cause))
}

fn draw(text: &str) -> Result<ByteBuf, String> {
    let tree = parse(text)?;
    let size = tree.size().to_int_size();
    let (width, height) = size.dimensions();
    check_size([width, height])?;
    let mut work = Work::default();
    work.add_group(tree.root(), (width * height) as f32, 0.0)?;

    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| damaged("it has no size"))?;
    let scale = Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    let picture = RgbaImage::from_raw(width, height, pixmap.take_demultiplied())
        .expect("a pixmap has four bytes to a pixel");
    let mut png = Cursor::new(Vec::new());
    picture
        .write_to(&mut png, ImageFormat::Png)
        .map_err(damaged)?;
    Ok(png.into_inner().into())
}

fn parse(text: &str) -> Result<Tree, String> {
    check_elements(text)?;
    let options = Options {
        max_depth: 2 * MAX_DEPTH,
        ..Options::default()
    };
    // The usual ones would open any path that the file names.
    let resolvers = Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        },
    };
    let tree = Tree::from_str(text, &options, &resolvers).map_err(damaged)?;
    if !tree.filters().is_empty() {
        return Err(undrawn("filters, such as blur,"));
    }
    if !tree.patterns().is_empty() {
        return Err(undrawn("patterns"));
    }
    Ok(tree)
}

/// Refuses what the renderer would leave out without a word.
fn check_elements(text: &str) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0_u32;
    loop {
        let event = reader.read_event().map_err(damaged)?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            match tag.local_name().into_inner() {
                "text" | "flowRoot" => {
                    return Err("an SVG's text is not drawn; convert it to paths".into());
                }
                "image" => return Err(undrawn("embedded and linked pictures")),
                "animate" | "animateMotion" | "animateTransform" => {
                    return Err(undrawn("animations"));
                }
                _ => {}
            }
        }
        match event {
            Event::Start(_) if depth == MAX_DEPTH => return Err(too_intricate()),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// An estimate of what drawing takes, made before any is done.
#[derive(Default)]
struct Work {
    drawn: f64,
}

impl Work {
    /// `surface` is the pixels of the layer that it is drawn on, and `open` those of the layers under way.
    fn add_group(&mut self, group: &Group, surface: f32, open: f32) -> Result<(), String> {
        if open > MAX_LAYER_PIXELS {
            return Err(too_intricate());
        }
        for node in group.children() {
            let bounds = node.abs_layer_bounding_box();
            let area = bounds.map_or(0.0, |it| (it.width() * it.height()).min(surface));
            match node {
                Node::Group(inner) if inner.should_isolate() => {
                    self.add_layer(inner, area, open)?
                }
                Node::Group(inner) => {
                    self.spend(0.0, 0)?;
                    self.add_group(inner, surface, open)?;
                }
                Node::Path(path) => self.spend(area, path.data().len())?,
                _ => {}
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, group: &Group, area: f32, mut open: f32) -> Result<(), String> {
        let clips = successors(group.clip_path(), |clip| clip.clip_path()).map(|it| it.root());
        let masks = successors(group.mask(), |mask| mask.mask()).map(|it| it.root());
        for layer in [group].into_iter().chain(clips).chain(masks) {
            open += area;
            self.spend(area, 0)?;
            self.add_group(layer, area, open)?;
        }
        Ok(())
    }

    fn spend(&mut self, area: f32, segments: usize) -> Result<(), String> {
        self.drawn += f64::from(area) + (segments + 1) as f64 * SEGMENT_PIXELS;
        if self.drawn > MAX_DRAWN_PIXELS {
            return Err(too_intricate());
        }
        Ok(())
    }
}

fn undrawn(what: &str) -> String {
    format!("an SVG's {what} are not drawn; export it as a PNG")
}

fn too_intricate() -> String {
    "it has too many shapes or groups for its size; export it as a PNG".into()
}

fn damaged(cause: impl Display) -> String {
    format!("this cannot be read as an SVG ({cause}); export it again")
}
