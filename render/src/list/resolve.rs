//! Puts a layer's runs in drawing order, and joins each to its assets.

use std::hint::black_box;
use std::mem::discriminant;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::record::{Cutout, Form, Mark, Slab, Style};
use super::{Canvas, DrawList, Layer};
use crate::assets::Picture;
use crate::text::Layout;
use crate::{Assets, Font, Rect, Texture};

/// Sorted runs lie all over memory. Touching this many in a tight loop lets the processor fetch
/// them side by side, where it would otherwise wait for each in turn.
const READ_AHEAD: usize = 64;

/// A run's place in the order: by depth, then as recorded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    depth: u32,
    canvas: u32,
    run: u32,
}

/// A run that is ready to be drawn.
pub(crate) struct Resolved<'run, 'list, 'assets> {
    pub style: &'list Style,
    pub marks: &'list [Mark],
    pub figure: &'run Figure<'list, 'assets>,
    /// What the figure covers, in its own units.
    pub bounds: Rect,
    /// A mark outside this area of the world cannot be seen.
    pub keep: Rect,
}

#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Figure<'list, 'assets> {
    Sprite { cutout: &'list Cutout, picture: &'assets Picture, source: Rect },
    Slab(&'list Slab),
    Polygon { corners: &'list [Vec2], outline: Option<f32> },
    Text { string: &'list str, layout: Arc<Layout>, size: f32, corner: Vec2 },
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
        order: &mut Vec<Rank>,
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
            let rank = |(run, depth)| Rank { depth: sortable(depth), canvas, run };
            order.extend((0..).zip(recorded.runs.iter().map(|run| run.style.depth)).map(rank));
        }
        let shuffled = !order.is_sorted_by_key(|rank| rank.depth);
        if shuffled {
            order.sort_unstable();
        }
        let locate = |rank: &Rank| {
            let (canvas, run) = (&canvases[rank.canvas as usize], rank.run as usize);
            (canvas, &canvas.runs[run].style, canvas.marks_of(run))
        };
        // Neighbours often differ only in their turn or depth, and then share a figure.
        let (mut form, mut found) = (None, Ok(None));
        for ranks in order.chunks(READ_AHEAD) {
            if shuffled {
                for (_, style, marks) in ranks.iter().map(locate) {
                    black_box((discriminant(&style.form), style.depth, marks[0].color));
                }
            }
            for (canvas, style, marks) in ranks.iter().map(locate) {
                if !form.replace(&style.form).is_some_and(|last| last.is_same(&style.form)) {
                    found = figure(&style.form, canvas, assets);
                }
                match found {
                    Ok(Some((ref figure, bounds))) => {
                        if let Some(keep) = keep(style, bounds, visible) {
                            visit(Ok(&Resolved { style, marks, figure, bounds, keep }));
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

/// Where a mark must be for its figure to reach into view. `None` if it draws nothing anywhere.
#[inline]
fn keep(style: &Style, bounds: Rect, visible: Rect) -> Option<Rect> {
    let reach = bounds.transformed(Affine2::from_mat2(style.linear));
    let keep = Rect::from_corners(visible.min() - reach.max(), visible.max() - reach.min());
    let has_area = bounds.size().min_element() > 0.0 && style.linear.determinant() != 0.0;
    (has_area && keep.is_finite() && !style.depth.is_nan()).then_some(keep)
}

#[inline]
fn figure<'list, 'assets>(
    form: &'list Form,
    canvas: &'list Canvas,
    assets: &'assets Assets,
) -> Result<Option<(Figure<'list, 'assets>, Rect)>, Missing> {
    let shows = |outline: Option<f32>| outline.is_none_or(|width| width > 0.0);
    Ok(match form {
        Form::Sprite(cutout) => {
            let picture = assets.picture(cutout.texture).ok_or(Missing::Texture(cutout.texture))?;
            crop(cutout, picture.image.size().as_vec2())
                .map(|(source, bounds)| (Figure::Sprite { cutout, picture, source }, bounds))
        }
        Form::Slab(slab) => {
            (slab.size.min_element() > 0.0 && !slab.radius.is_nan() && shows(slab.outline))
                .then(|| (Figure::Slab(slab), Rect::centered(Vec2::ZERO, slab.size)))
        }
        &Form::Polygon { ref corners, outline } => {
            let corners = &canvas.points[corners.clone()];
            let sound = corners.len() >= 3 && corners.iter().all(|corner| corner.is_finite());
            (sound && shows(outline)).then(|| (Figure::Polygon { corners, outline }, hull(corners)))
        }
        Form::Text { setting, .. } if setting.size <= 0.0 || setting.size.is_nan() => None,
        Form::Text { string, setting, origin } => {
            let (string, size) = (&canvas.strings[string.clone()], setting.size);
            let layout = assets.layout(string, setting).ok_or(Missing::Font(setting.font))?;
            let corner = -layout.size * *origin * size;
            let bounds = Rect::from_corners(layout.ink.min() * size, layout.ink.max() * size)
                .moved_by(corner);
            Some((Figure::Text { string, layout, size, corner }, bounds))
        }
    })
}

/// The smallest rectangle round some points.
pub(crate) fn hull(points: &[Vec2]) -> Rect {
    let fold =
        |pick: fn(Vec2, Vec2) -> Vec2| points.iter().copied().reduce(pick).unwrap_or_default();
    Rect::from_corners(fold(Vec2::min), fold(Vec2::max))
}

/// The part of a sprite's source that is inside its texture, and where that part is drawn.
#[inline]
fn crop(cutout: &Cutout, texture_size: Vec2) -> Option<(Rect, Rect)> {
    let whole = Rect::from_corners(Vec2::ZERO, texture_size);
    let asked = cutout.source.unwrap_or(whole);
    let size = cutout.size.unwrap_or(asked.size());
    if !asked.overlaps(whole) || size.min_element() <= 0.0 {
        return None;
    }
    let source = Rect::from_corners(asked.min().max(whole.min()), asked.max().min(whole.max()));
    let place = |texel: Vec2| {
        let share = (texel - asked.min()) / asked.size();
        (Vec2::select(cutout.flip.into(), 1.0 - share, share) - cutout.origin) * size
    };
    Some((source, Rect::from_corners(place(source.min()), place(source.max()))))
}
