//! Writes a preview to a file, with no display or sound device.

use super::files::PreviewAssets;
use super::font::FontPreview;
use super::shader::ShaderPreview;
use super::subject::{Kind, Subject};
use crate::desktop::sdl::Offscreen;
use crate::terminal::say;
use crate::{outputs, picture};
use anyhow::{Context, Result, anyhow, ensure};
use jamjack_abi::assets::kind;
use jamjack_api::glam::{UVec2, Vec2, uvec2};
use jamjack_api::{Canvas, Color, Rect};
use jamjack_assets::Pixels;
use jamjack_player::assets::Loader;
use jamjack_render::Area;
use std::path::Path;

/// A picture is drawn in squares of this side, since a map can be larger than any texture.
const PIECE: u32 = 512;
/// A gigabyte of RGBA.
const MAX_PIXELS: f32 = 16384.0 * 16384.0;
/// One piece, since a shader may read any part of it.
const TEST_CARD: Rect = Rect::new(0.0, 0.0, 512.0, 288.0);
const SPECIMEN: Rect = Rect::new(0.0, 0.0, 960.0, 540.0);

pub fn write_png(subject: &Subject, path: &Path) -> Result<()> {
    let name = &*subject.name;
    let files = PreviewAssets::new(subject);
    ensure!(
        subject.kind != Kind::Sound,
        "{name} is a sound, and has no picture; use --wav"
    );
    check_output(subject, outputs::Kind::Screenshot, path)?;
    let check = || {
        files
            .take_problem()
            .map_or(Ok(()), |problem| Err(anyhow!(problem)))
    };
    let offscreen = Offscreen::open()?;
    let renderer = offscreen.renderer();
    let mut canvas_renderer =
        files.canvas_renderer(renderer, !matches!(subject.kind, Kind::Font | Kind::Shader))?;
    let assets = canvas_renderer.painter.assets().clone();
    let (bounds, draw): (Rect, &dyn Fn(&mut Canvas)) = match subject.kind {
        Kind::Map => (assets.map(name).picture_bounds(), &|canvas| {
            canvas.map(name).parallax(false).objects(false);
        }),
        Kind::Shader => (TEST_CARD, &|canvas| {
            ShaderPreview::draw_card(canvas, name, TEST_CARD, 0.0)
        }),
        Kind::Font => (SPECIMEN, &|canvas| {
            FontPreview::draw_page(canvas, name, SPECIMEN.grown(-24.0))
        }),
        _ => (Rect::at(Vec2::ZERO, assets.image_size(name)), &|canvas| {
            canvas.sprite(name, Vec2::ZERO).origin(Vec2::ZERO);
        }),
    };
    // A map that loads in spite of its mistakes is drawn without them.
    if subject.kind == Kind::Map
        && !assets.map(name).file.is_empty()
        && let Some(mistake) = files.take_problem()
    {
        say(&format!("warning: {mistake}\n"));
    }
    check()?;
    let size = bounds.size().ceil().max(Vec2::ONE);
    ensure!(
        size.element_product() <= MAX_PIXELS,
        "{name} is {}x{} pixels, and a screenshot may hold as many as 16384x16384; open it without \
         --screenshot",
        size.x,
        size.y
    );
    let size = size.as_uvec2();
    let mut whole = Pixels {
        size: size.into(),
        rgba: vec![0; size.x as usize * size.y as usize * 4],
    };
    let target = renderer.target([PIECE; 2])?;
    let output = target.output();
    let starts = |side| (0..side).step_by(PIECE as usize);
    for corner in starts(size.y).flat_map(|top| starts(size.x).map(move |left| uvec2(left, top))) {
        renderer.clear(output, output.area(), Color::BLACK.to_bytes());
        canvas_renderer.draw(renderer, output, 1.0, |canvas| {
            canvas.translate(-bounds.min - corner.as_vec2());
            draw(canvas);
        })?;
        check()?;
        let used = Area::whole((size - corner).min(UVec2::splat(PIECE)).into());
        paste(&renderer.read(output, used), &mut whole, corner);
    }
    picture::write_png(path, &whole)
}

fn paste(piece: &Pixels, whole: &mut Pixels, corner: UVec2) {
    let rows = whole
        .rgba
        .chunks_mut(whole.size[0] as usize * 4)
        .skip(corner.y as usize);
    for (row, from) in rows.zip(piece.rgba.chunks(piece.size[0] as usize * 4)) {
        row[corner.x as usize * 4..][..from.len()].copy_from_slice(from);
    }
}

pub fn write_wav(subject: &Subject, path: &Path) -> Result<()> {
    ensure!(
        subject.kind == Kind::Sound,
        "{} is not a sound; use --screenshot",
        subject.name
    );
    check_output(subject, outputs::Kind::Wav, path)?;
    let sound = subject
        .loader()
        .whole_sound(&subject.name)
        .map_err(|error| anyhow!(subject.explain(&error)))?;
    jamjack_sound::write_wav(path, &sound.render())
        .with_context(|| format!("{} could not be written", path.display()))
}

/// A preview loses transparency, frames and sample depth, so it must not replace what it is made from.
fn check_output(subject: &Subject, output: outputs::Kind, path: &Path) -> Result<()> {
    // A map reads its tilesets and their images, and a sheet its image.
    let referred = match subject.kind {
        Kind::Map => subject.loader().asset(kind::MAP, &subject.name).1,
        Kind::Image => subject.loader().asset(kind::IMAGE, &subject.name).1,
        Kind::Font | Kind::Shader | Kind::Sound => Vec::new(),
    };
    let referred = Vec::from_iter(referred.iter().map(|file| subject.folder.join(file)));
    let mut inputs = vec![subject.path.as_path()];
    inputs.extend(referred.iter().map(|file| file.as_path()));
    outputs::check(&[(output, Some(path))], None, &inputs)
}
