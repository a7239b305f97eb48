//! What a frame's draws and passes are made with.

use std::ops::Range;

use glam::{Affine2, UVec2};

use super::Batcher;
use crate::gpu::atlas::PageId;
use crate::gpu::materials::ProgramId;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::{Cell, cell};
use crate::material::{Program, Stage};
use crate::{Color, Material, Rect};

/// All that two quads must agree on to share a draw, besides their page.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::gpu) struct DrawState {
    pub to_pixels: Affine2,
    pub target_size: UVec2,
    /// The top left corner and the size.
    pub scissor: [UVec2; 2],
    pub has_hard_edges: bool,
    pub multiplies: bool,
    pub program: Option<ProgramId>,
    /// Those of the material's textures.
    pub pages: [Option<PageId>; Material::MAX_TEXTURES],
}

impl DrawState {
    /// For drawing anywhere on a target, in its pixels.
    pub fn whole(target_size: UVec2) -> Self {
        Self { target_size, scissor: [UVec2::ZERO, target_size], ..Self::default() }
    }

    /// The pixels that can be drawn on.
    pub fn area(&self) -> Rect {
        let [corner, size] = self.scissor;
        Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2())
    }

    /// `None` if no pixel is left.
    pub fn clipped(self, pixels: Rect) -> Option<Self> {
        let left = Rect::from_corners(pixels.min().round(), pixels.max().round())
            .intersection(self.area())?;
        Some(Self { scissor: [left.min().as_uvec2(), left.size().as_uvec2()], ..self })
    }
}

/// One draw.
pub(in crate::gpu) struct Batch {
    pub state: DrawState,
    pub shader: Shader,
    /// Shapes read no page, so they join any batch.
    pub page: Option<PageId>,
    pub quads: Range<usize>,
    /// How many of the latest quads could do with a cheaper shader.
    pub(super) cheaper_quads: usize,
}

impl Batch {
    pub fn uniforms(&self, frame: &Batcher) -> [Cell; 3] {
        let Affine2 { matrix2, translation } = self.state.to_pixels;
        let [first, end] =
            [self.quads.start, self.quads.end].map(|at| (frame.styles.len() + at) as u32);
        [
            cell(matrix2.x_axis, matrix2.y_axis),
            cell(translation, 2.0 / self.state.target_size.as_vec2()),
            [first, end, f32::from(self.state.has_hard_edges).to_bits(), 0],
        ]
    }

    /// The quads that the GPU makes of its cells.
    pub fn quad_count(&self) -> u32 {
        match self.state.program {
            Some(ProgramId::BuiltIn(&Program { stage: Stage::Entries(each), .. })) => {
                self.quads.len() as u32 * each
            }
            _ => self.quads.len() as u32,
        }
    }
}

/// The draws on one texture, or on the window.
pub(in crate::gpu) struct PlannedPass {
    pub target: Option<usize>,
    pub size: UVec2,
    pub clear: Color,
    pub batches: Range<usize>,
}
