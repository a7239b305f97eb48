//! The backend: draw lists to pixels, through wgpu.

mod atlas;
mod batch;
#[cfg(target_family = "wasm")]
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod device;
mod glyph;
#[cfg(not(target_family = "wasm"))]
mod machine;
mod materials;
mod mip;
mod offscreen;
mod painter;
mod pipeline;
#[cfg(not(target_family = "wasm"))]
mod policy;
mod quad;
mod table;
mod window;

use glam::UVec2;

#[cfg(target_family = "wasm")]
pub use self::canvas::WebApi;
use self::device::Gpu;
use self::offscreen::Offscreen;
use self::painter::Painter;
use self::window::Window;
use crate::{Assets, DrawList, Image, RenderError};

/// Frames to skip after two failures in a row, since opening a device is slow.
const RETRY_FRAMES: u32 = 60;

/// Draws a [`DrawList`] in a window or offscreen, with Vulkan, Metal, Direct3D 12 or OpenGL, or
/// in a page with WebGPU or WebGL2.
///
/// A fault of the window or the device costs a frame at worst: the renderer recovers, and takes
/// its textures from the [`Assets`] again. Set `WGPU_BACKEND` to `vulkan` or `gl` to force one.
///
/// ```no_run
/// use bluetick_render::{Assets, Color, DrawList, Paint, Renderer, Screen, glam::vec2};
///
/// let mut list = DrawList::new();
/// list.begin(Screen::new(64, 64));
/// list.circle(vec2(32.0, 32.0), 20.0, Color::RED);
///
/// let picture = Renderer::offscreen()?.screenshot(&list, &Assets::new())?;
/// assert_eq!(picture.pixel(32, 32), Color::RED);
/// # Ok::<(), bluetick_render::RenderError>(())
/// ```
pub struct Renderer {
    // Dropped before the device that it was configured with.
    window: Option<Window>,
    offscreen: Option<Offscreen>,
    /// `None` from the loss of a device until another opens.
    painter: Option<Painter>,
    instance: wgpu::Instance,
    adapter_name: String,
    max_size: u32,
    present_hook: Option<Box<dyn FnMut() + Send>>,
    vsync: bool,
    queued_frames: Option<u32>,
    srgb_only: bool,
    surface_fault: Option<Fault>,
    failing: bool,
    retry_in: u32,
    #[cfg(target_family = "wasm")]
    canvas: Option<canvas::Canvas>,
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rendered {
    presented: bool,
    draw_calls: usize,
    quads: usize,
}

impl Rendered {
    /// Whether the frame was drawn. It is skipped while the window has no size, is hidden or is
    /// recovering; a skipped frame does not wait for vsync.
    pub fn is_presented(&self) -> bool {
        self.presented
    }

    /// The GPU draws that it took.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    /// The sprites, shapes, glyphs and triangles that were in view. Up to eight particles count as one.
    pub fn quads(&self) -> usize {
        self.quads
    }
}

/// Trouble that a test can cause with [`Renderer::inject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// The window does not hand over its next frame in time.
    SurfaceTimeout,
    /// The window has changed, and must be configured again.
    SurfaceOutdated,
    /// The link to the window is gone, and must be made again.
    SurfaceLost,
    /// The device is destroyed, with everything on it.
    DeviceLost,
    /// From now on the window, or the offscreen picture, takes only sRGB formats.
    SrgbOnly,
}

impl Renderer {
    fn on(instance: wgpu::Instance, window: Option<Window>, gpu: Gpu) -> Self {
        let mut renderer = Self {
            window,
            offscreen: None,
            painter: None,
            instance,
            adapter_name: String::new(),
            max_size: 0,
            present_hook: None,
            vsync: true,
            queued_frames: None,
            srgb_only: false,
            surface_fault: None,
            failing: false,
            retry_in: 0,
            #[cfg(target_family = "wasm")]
            canvas: None,
        };
        renderer.start_on(gpu);
        renderer
    }

    fn start_on(&mut self, gpu: Gpu) {
        (self.adapter_name, self.max_size) = (gpu.name.clone(), gpu.max_size);
        self.painter = Some(Painter::new(gpu));
    }

    /// The adapter and its backend, such as `Apple M2 (Metal)`.
    pub fn adapter_name(&self) -> &str {
        &self.adapter_name
    }

    /// The longest side of a texture on this device: see [`Assets::set_max_texture_size`]. A screen
    /// larger than this is cropped.
    pub fn max_texture_size(&self) -> u32 {
        self.max_size
    }

    /// Whether presenting waits for the display.
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    /// Turns vsync on or off from the next frame, where the platform has the choice.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// How many finished frames may wait for the display. Unless set, it is one with vsync, for
    /// the least delay, and two without, so that the display's rate is no limit.
    pub fn queued_frames(&self) -> u32 {
        self.queued_frames.unwrap_or(if self.vsync { 1 } else { 2 })
    }

