//! The link to a window, which can time out, go stale or be lost at any frame.

use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Next;
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};

use super::Fault;
use super::device::{Gpu, graphics};
use crate::RenderError;

std::cfg_select! {
    target_family = "wasm" => {
        type Handle = web_sys::HtmlCanvasElement;

        fn target(handle: &Handle) -> wgpu::SurfaceTarget<'static> {
            wgpu::SurfaceTarget::Canvas(handle.clone())
        }

        fn is_reachable(_: &Handle) -> bool {
            true
        }
    }
    _ => {
        use super::desktop::Handle;

        fn target(handle: &Handle) -> wgpu::SurfaceTarget<'static> {
            handle.clone().into()
        }

        fn is_reachable(handle: &Handle) -> bool {
            handle.window_handle().is_ok()
        }
    }
}

pub(super) struct Window {
    handle: Handle,
    surface: Option<wgpu::Surface<'static>>,
    configured: Option<Request>,
    warned: bool,
}

/// How the surface should be set up.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Request {
    pub size: UVec2,
    pub vsync: bool,
    pub queued_frames: u32,
    pub srgb_only: bool,
}

impl Window {
    pub fn new(instance: &wgpu::Instance, handle: Handle) -> Result<Self, RenderError> {
        let surface = instance.create_surface(target(&handle));
        let surface =
            surface.map_err(|error| RenderError::NoAdapter { cause: error.to_string() })?;
        Ok(Self { handle, surface: Some(surface), configured: None, warned: false })
    }

    pub fn surface(&self) -> Option<&wgpu::Surface<'static>> {
        self.surface.as_ref()
    }

    /// Makes the surface anew. Windows and macOS give out a window's handle only on its own
    /// thread, so on another the old surface is kept and configured again. Says whether it is new.
    pub fn reconnect(&mut self, instance: &wgpu::Instance) -> bool {
        self.configured = None;
        let reachable = is_reachable(&self.handle);
        if reachable {
            // A window takes one surface at a time.
            self.surface = None;
            self.surface = instance.create_surface(target(&self.handle)).ok();
        }
        reachable
    }

    /// Configures the surface on a device, which makes it let go of the one that it had.
    #[cfg(not(target_family = "wasm"))]
    pub fn move_to(&self, gpu: &Gpu) -> bool {
        let request = Request { size: UVec2::ONE, vsync: true, queued_frames: 1, srgb_only: false };
        self.surface.as_ref().is_some_and(|surface| configure(surface, gpu, request).is_ok())
    }

    /// The texture for the next frame, or `None` if this frame must be skipped.
    pub fn acquire(
        &mut self,
        instance: &wgpu::Instance,
        gpu: &Gpu,
        request: Request,
        fault: Option<Fault>,
    ) -> Option<wgpu::SurfaceTexture> {
        let next = match fault {
            Some(Fault::SurfaceTimeout) => Next::Timeout,
            Some(Fault::SurfaceOutdated) => Next::Outdated,
            Some(_) => Next::Lost,
            None => self.next(gpu, request).unwrap_or_else(|error| {
                if !std::mem::replace(&mut self.warned, true) {
                    log::warn!("skipping frames until the window can be drawn in: {error}");
                }
                Next::Lost
            }),
        };
        match next {
            Next::Success(frame) => return Some(frame),
            Next::Suboptimal(frame) => {
                self.configured = None;
                return Some(frame);
            }
            Next::Timeout | Next::Occluded => {}
            Next::Outdated | Next::Validation => self.configured = None,
            Next::Lost => _ = self.reconnect(instance),
        }
        None
    }

    fn next(&mut self, gpu: &Gpu, request: Request) -> Result<Next, RenderError> {
        gpu.check()?;
        let surface = self.surface.as_ref().ok_or_else(|| graphics("the window has no surface"))?;
        if self.configured != Some(request) {
            configure(surface, gpu, request)?;
            self.configured = Some(request);
        }
        Ok(surface.get_current_texture())
    }
}

/// Colours blend as they are stored, so a format that converts them costs an extra pass.
fn format(surface: &wgpu::Surface<'_>, gpu: &Gpu, srgb_only: bool) -> Option<wgpu::TextureFormat> {
    let offered = surface.get_capabilities(&gpu.adapter).formats;
    let mut wanted = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb];
    // A browser lists first the format that it shows without a copy.
    if cfg!(target_family = "wasm") && offered.first() == Some(&Rgba8Unorm) {
        wanted.swap(0, 1);
    }
    let mut usable = wanted.into_iter().filter(|format| format.has_srgb_suffix() || !srgb_only);
    usable.find(|format| offered.contains(format)).or(offered.first().copied())
}

fn configure(surface: &wgpu::Surface<'_>, gpu: &Gpu, request: Request) -> Result<(), RenderError> {
    let mut config = (surface.get_default_config(&gpu.adapter, request.size.x, request.size.y))
        .ok_or_else(|| graphics("the adapter cannot draw in the window"))?;
    config.format = format(surface, gpu, request.srgb_only).unwrap_or(config.format);
    config.desired_maximum_frame_latency = request.queued_frames;
    config.present_mode =
        if request.vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };

    // A page cannot wait to hear of a refusal.
    if cfg!(target_family = "wasm") {
        surface.configure(&gpu.device, &config);
        return gpu.check();
    }
    // A window that refuses is no reason to give up the device.
    let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    surface.configure(&gpu.device, &config);
    pollster::block_on(scope.pop()).map_or_else(|| gpu.check(), |error| Err(graphics(error)))
}
