//! Runs that have a clip, a material, hard edges or multiply blending.

use glam::{Affine2, Vec2};

use super::state::DrawState;
use super::{Batcher, NOT_LOADED, Run, Sources};
use crate::gpu::materials::ProgramId;
use crate::gpu::quad::{Cell, cell};
use crate::list::{Geometry, Missing};
use crate::material::{Kind, Source, Value};
use crate::{Blend, Filter, Material};

impl Batcher {
    #[inline(never)]
    pub(super) fn add_in_scope(&mut self, run: &Run<'_>, sources: &mut Sources<'_>) {
        let (outer, scope) = (self.state, run.canvas.extras.scope(run.style.scope()));
        let mut state = DrawState { multiplies: run.style.blend() == Blend::Multiply, ..outer };
        state.has_hard_edges |= scope.is_some_and(|it| it.has_hard_edges);
        if let Some(clip) = scope.and_then(|it| it.clip) {
            let Some(clipped) = state.clipped(clip.transformed(state.to_pixels)) else { return };
            state = clipped;
        }
        let (quads, styles) = (self.quads.len(), self.styles.len());
        if let Some(material) = scope.and_then(|it| it.material.as_ref()) {
            self.write_material(material, run, &mut state, sources);
        }
        self.set_state(state);
        self.add_geometry(run, sources);
        if self.quads.len() == quads {
            self.styles.truncate(styles);
            self.known.forget();
        }
        self.set_state(outer);
    }

    /// The cells are those that material.wgsl reads.
    fn write_material(
        &mut self,
        material: &Material,
        run: &Run<'_>,
        state: &mut DrawState,
        sources: &mut Sources<'_>,
    ) {
        let assets = sources.library.assets;
        let Some(program) = assets.program(material.source) else {
            let Source::Named(hash) = material.source else { return };
            return self.warn(Missing::Material(hash), "is not loaded, so it is left off");
        };
        state.program = Some(match material.source {
            Source::BuiltIn(program) => ProgramId::BuiltIn(program),
            Source::Named(_) => ProgramId::Loaded(program.serial),
        });
        let start = self.styles.len();
        self.flags = self.flags.with_material(start);

        let own = Affine2::from_scale_angle_translation(run.bounds.size(), 0.0, run.bounds.min());
        let to_uv =
            (Affine2::from_mat2(state.to_pixels.matrix2 * run.style.linear) * own).inverse();
        let size = match *run.geometry {
            Geometry::Sprite { source, .. } | Geometry::Pattern { source, .. } => source.size(),
            Geometry::Batch { .. } | Geometry::Mesh { pixels: Some(_), .. } => Vec2::ZERO,
            _ => run.bounds.size(),
        };
        self.styles.extend([cell(to_uv.x_axis, to_uv.y_axis), cell(to_uv.translation, size)]);
        self.styles.extend(program.parameters.iter().map(|_| Cell::default()));

        for &(name, value) in material.values() {
            let index = program.parameters.iter().position(|(own, _)| own == name);
            let given = match (index.map(|index| program.parameters[index].1), value) {
                (Some(Kind::Floats(wanted)), Value::Floats(count, floats)) if wanted == count => {
                    floats.map(f32::to_bits)
                }
                (Some(Kind::Floats(3 | 4)), Value::Color(color)) => {
                    color.to_array().map(|it| (f32::from(it) / 255.0).to_bits())
                }
                (Some(Kind::Cells), Value::Cells(first, end)) => {
                    let (cells, at) =
                        (&run.canvas.extras.cells[first as usize..end as usize], self.styles.len());
                    self.styles.extend(cells.iter().map(|it| it.map(f32::to_bits)));
                    [at as u32, end - first, 0, 0]
                }
                (Some(Kind::Texture), Value::Texture(texture)) => {
                    let pixels = sources
                        .library
                        .pixels(texture)
                        .inspect_err(|&missing| self.warn(missing, NOT_LOADED));
                    let Some((slot, mut area)) = pixels
                        .ok()
                        .and_then(|it| Some((self.slot(texture, it, sources)?, it.whole())))
                    else {
                        continue;
                    };
                    // A transition's earlier picture has its bars, and its later one has not.
                    if let (Geometry::Sprite { region, source, .. }, true) =
                        (run.geometry, sources.library.list.is_unnamed(texture))
                    {
                        area = region.source.map_or(area, |_| *source);
                    }
                    let before = program.parameters[..index.unwrap_or(0)]
                        .iter()
                        .filter(|(_, kind)| *kind == Kind::Texture);
                    state.pages[before.count()] = Some(slot.page);
                    let sign = if assets.default_filter() == Filter::Nearest { -1.0 } else { 1.0 };
                    cell(slot.corner + area.min(), area.size() * Vec2::new(sign, 1.0))
                }
                (kind, _) => {
                    let problem = if kind.is_some() {
                        "is given the wrong type for"
                    } else {
                        "has no parameter"
                    };
                    if self.warned.insert(Missing::Parameter(program.serial, name)) {
                        log::warn!("the material {} {problem} `{name}`", program.name);
                    }
                    continue;
                }
            };
            self.styles[start + 2 + index.unwrap_or(0)] = given;
        }
    }
}
