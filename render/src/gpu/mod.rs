//! The backend: draw lists to pixels, through wgpu.

mod atlas;
mod batch;
mod device;
mod glyph;
mod offscreen;
mod painter;
mod pipeline;
mod quad;
mod table;
mod window;

use std::sync::Arc;

use glam::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use self::offscreen::Offscreen;
use self::painter::Painter;
use self::window::Window;
use crate::{Assets, DrawList, Image, RenderError};

/// Frames to skip after two failures in a row, since opening a device is slow.
const RETRY_FRAMES: u32 = 60;

/// Draws a [`DrawList`] in a window or offscreen, with Vulkan, Metal, Direct3D 12 or OpenGL.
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
    painter: Painter,
    instance: wgpu::Instance,
    present_hook: Option<Box<dyn FnMut() + Send>>,
    vsync: bool,
    srgb_only: bool,
    surface_fault: Option<Fault>,
    failing: bool,
    retry_in: u32,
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

    /// The sprites, shapes and glyphs that were in view.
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
    /// A renderer for a window, with vsync on. Call this on the window's own thread; the renderer
    /// can then move to another.
    ///
    /// # Errors
    /// If no graphics adapter can draw in the window.
    pub fn for_window<W>(window: Arc<W>) -> Result<Self, RenderError>
    where
        W: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        Self::new(Some(window))
    }

    /// A renderer that needs no display.
    ///
    /// # Errors
    /// If there is no graphics adapter.
    pub fn offscreen() -> Result<Self, RenderError> {
        Self::new(None)
    }

    fn new(handle: Option<window::Handle>) -> Result<Self, RenderError> {
        let (instance, window, gpu) = device::open(handle)?;
        Ok(Self {
            window,
            offscreen: None,
            painter: Painter::new(gpu),
            instance,
            present_hook: None,
            vsync: true,
            srgb_only: false,
            surface_fault: None,
            failing: false,
            retry_in: 0,
        })
    }

    /// The adapter and its backend, such as `Apple M2 (Metal)`.
    pub fn adapter_name(&self) -> &str {
        &self.painter.gpu.name
    }

    /// The longest side of a texture on this device: see [`Assets::set_max_texture_size`]. A screen
    /// larger than this is cropped.
    pub fn max_texture_size(&self) -> u32 {
        self.painter.gpu.max_size
    }

    /// Whether presenting waits for the display.
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    /// Turns vsync on or off from the next frame, where the platform has the choice.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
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
        let outcome = self.recover().and_then(|()| self.present(list, assets));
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
        let (draw_calls, quads) = self.painter.prepare(list, assets, size);
        let drawn = match &mut self.window {
            Some(window) => {
                let request =
                    window::Request { size, vsync: self.vsync, srgb_only: self.srgb_only };
                let frame = window.acquire(&self.instance, &self.painter.gpu, request, fault);
                frame.map(|frame| {
                    self.painter.paint(&frame.texture);
                    self.present_hook.iter_mut().for_each(|hook| hook());
                    self.painter.gpu.queue.present(frame);
                })
            }
            None => fault.is_none().then(|| {
                self.paint_offscreen(size);
                self.present_hook.iter_mut().for_each(|hook| hook());
            }),
        };
        if drawn.is_none() {
            // New glyphs and textures would otherwise queue up for as long as the window is hidden.
            self.painter.gpu.queue.submit([]);
            return Ok(Rendered::default());
        }
        self.painter.gpu.check().map(|()| Rendered { presented: true, draw_calls, quads })
    }

    /// Draws a frame into an image, in physical pixels. A window is left as it is.
    ///
    /// # Errors
    /// If the screen has no size, or the device fails.
    pub fn screenshot(&mut self, list: &DrawList, assets: &Assets) -> Result<Image, RenderError> {
        self.recover()?;
        let size = self.size_of(list);
        if size.min_element() == 0 {
            let cause = format!("cannot take a picture of a {}x{} screen", size.x, size.y);
            return Err(RenderError::Graphics { cause });
        }
        self.painter.prepare(list, assets, size);
        self.paint_offscreen(size).read(&self.painter.gpu)
    }

    /// Blocks until the GPU has finished every frame so far.
    pub fn wait(&self) {
        self.painter.gpu.wait();
    }

    /// Causes a fault, for a test of what follows.
    pub fn inject(&mut self, fault: Fault) {
        match fault {
            Fault::DeviceLost => self.painter.gpu.device.destroy(),
            Fault::SrgbOnly => self.srgb_only = true,
            _ => self.surface_fault = Some(fault),
        }
    }

    fn size_of(&self, list: &DrawList) -> UVec2 {
        list.screen().physical_size().min(UVec2::splat(self.max_texture_size()))
    }

    fn paint_offscreen(&mut self, size: UVec2) -> Offscreen {
        let target = Offscreen::fit(&mut self.offscreen, &self.painter.gpu, size, self.srgb_only);
        self.painter.paint(&target.texture);
        target.clone()
    }

    /// Replaces a device that has failed, and all that was made on it.
    fn recover(&mut self) -> Result<(), RenderError> {
        self.painter.gpu.poll();
        let Err(error) = self.painter.gpu.check() else { return Ok(()) };
        log::warn!("{error}; opening the device again");
        self.offscreen = None;
        if let Some(window) = &mut self.window {
            window.reconnect(&self.instance);
        }
        let surface = self.window.as_ref().and_then(Window::surface);
        self.painter = Painter::new(device::Gpu::connect(&self.instance, surface)?);
        Ok(())
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("adapter", &self.adapter_name()).finish_non_exhaustive()
    }
}
