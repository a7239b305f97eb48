use foldhash::HashMap;
use wgpu::{BindingType, ShaderStages, TextureSampleType};

use super::device::Gpu;
use super::table::BATCH_BYTES;

/// The shaders, each able to draw all that the ones before it can. A software rasteriser runs both
/// sides of every branch, so there many sprites are much cheaper in a shader of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shader {
    Nearest,
    Linear,
    Shapes,
    Polygons,
}

impl Shader {
    pub const ALL: [Self; 4] = [Self::Nearest, Self::Linear, Self::Shapes, Self::Polygons];
}

/// What a draw puts on its target: quads, or a finished frame on to an sRGB one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PassKind {
    Quads(Shader),
    Encode,
}

/// How a pipeline's pixels reach their target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Output {
    pub format: wgpu::TextureFormat,
    pub multiplies: bool,
}

impl Output {
    fn blend(self) -> wgpu::BlendState {
        use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
        let mix = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        match self.multiplies {
            true => wgpu::BlendState { color: mix(Dst, OneMinusSrcAlpha), alpha: mix(Zero, One) },
            false => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        }
    }
}

/// Compiles each pipeline when it is first asked for, which for a window is within its first frames.
pub(super) struct Pipelines {
    pub table_layout: wgpu::BindGroupLayout,
    pub page_layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
    built: HashMap<(PassKind, Output), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |types: [BindingType; 2], visibility| {
            let entry = |binding: u32| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty: types[binding as usize],
                count: None,
            };
            let entries = &[0, 1].map(entry);
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let batch = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(BATCH_BYTES as u64),
        };
        let page = texture(TextureSampleType::Float { filterable: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            table_layout: layout(
                [batch, texture(TextureSampleType::Uint)],
                ShaderStages::VERTEX_FRAGMENT,
            ),
            page_layout: layout([page, sampler], ShaderStages::FRAGMENT),
            module: gpu.device.create_shader_module(wgpu::include_wgsl!("shader.wgsl")),
            built: HashMap::default(),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, kind: PassKind, output: Output) -> &wgpu::RenderPipeline {
        self.built.entry((kind, output)).or_insert_with(|| {
            let entries = match kind {
                PassKind::Quads(Shader::Nearest) => ["sprite_corner", "nearest"],
                PassKind::Quads(Shader::Linear) => ["any_corner", "textured"],
                PassKind::Quads(Shader::Shapes) => ["any_corner", "shapes"],
                PassKind::Quads(Shader::Polygons) => ["polygon_corner", "polygons"],
                PassKind::Encode => ["whole_screen", "encode"],
            };
            let layouts = [Some(&self.table_layout), Some(&self.page_layout)];
            compile(gpu, &self.module, entries, &layouts, output)
        })
    }
}

pub(super) fn compile(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    output: Output,
) -> wgpu::RenderPipeline {
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts,
        ..Default::default()
    });
    // Only the finished frame goes on an sRGB target, and it covers all.
    let blend = Some(output.blend()).filter(|_| !output.format.has_srgb_suffix());
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..output.format.into() })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
