//! Turns a draw list into quads, and groups them into as few draws as their order allows.

mod particles;
mod passes;
mod polygons;
mod scopes;
mod sprite_sets;
mod sprites;
mod state;
mod text;
mod triangles;

use foldhash::HashSet;
use glam::{UVec2, Vec2, Vec4};

use self::state::{Batch, DrawState, PlannedPass};
use super::atlas::{Atlas, PageId};
use super::device::Gpu;
use super::pipeline::Shader;
use super::quad::{Cell, Flags, Quad};
use crate::list::{Geometry, Instance, Library, Missing, Resolved, SortKey};
use crate::{Blend, ItemKind};

/// This many quads in a row are worth a draw of their own, if it gives them a cheaper shader.
const LARGE_BATCH: usize = 2048;

type Run<'a> = Resolved<'a, 'a, 'a>;

/// Where a pass gets its textures, and where it puts them.
struct Sources<'a> {
    library: Library<'a, 'a>,
    atlas: &'a mut Atlas,
    gpu: &'a Gpu,
}

#[derive(Default)]
pub(super) struct Batcher {
    /// Each is a position, a colour, and where its style starts.
    pub quads: Vec<Cell>,
    pub styles: Vec<Cell>,
    pub batches: Vec<Batch>,
    /// In the order of drawing. The last is on the window.
    pub passes: Vec<PlannedPass>,
    pub size: UVec2,
    /// The cells that the device's table can hold.
    capacity: usize,
    state: DrawState,
    /// Whether the last batch has that state, and is in this pass.
    can_join: bool,
    flags: Flags,
    is_on_grid: bool,
    order: Vec<SortKey>,
    corners: Vec<Vec2>,
    segments: Vec<[Vec2; 2]>,
    warned: HashSet<Missing>,
    overflowed: bool,
    known: sprite_sets::KnownSprites,
}

impl Batcher {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    fn set_state(&mut self, state: DrawState) {
        let has_drawn = self.passes.last().is_none_or(|pass| pass.batches.end < self.batches.len());
        self.can_join = has_drawn && self.batches.last().is_some_and(|last| last.state == state);
        self.state = state;
    }

    #[inline]
    fn add_run(&mut self, run: &Run<'_>, sources: &mut Sources<'_>) {
        let blend = run.style.blend();
        self.flags = Flags::new(blend);
        if run.style.scope() == 0 && blend != Blend::Multiply {
            self.add_geometry(run, sources);
        } else {
            self.add_in_scope(run, sources);
        }
    }

    #[inline(always)]
    fn add_geometry(&mut self, run: &Run<'_>, sources: &mut Sources<'_>) {
        let start = self.quads.len();
        match *run.geometry {
            Geometry::Sprite { region, pixels, source } => {
                self.add_sprites(run, region, pixels, source, sources)
            }
            Geometry::RoundedBox(shape) => {
                if self.add_instances(run) {
                    if self.is_on_grid && shape.kind == ItemKind::Circle {
                        self.snap(start, run);
                    }
                    let to_pixels = self.state.to_pixels.matrix2 * run.style.linear;
                    Quad::write_rounded_box(shape, to_pixels, self.flags, &mut self.styles);
                    self.join(start, Shader::Shapes, None);
                }
            }
            _ => self.add_compound(run, sources),
        }
    }

    /// Each of these has a run to itself, and so one instance.
    #[inline(never)]
    fn add_compound(&mut self, run: &Run<'_>, sources: &mut Sources<'_>) {
        match *run.geometry {
            _ if !run.cull_rect.contains(run.instances[0].position) => {}
            Geometry::Sprite { .. } | Geometry::RoundedBox(_) => {}
            Geometry::Text { .. } => self.add_text(run, sources),
            Geometry::Batch { set, sprites } => self.add_set(run, set, sprites, sources),
            Geometry::Polygon { corners, outline } => self.add_polygon(run, corners, outline),
            Geometry::Polyline { points, width } => self.add_polyline(run, points, width),
            Geometry::Mesh { vertices, pixels, filter } => {
                _ = self.add_mesh(run, vertices, pixels, filter, sources)
            }
            Geometry::Pattern { region, pixels, source, tile, repeats } => {
                _ = self.add_pattern(run, region, pixels, [source, tile], repeats, sources)
            }
            Geometry::Particles { particles, emissions, pixels } => {
                _ = self.add_particles(run, particles, emissions, pixels, sources)
            }
        }
    }

