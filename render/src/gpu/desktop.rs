//! Finds a desktop's graphics device, and waits for it.

use std::sync::Arc;

use pollster::block_on;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::device::Gpu;
use super::painter::Painter;
use super::window::Window;
use super::{Renderer, machine, policy};
use crate::RenderError;

pub(super) trait Native:
    HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync
{
}

impl<W: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync> Native for W {}

pub(super) type Handle = Arc<dyn Native>;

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

    fn new(handle: Option<Handle>) -> Result<Self, RenderError> {
        let (instance, window, gpu) = open(handle)?;
        if is_software(&gpu) {
            machine::keep_freed_memory();
        }
        Ok(Self::on(instance, window, gpu))
    }

    /// Replaces a device that has failed, and all that was made on it. Says whether there is one to
    /// draw with yet, which only in a page there may not be.
    pub(super) fn recover(&mut self) -> Result<bool, RenderError> {
        if let Some(Painter { gpu, .. }) = &self.painter {
            gpu.poll();
            let Err(error) = gpu.check() else { return Ok(true) };
            log::warn!("{error}; opening the device again");
        }
        self.offscreen = None;
        let is_kept = self.window.as_mut().is_some_and(|window| !window.reconnect(&self.instance));
        let window = self.window.as_ref();
        let connect = || block_on(Gpu::connect(&self.instance, window.and_then(Window::surface)));
        let hand_over = |gpu: &Gpu| {
            is_kept && gpu.name != self.adapter_name && window.is_some_and(|it| it.move_to(gpu))
        };
        let gpu = policy::reopen(&mut self.painter, connect, hand_over)?;
        self.start_on(gpu);
        Ok(true)
    }
}

fn open(handle: Option<Handle>) -> Result<(wgpu::Instance, Option<Window>, Gpu), RenderError> {
    let (machine, allowed) = (machine::inspect(handle.is_some()), wgpu::Backends::all().with_env());
    let find = |backends| open_with(backends, handle.clone());
    let opened = policy::choose(machine, allowed, find, |(.., gpu)| is_software(gpu));
    let no_backend = || RenderError::NoAdapter { cause: "WGPU_BACKEND allows no backend".into() };
    opened.map_err(|failure| failure.unwrap_or_else(no_backend))
}

fn open_with(
    backends: wgpu::Backends,
    handle: Option<Handle>,
) -> Result<(wgpu::Instance, Option<Window>, Gpu), RenderError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        // A game's debug build has no use for the driver's slow checks of the engine.
        flags: wgpu::InstanceFlags::empty().with_env(),
        display: handle.clone().map(|handle| Box::new(handle) as _),
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    });
    let window = handle.map(|handle| Window::new(&instance, handle)).transpose()?;
    let gpu = block_on(Gpu::connect(&instance, window.as_ref().and_then(Window::surface)))?;
    Ok((instance, window, gpu))
}

fn is_software(gpu: &Gpu) -> bool {
    gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu
}
