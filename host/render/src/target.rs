//! Textures, and the places that can be drawn into.

use crate::Gl;
use anyhow::{Error, Result, ensure};
use glow::HasContext;

/// A rectangle of pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn whole(size: [u32; 2]) -> Self {
        Self {
            corner: [0, 0],
            size,
        }
    }

    /// With this many more pixels on each side.
    pub(super) fn grown(self, margin: u32) -> Self {
        Self {
            corner: self.corner.map(|start| start - margin as i32),
            size: self.size.map(|side| side + 2 * margin),
        }
    }
}

/// The window or a [`Target`].
#[derive(Clone, Copy)]
pub struct Output {
    pub(super) framebuffer: Option<glow::Framebuffer>,
    pub size: [u32; 2],
}

impl Output {
    pub fn window(size: [u32; 2]) -> Self {
        Self {
            framebuffer: None,
            size,
        }
    }

    pub fn area(self) -> Area {
        Area::whole(self.size)
    }

    /// Left, bottom, width and height, as GL counts them.
    pub(super) fn upward(
        self,
        Area {
            corner: [x, y],
            size,
        }: Area,
    ) -> [i32; 4] {
        let [width, height] = size.map(|side| side as i32);
        [x, self.size[1] as i32 - y - height, width, height]
    }

    pub(super) fn bind(self, gl: &Gl) {
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer) };
    }

    pub(super) fn viewport(self, gl: &Gl, area: Area) {
        let [x, y, width, height] = self.upward(area);
        unsafe { gl.viewport(x, y, width, height) };
    }

    pub(super) fn scissor(self, gl: &Gl, area: Area) {
        let [x, y, width, height] = self.upward(area);
        unsafe {
            if area == self.area() {
                gl.disable(glow::SCISSOR_TEST);
            } else {
                gl.enable(glow::SCISSOR_TEST);
                gl.scissor(x, y, width, height);
            }
        }
    }

    /// Copies an area of this to an area of `to`, without smoothing.
    pub(super) fn blit(self, gl: &Gl, from: Area, to: Output, area: Area) {
        let corners = |[x, y, width, height]: [i32; 4]| [x, y, x + width, y + height];
        let [a, b, c, d] = corners(self.upward(from));
        let [left, bottom, right, top] = corners(to.upward(area));
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to.framebuffer);
            gl.blit_framebuffer(
                a,
                b,
                c,
                d,
                left,
                bottom,
                right,
                top,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
    }
}

/// What a texture's four channels hold.
#[derive(Clone, Copy)]
pub(super) enum Texels {
    Bytes,
    /// Bytes in a window's order, the only one that llvmpipe draws rectangles into. OpenGL ES lacks it.
    BlueFirst,
    Floats,
    Words,
}

impl Texels {
    /// GL's internal format, format and type.
    fn format(self) -> (u32, u32, u32) {
        match self {
            Self::Bytes => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Self::BlueFirst => (glow::RGBA, glow::BGRA, glow::UNSIGNED_BYTE),
            Self::Floats => (glow::RGBA32F, glow::RGBA, glow::FLOAT),
            Self::Words => (glow::RGBA32UI, glow::RGBA_INTEGER, glow::UNSIGNED_INT),
        }
    }
}

pub(super) struct Texture {
    gl: Gl,
    texture: glow::Texture,
    texels: Texels,
}

impl Texture {
    /// Its content is undefined.
    pub fn new(gl: &Gl, [width, height]: [u32; 2], texels: Texels, filter: u32) -> Result<Self> {
        let texture = Self {
            gl: gl.clone(),
            texture: unsafe { gl.create_texture() }.map_err(Error::msg)?,
            texels,
        };
        texture.filter(filter);
        texture.wrap(glow::CLAMP_TO_EDGE);
        let (internal, format, channel) = texels.format();
        let none = glow::PixelUnpackData::Slice(None);
        let internal = internal as i32;
        let width = width as i32;
        let height = height as i32;
        unsafe {
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                internal,
                width,
                height,
                0,
                format,
                channel,
                none,
            );
            // Any other error is an earlier call's, such as deleting what a lost context had made.
            ensure!(
                ![glow::OUT_OF_MEMORY, glow::INVALID_VALUE].contains(&gl.get_error()),
                "the driver has no room for a {width}x{height} texture"
            );
        }
        Ok(texture)
    }

    pub fn filter(&self, filter: u32) {
        self.set([glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER], filter);
    }

    /// Sets what is found past its edges.
    pub fn wrap(&self, mode: u32) {
        self.set([glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T], mode);
    }

    fn set(&self, names: [u32; 2], value: u32) {
        self.bind(0);
        for name in names {
            unsafe {
                self.gl
                    .tex_parameter_i32(glow::TEXTURE_2D, name, value as i32)
            };
        }
    }

    pub fn bind(&self, unit: u32) {
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + unit);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
        }
    }

    pub fn write(
        &self,
        Area {
            corner: [x, y],
            size: [width, height],
        }: Area,
        pixels: &[u8],
    ) {
        let (_, format, channel) = self.texels.format();
        assert_eq!(
            pixels.len(),
            (width * height) as usize
                * if channel == glow::UNSIGNED_BYTE {
                    4
                } else {
                    16
                }
        );
        self.bind(0);
        let pixels = glow::PixelUnpackData::Slice(Some(pixels));
        let (width, height) = (width as i32, height as i32);
        unsafe {
            self.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                format,
                channel,
                pixels,
            )
        };
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        unsafe { self.gl.delete_texture(self.texture) }
    }
}

/// A texture that can be drawn into.
pub struct Target {
    pub(super) texture: Texture,
    output: Output,
}

impl Target {
    pub(super) fn new(gl: &Gl, size: [u32; 2], texels: Texels, filter: u32) -> Result<Self> {
        let texture = Texture::new(gl, size, texels, filter)?;
        let output = Output {
            framebuffer: Some(unsafe { gl.create_framebuffer() }.map_err(Error::msg)?),
            size,
        };
        output.bind(gl);
        unsafe {
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture.texture),
                0,
            );
        }
        Ok(Self { texture, output })
    }

    pub fn output(&self) -> Output {
        self.output
    }

    /// The target in `slot`, made anew unless it has this size.
    pub(super) fn fit<'a>(slot: &'a mut Option<Self>, gl: &Gl, size: [u32; 2]) -> Result<&'a Self> {
        let target = slot.take().filter(|target| target.output.size == size);
        let texels = if gl.version().is_embedded {
            Texels::Bytes
        } else {
            Texels::BlueFirst
        };
        Ok(slot.insert(target.map_or_else(|| Self::new(gl, size, texels, glow::LINEAR), Ok)?))
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.output
            .framebuffer
            .into_iter()
            .for_each(|framebuffer| unsafe { self.texture.gl.delete_framebuffer(framebuffer) });
    }
}
