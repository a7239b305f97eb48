//! The pipelines of materials. One that a driver refuses costs an error, and not the device.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use foldhash::HashMap;

use super::device::Gpu;
use super::pipeline::{Output, Pipelines, compile};
use crate::Assets;
use crate::material::Program;

/// The shader of a draw that has a material.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ProgramId {
    BuiltIn(&'static Program),
    /// By serial.
    Loaded(u64),
}

/// WebGPU takes a frame or two to say whether it has taken a shader.
enum Verdict {
    Awaited(Pin<Box<dyn Answer>>),
    Taken,
    Refused,
}

trait Answer: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend {}
impl<T: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend> Answer for T {}

#[derive(Default)]
pub(super) struct Materials {
    loaded: HashMap<u64, Arc<Program>>,
    built: HashMap<(u64, Output), (wgpu::RenderPipeline, Verdict)>,
}

impl Materials {
    /// Takes up the materials that have been loaded, and lets go of the others.
    pub fn update(&mut self, assets: &Assets) {
        let Self { loaded, built } = self;
        if loaded.len() != assets.programs.len()
            || assets.programs.values().any(|it| !loaded.contains_key(&it.serial))
        {
            let old = std::mem::replace(
                loaded,
                assets.programs.values().map(|it| (it.serial, it.clone())).collect(),
            );
            built.retain(|(serial, _), _| loaded.contains_key(serial) || !old.contains_key(serial));
        }
    }

    /// Compiles what is loaded, so that the frame which first uses it need not.
    pub fn warm_up(&mut self, gpu: &Gpu, pipelines: &Pipelines, output: Output) {
        while let Some(&serial) =
            self.loaded.keys().find(|&&it| !self.built.contains_key(&(it, output)))
        {
            self.get(gpu, pipelines, ProgramId::Loaded(serial), output);
        }
    }

    /// `None` if what has it must be drawn without.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        id: ProgramId,
        output: Output,
    ) -> Option<&wgpu::RenderPipeline> {
        let program = match id {
            ProgramId::BuiltIn(program) => program,
            ProgramId::Loaded(serial) => &**self.loaded.get(&serial)?,
        };
        let (pipeline, verdict) = self.built.entry((program.serial, output)).or_insert_with(|| {
            if let ProgramId::BuiltIn(_) = id {
                return (build(gpu, pipelines, program, output), Verdict::Taken);
            }
            let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
                .map(|it| gpu.device.push_error_scope(it));
            let pipeline = build(gpu, pipelines, program, output);
            let (invalid, internal) = (inner.pop(), outer.pop());
            (pipeline, Verdict::Awaited(Box::pin(async { internal.await.or(invalid.await) })))
        });
        if let Verdict::Awaited(answer) = verdict
            && let Poll::Ready(error) =
                answer.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            *verdict = error.map_or(Verdict::Taken, |error| {
                log::error!(
                    "this device cannot run the material {}, so it is left off: {error}",
                    program.name
                );
                Verdict::Refused
            });
        }
        matches!(verdict, Verdict::Taken).then_some(pipeline)
    }
}

fn build(
    gpu: &Gpu,
    pipelines: &Pipelines,
    program: &Program,
    output: Output,
) -> wgpu::RenderPipeline {
    let source =
        wgpu::ShaderSource::Wgsl(format!("{}\n{}", program.source, program.surroundings()).into());
    let module = gpu
        .device
        .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(&program.name), source });
    let page = Some(&pipelines.page_layout);
    compile(
        gpu,
        &module,
        ["material_corner", "material_pixel"],
        &[Some(&pipelines.table_layout), page, page, page],
        output,
    )
}
