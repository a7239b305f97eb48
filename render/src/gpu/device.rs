//! Opens a graphics device, and watches it for failure.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use glam::UVec2;

use crate::{Assets, RenderError};

pub(super) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    pub backend: wgpu::Backend,
    pub max_size: u32,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub async fn connect(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|error| RenderError::NoAdapter { cause: error.to_string() })?;
        let offered = adapter.limits();
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_limits: wgpu::Limits {
                    max_buffer_size: offered.max_buffer_size,
                    ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered.clone())
                },
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            })
            .await
            .map_err(graphics)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(format!("{error}"))));
        device.set_device_lost_callback(move |reason, message| {
            _ = on_loss.set(format!("the device was lost ({reason:?}) {message}"));
        });
        let info = adapter.get_info();
        let name = format!("{} ({:?})", info.name, info.backend);
        let max_size = offered.max_texture_dimension_2d.min(Assets::MAX_TEXTURE_SIZE);
        Ok(Self { adapter, device, queue, name, backend: info.backend, max_size, failure })
    }

    /// The first error that the device has had. After one, nothing on it can be trusted.
    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |cause| Err(graphics(cause.trim_end())))
    }

    pub fn fail(&self, cause: impl ToString) {
        _ = self.failure.set(cause.to_string());
    }

    /// Lets the device report a loss.
    pub fn poll(&self) {
        self.maintain(wgpu::PollType::Poll);
    }

    /// A page cannot wait. Its browser holds back animation frames instead.
    pub fn wait(&self) {
        if cfg!(target_family = "wasm") {
            return self.poll();
        }
        self.maintain(wgpu::PollType::wait_indefinitely());
    }

    fn maintain(&self, how: wgpu::PollType) {
        // wgpu has no error for a device that is lost during the wait: it panics.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => self.fail(error),
            Err(_) => self.fail("the device stopped answering"),
        }
    }

    pub fn texture(
        &self,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Binds the resources in order, from 0.
    pub fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(super) fn rows(offset: u64, bytes_per_row: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(bytes_per_row), rows_per_image: None }
}

pub(super) fn graphics(cause: impl ToString) -> RenderError {
    RenderError::Graphics { cause: cause.to_string() }
}