    /// Sets that number, from 1 to 3, where the platform has the choice. Each frame more rides out
    /// a slow one, and shows the player's input a refresh later.
    pub fn set_queued_frames(&mut self, frames: u32) {
        self.queued_frames = Some(frames.clamp(1, 3));
    }

    /// Sets a function to call just before each frame is presented, such as winit's
    /// `pre_present_notify`.
    pub fn set_present_hook(&mut self, hook: impl FnMut() + Send + 'static) {
        self.present_hook = Some(Box::new(hook));
    }

    /// Draws a frame at the size of the list's screen. It first waits for the frame before, so
    /// frames never pile up.
    pub fn render(&mut self, list: &DrawList, assets: &Assets) -> Rendered {
        if self.retry_in > 0 {
            self.retry_in -= 1;
            return Rendered::default();
        }
        let outcome = self.recover().and_then(|is_ready| {
            if is_ready { self.present(list, assets) } else { Ok(Rendered::default()) }
        });
        let failed_before = std::mem::replace(&mut self.failing, outcome.is_err());
        outcome.unwrap_or_else(|error| {
            if failed_before {
                log::error!("{error}");
                self.retry_in = RETRY_FRAMES;
            }
            Rendered::default()
        })
    }

    fn present(&mut self, list: &DrawList, assets: &Assets) -> Result<Rendered, RenderError> {
        let (size, fault) = (self.size_of(list), self.surface_fault.take());
        if size.min_element() == 0 {
            return Ok(Rendered::default());
        }
        let (vsync, queued_frames, srgb_only) = (self.vsync, self.queued_frames(), self.srgb_only);
        let painter = self.painter.as_mut().ok_or_else(no_device)?;
        let (draw_calls, quads) = painter.prepare(list, assets, size);
        let drawn = match &mut self.window {
            Some(window) => {
                let request = window::Request { size, vsync, queued_frames, srgb_only };
                let frame = window.acquire(&self.instance, &painter.gpu, request, fault);
                frame.map(|frame| {
                    painter.paint(&frame.texture);
                    self.present_hook.iter_mut().for_each(|hook| hook());
                    let format = frame.texture.format();
                    painter.gpu.queue.present(frame);
                    painter.warm_up(format);
                })
            }
            None => fault.is_none().then(|| {
                painter.paint(
                    &Offscreen::fit(&mut self.offscreen, &painter.gpu, size, srgb_only).texture,
                );
                self.present_hook.iter_mut().for_each(|hook| hook());
            }),
        };
        if drawn.is_none() {
            // New glyphs and textures would otherwise queue up for as long as the window is hidden.
            painter.gpu.queue.submit([]);
            return Ok(Rendered::default());
        }
        painter.gpu.check().map(|()| Rendered { presented: true, draw_calls, quads })
    }

    /// Draws a frame into an image, in physical pixels. A window is left as it is.
    ///
    /// # Errors
    /// If the screen has no size, or the device fails. In a page, which cannot wait for the pixels.
    pub fn screenshot(&mut self, list: &DrawList, assets: &Assets) -> Result<Image, RenderError> {
        if cfg!(target_family = "wasm") {
            return Err(device::graphics("a page cannot wait for a screenshot: read its canvas"));
        }
        self.recover()?;
        let size = self.size_of(list);
        if size.min_element() == 0 {
            let cause = format!("cannot take a picture of a {}x{} screen", size.x, size.y);
            return Err(RenderError::Graphics { cause });
        }
        let painter = self.painter.as_mut().ok_or_else(no_device)?;
        painter.prepare(list, assets, size);
        let target = Offscreen::fit(&mut self.offscreen, &painter.gpu, size, self.srgb_only);
        painter.paint(&target.texture);
        target.read(&painter.gpu)
    }

    /// Blocks until the GPU has finished every frame so far.
    pub fn wait(&self) {
        self.painter.iter().for_each(|painter| painter.gpu.wait());
    }

    /// Causes a fault, for a test of what follows.
    pub fn inject(&mut self, fault: Fault) {
        match fault {
            Fault::DeviceLost => {
                self.painter.iter().for_each(|painter| painter.gpu.device.destroy())
            }
            Fault::SrgbOnly => self.srgb_only = true,
            _ => self.surface_fault = Some(fault),
        }
    }

    fn size_of(&self, list: &DrawList) -> UVec2 {
        list.screen().physical_size().min(UVec2::splat(self.max_texture_size()))
    }
}

fn no_device() -> RenderError {
    device::graphics("there is no device")
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("adapter", &self.adapter_name()).finish_non_exhaustive()
    }
}
