//! Puts a layer's runs in drawing order, and joins each to its assets.

use std::hint::black_box;
use std::mem::discriminant;

use glam::Affine2;

use super::geometry::{Geometry, Library, Missing};
use super::record::{Instance, Style};
use super::{Canvas, DrawList, Layer};
use crate::{Assets, Rect};

/// Sorted runs lie all over memory. Touching this many in a tight loop lets the processor fetch
/// them side by side, where it would otherwise wait for each in turn.
const READ_AHEAD: usize = 64;

/// A run's place in the order: by depth, then as recorded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SortKey {
    depth: u32,
    canvas: u32,
    run: u32,
}

/// A run that is ready to be drawn.
pub(crate) struct Resolved<'run, 'list, 'assets> {
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub canvas: &'list Canvas,
    pub style: &'list Style,
    pub instances: &'list [Instance],
    pub geometry: &'run Geometry<'list, 'assets>,
    /// What the geometry covers, in its own units.
    pub bounds: Rect,
    /// An instance outside this area of the world cannot be seen.
    pub cull_rect: Rect,
}

impl DrawList {
    /// Visits the runs of a layer that can be drawn, from the bottom up. `order` is scratch space.
    pub(crate) fn resolve<'list, 'assets>(
        &'list self,
        layer: &Layer,
        assets: &'assets Assets,
        order: &mut Vec<SortKey>,
        mut visit: impl FnMut(Result<&Resolved<'_, 'list, 'assets>, Missing>),
    ) {
        let (canvases, library) =
            (self.canvases_of(layer), Library { list: self, assets, pass: layer.pass });
        // Soft edges and the rounding of the viewport each reach up to a pixel further.
        let pixel = 1.0 / (layer.view.camera.zoom() * layer.screen.scale()).abs();
        let visible = canvases[0].visible_area().grown(2.0 * pixel);
        if !visible.is_finite() || !pixel.is_normal() {
            return;
        }
        order.clear();
        for (canvas, recorded) in (0..).zip(canvases) {
            let key = |(run, depth)| SortKey { depth: sortable(depth), canvas, run };
            order.extend((0..).zip(recorded.runs.iter().map(|run| run.style.depth)).map(key));
        }
        let shuffled = !order.is_sorted_by_key(|key| key.depth);
        if shuffled {
            order.sort_unstable();
        }
        let locate = |key: &SortKey| {
            let (canvas, run) = (&canvases[key.canvas as usize], key.run as usize);
            (canvas, &canvas.runs[run].style, canvas.instances_of(run))
        };
        // Neighbours often differ only in their turn or depth, and then share their geometry.
        let (mut primitive, mut found) = (None, Ok(None));
        for keys in order.chunks(READ_AHEAD) {
            if shuffled {
                for (_, style, instances) in keys.iter().map(locate) {
                    black_box((discriminant(&style.primitive), style.depth, instances[0].color));
                }
            }
            for (canvas, style, instances) in keys.iter().map(locate) {
                if !primitive
                    .replace(&style.primitive)
                    .is_some_and(|last| last.is_same(&style.primitive))
                {
                    found = library.geometry(&style.primitive, canvas);
                }
                match found {
                    Ok(Some((ref geometry, bounds))) => {
                        let clip = canvas.extras.scope(style.scope()).and_then(|it| it.clip);
                        let visible = clip.map_or(Some(visible), |it| it.intersection(visible));
                        if let Some(cull_rect) = visible.and_then(|it| cull_rect(style, bounds, it))
                        {
                            visit(Ok(&Resolved {
                                canvas,
                                style,
                                instances,
                                geometry,
                                bounds,
                                cull_rect,
                            }));
                        }
                    }
                    Ok(None) => {}
                    Err(missing) => visit(Err(missing)),
                }
            }
        }
    }
}

/// An integer that orders as the depth does. Adding zero makes -0 and 0 one depth.
fn sortable(depth: f32) -> u32 {
    let bits = (depth + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// Where an instance must be for its geometry to reach into view. `None` if it draws nothing
/// anywhere.
#[inline]
fn cull_rect(style: &Style, bounds: Rect, visible: Rect) -> Option<Rect> {
    let reach = bounds.transformed(Affine2::from_mat2(style.linear));
    let cull_rect = Rect::from_corners(visible.min() - reach.max(), visible.max() - reach.min());
    let has_area = bounds.size().min_element() > 0.0 && style.linear.determinant() != 0.0;
    (has_area && cull_rect.is_finite() && !style.depth.is_nan()).then_some(cull_rect)
}