    /// Adds a quad for each visible instance, with the style written next. Says if there was any.
    #[inline]
    fn add_instances(&mut self, run: &Run<'_>) -> bool {
        let (start, style, cull_rect) = (self.quads.len(), self.styles.len() as u32, run.cull_rect);
        if let [instance] = run.instances {
            self.quads.extend(cull_rect.contains(instance.position).then(|| quad(instance, style)));
            return self.quads.len() > start;
        }
        // Most of a long run is all in view, and a loop without a branch copies it much faster.
        let sides = Vec4::from((cull_rect.min(), -cull_rect.max()));
        for instances in run.instances.chunks(256) {
            let (before, mut all_seen) = (self.quads.len(), Vec4::ZERO.is_finite_mask());
            self.quads.extend(instances.iter().map(|instance| {
                // All four sides in one comparison, which a NaN fails.
                let point = instance.position;
                all_seen &= Vec4::from((point, -point)).cmpgt(sides);
                quad(instance, style)
            }));
            if !all_seen.all() {
                self.quads.truncate(before);
                let seen =
                    instances.iter().filter(|instance| cull_rect.contains(instance.position));
                self.quads.extend(seen.map(|instance| quad(instance, style)));
            }
        }
        self.quads.len() > start
    }

    /// Adds one quad, with the style that `write` then writes.
    fn add_one(
        &mut self,
        instance: &Instance,
        shader: Shader,
        page: Option<PageId>,
        write: impl FnOnce(Flags, &mut Vec<Cell>),
    ) {
        self.quads.push(quad(instance, self.styles.len() as u32));
        write(self.flags, &mut self.styles);
        self.join(self.quads.len() - 1, shader, page);
    }

    /// Puts the quads from `start` on in the last batch if they can share its draw, or in a new one.
    #[inline]
    fn join(&mut self, start: usize, shader: Shader, page: Option<PageId>) {
        if self.styles.len() + self.quads.len() > self.capacity {
            return self.overflow(start);
        }
        let quads = start..self.quads.len();
        if let Some(last) = self.batches.last_mut()
            && self.can_join
            && last.page.or(page) == page.or(last.page)
        {
            last.cheaper_quads =
                if shader < last.shader { last.cheaper_quads + quads.len() } else { 0 };
            let would_slow_large_batch = shader > last.shader && last.quads.len() >= LARGE_BATCH;
            if last.cheaper_quads < LARGE_BATCH && !would_slow_large_batch {
                last.quads.end = quads.end;
                last.shader = last.shader.max(shader);
                last.page = last.page.or(page);
                return;
            }
        }
        self.can_join = true;
        self.batches.push(Batch { state: self.state, shader, page, quads, cheaper_quads: 0 });
    }

    #[cold]
    fn overflow(&mut self, start: usize) {
        self.styles.truncate(self.quads[start][3] as usize);
        self.quads.truncate(start);
        self.report_overflow();
    }

    fn report_overflow(&mut self) {
        self.known.forget();
        if !std::mem::replace(&mut self.overflowed, true) {
            log::warn!("a frame has more in view than this device can draw; the rest is left out");
        }
    }

    /// How many more cells the table has room for.
    fn room(&self) -> usize {
        self.capacity.saturating_sub(self.styles.len() + self.quads.len())
    }

    #[cold]
    fn warn(&mut self, asset: Missing, problem: &str) {
        if self.warned.insert(asset) {
            log::warn!("{asset} {problem}");
        }
    }
}

const NOT_LOADED: &str = "is not loaded, so it draws nothing";

#[inline]
fn quad(instance: &Instance, style: u32) -> Cell {
    let Instance { position, color } = instance;
    [position.x.to_bits(), position.y.to_bits(), u32::from_le_bytes(color.to_array()), style]
}
