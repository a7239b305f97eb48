//! With no arguments, a bare wgpu window of `minimal`'s size and colour. With a program, it times that
//! from its start until the colour is on the screen.

mod stopwatch;

use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const COLOR: [u8; 3] = [0x1c, 0x2c, 0x4c];

#[derive(Default)]
struct Bare(Option<(wgpu::Surface<'static>, wgpu::Device, wgpu::Queue)>);

impl ApplicationHandler for Bare {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(800, 600));
        let window = Arc::new(events.create_window(attributes).expect("no window"));
        let display = Box::new(events.owned_display_handle());
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        descriptor.backends = wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).expect("no surface");
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).expect("no adapter");
        let device = pollster::block_on(adapter.request_device(&Default::default()));
        let (device, queue) = device.expect("no device");
        let mut config = surface.get_default_config(&adapter, 800, 600).expect("no format");
        config.format = config.format.remove_srgb_suffix();
        surface.configure(&device, &config);
        window.request_redraw();
        self.0 = Some((surface, device, queue));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let (WindowEvent::RedrawRequested, Some((surface, device, queue))) = (event, &self.0)
        else {
            return;
        };
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(frame) | Suboptimal(frame)) = surface.get_current_texture() else { return };
        let [r, g, b] = COLOR.map(|it| f64::from(it) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        queue.submit([encoder.finish()]);
        queue.present(frame);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args_os().nth(1) {
        Some(program) => stopwatch::time(&program),
        None => Ok(EventLoop::new()?.run_app(&mut Bare::default())?),
    }
}
