//! A page's canvas. A browser gives out a device only later, so nothing here waits for one.

use std::{cell::Cell, rc::Rc};

use web_sys::wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext};

use super::Renderer;
use super::device::Gpu;
use super::window::Window;
use crate::RenderError;

/// How a page draws. Each needs its feature, `webgpu` or `webgl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WebApi {
    /// WebGPU.
    WebGpu,
    /// WebGL2.
    WebGl,
}

type Opened = (wgpu::Instance, Window, Gpu);
type Reopening = Rc<Cell<Option<Result<Opened, RenderError>>>>;

pub(super) struct Canvas {
    element: HtmlCanvasElement,
    api: WebApi,
    /// Where the successor of a lost device arrives, once it has been asked for.
    reopening: Option<Reopening>,
}

impl Renderer {
    /// A renderer for a page's canvas, whose size in pixels it sets to that of each frame.
    ///
    /// A lost WebGL context comes back only if the page calls `preventDefault` on the canvas's
    /// `webglcontextlost` event.
    ///
    /// # Errors
    /// If the build or the browser lacks the API.
    pub async fn for_canvas(element: HtmlCanvasElement, api: WebApi) -> Result<Self, RenderError> {
        let (instance, window, gpu) = open(element.clone(), api).await?;
        let mut renderer = Self::on(instance, Some(window), gpu);
        renderer.canvas = Some(Canvas { element, api, reopening: None });
        Ok(renderer)
    }

    /// A renderer that needs no display.
    ///
    /// # Errors
    /// Always, since a page cannot wait for a device.
    pub fn offscreen() -> Result<Self, RenderError> {
        Err(RenderError::NoAdapter { cause: "a page draws only on a canvas".into() })
    }

    /// Replaces a device that has failed. Says whether there is one to draw with yet.
    pub(super) fn recover(&mut self) -> Result<bool, RenderError> {
        let Some(canvas) = &mut self.canvas else { return Ok(false) };
        let is_context_lost = canvas.is_context_lost();
        if let Some(painter) = &self.painter {
            if is_context_lost {
                painter.gpu.fail("the WebGL context was lost");
            } else {
                painter.gpu.poll();
            }
            let Err(error) = painter.gpu.check() else { return Ok(true) };
            log::warn!("{error}; opening the device again");
            let lost = (self.painter.take(), self.offscreen.take(), self.window.take());
            // wgpu panics if it drops a queue with work that a lost context will never finish.
            if canvas.api == WebApi::WebGl {
                std::mem::forget(lost);
            }
        }
        if is_context_lost {
            return Ok(false);
        }
        let Some(opened) = canvas.reopen() else { return Ok(false) };
        let (instance, window, gpu) = opened?;
        (self.instance, self.window) = (instance, Some(window));
        self.start_on(gpu);
        Ok(true)
    }
}

impl Canvas {
    fn is_context_lost(&self) -> bool {
        let context = || self.element.get_context("webgl2").ok().flatten();
        self.api == WebApi::WebGl
            && context()
                .is_some_and(|it| it.unchecked_into::<WebGl2RenderingContext>().is_context_lost())
    }

    /// Asks for a device, and on some later call gives the answer.
    fn reopen(&mut self) -> Option<Result<Opened, RenderError>> {
        let slot = self.reopening.get_or_insert_with(|| {
            let (slot, opening) = (Rc::<Cell<_>>::default(), open(self.element.clone(), self.api));
            let filled = slot.clone();
            wasm_bindgen_futures::spawn_local(async move { filled.set(Some(opening.await)) });
            slot
        });
        slot.take().inspect(|_| self.reopening = None)
    }
}

async fn open(element: HtmlCanvasElement, api: WebApi) -> Result<Opened, RenderError> {
    let backends = match api {
        WebApi::WebGpu => wgpu::Backends::BROWSER_WEBGPU,
        WebApi::WebGl => wgpu::Backends::GL,
    };
    if !wgpu::Instance::enabled_backend_features().contains(backends) {
        return Err(RenderError::NoAdapter { cause: format!("this build has no {api:?}") });
    }
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    (descriptor.backends, descriptor.flags) = (backends, wgpu::InstanceFlags::empty());
    // WebGL keeps commands in order by itself, and its fences never signal within a frame.
    descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    let instance = wgpu::Instance::new(descriptor);
    let window = Window::new(&instance, element)?;
    let gpu = Gpu::connect(&instance, window.surface()).await?;
    Ok((instance, window, gpu))
}
