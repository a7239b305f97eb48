//! Puts a layer's runs in drawing order, and joins each to its assets.

use std::hint::black_box;
use std::mem::discriminant;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::record::{Instance, Primitive, RoundedBox, Style, TextureRegion};
use super::{Canvas, DrawList, Layer};
use crate::assets::Picture;
use crate::text::Layout;
use crate::{Assets, Font, Rect, SpriteSet, Texture};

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
    pub style: &'list Style,
    pub instances: &'list [Instance],
    pub geometry: &'run Geometry<'list, 'assets>,
    /// What the geometry covers, in its own units.
    pub bounds: Rect,
    /// An instance outside this area of the world cannot be seen.
    pub cull_rect: Rect,
}

#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Geometry<'list, 'assets> {
    Sprite { region: &'list TextureRegion, picture: &'assets Picture, source: Rect },
    RoundedBox(&'list RoundedBox),
    Polygon { corners: &'list [Vec2], outline: Option<f32> },
    Text { string: &'list str, layout: Arc<Layout>, size: f32, corner: Vec2 },
    Batch { set: &'list dyn SpriteSet, sprites: &'list [(Vec2, u32)] },
}

/// An asset that was drawn but is not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Missing {
    Texture(Texture),
    Font(Font),
}

impl std::fmt::Display for Missing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Texture(texture) => write!(f, "{texture:x?}"),
            Self::Font(font) => write!(f, "{font:x?}"),
        }
    }
}

impl DrawList {
    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Visits the runs of a layer that can be drawn, from the bottom up. `order` is scratch space.
    pub(crate) fn resolve<'list, 'assets>(
        &'list self,
        layer: &Layer,
        assets: &'assets Assets,
        order: &mut Vec<SortKey>,
        mut visit: impl FnMut(Result<&Resolved<'_, 'list, 'assets>, Missing>),
    ) {
        let canvases = &self.canvases[layer.canvases.clone()];
        // Soft edges and the rounding of the viewport each reach up to a pixel further.
        let pixel = 1.0 / (layer.view.camera.zoom() * self.screen.scale()).abs();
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
                    found = geometry(&style.primitive, canvas, assets);
                }
                match found {
                    Ok(Some((ref geometry, bounds))) => {
                        if let Some(cull_rect) = cull_rect(style, bounds, visible) {
                            visit(Ok(&Resolved { style, instances, geometry, bounds, cull_rect }));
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

#[inline]
fn geometry<'list, 'assets>(
    primitive: &'list Primitive,
    canvas: &'list Canvas,
    assets: &'assets Assets,
) -> Result<Option<(Geometry<'list, 'assets>, Rect)>, Missing> {
    let shows = |outline: Option<f32>| outline.is_none_or(|width| width > 0.0);
    Ok(match primitive {
        Primitive::Sprite(region) => {
            let picture = assets.picture(region.texture).ok_or(Missing::Texture(region.texture))?;
            crop(region, picture.image.size().as_vec2())
                .map(|(source, bounds)| (Geometry::Sprite { region, picture, source }, bounds))
        }
        Primitive::RoundedBox(shape) => {
            (shape.size.min_element() > 0.0 && !shape.radius.is_nan() && shows(shape.outline))
                .then(|| (Geometry::RoundedBox(shape), Rect::centered(Vec2::ZERO, shape.size)))
        }
        &Primitive::Polygon { ref corners, outline } => {
            let corners = &canvas.points[corners.clone()];
            let valid = corners.len() >= 3 && corners.iter().all(|corner| corner.is_finite());
            (valid && shows(outline))
                .then(|| (Geometry::Polygon { corners, outline }, bounding_rect(corners)))
        }
        // Its maker has culled it.
        Primitive::Batch { set, sprites } => {
            let (set, sprites) = (&*canvas.sets[*set].0, &canvas.batched[sprites.clone()]);
            Some((Geometry::Batch { set, sprites }, Rect::centered(Vec2::ZERO, Vec2::splat(1e12))))
        }
        Primitive::Text { format, .. } if format.size <= 0.0 || format.size.is_nan() => None,
        Primitive::Text { string, format, origin } => {
            let (string, size) = (&canvas.strings[string.clone()], format.size);
            let layout = assets.layout(string, format).ok_or(Missing::Font(format.font))?;
            let corner = -layout.size * *origin * size;
            let bounds = Rect::from_corners(layout.ink.min() * size, layout.ink.max() * size)
                .moved_by(corner);
            Some((Geometry::Text { string, layout, size, corner }, bounds))
        }
    })
}

/// The smallest rectangle round some points.
pub(crate) fn bounding_rect(points: &[Vec2]) -> Rect {
    let fold =
        |pick: fn(Vec2, Vec2) -> Vec2| points.iter().copied().reduce(pick).unwrap_or_default();
    Rect::from_corners(fold(Vec2::min), fold(Vec2::max))
}

/// The part of a sprite's source that is inside its texture, and where that part is drawn.
#[inline]
pub(crate) fn crop(region: &TextureRegion, texture_size: Vec2) -> Option<(Rect, Rect)> {
    let whole = Rect::from_corners(Vec2::ZERO, texture_size);
    let asked = region.source.unwrap_or(whole);
    let size = region.size.unwrap_or(asked.size());
    if !asked.overlaps(whole) || size.min_element() <= 0.0 {
        return None;
    }
    let source = Rect::from_corners(asked.min().max(whole.min()), asked.max().min(whole.max()));
    let place = |texel: Vec2| {
        let share = (texel - asked.min()) / asked.size();
        (Vec2::select(region.flip.into(), 1.0 - share, share) - region.origin) * size
    };
    Some((source, Rect::from_corners(place(source.min()), place(source.max()))))
}
