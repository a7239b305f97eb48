//! Joins a primitive to its assets, and finds what it covers.

use std::sync::Arc;

use glam::{BVec2, UVec2, Vec2};

use super::extras::Decoration;
use super::record::{Primitive, RoundedBox, TextureRegion};
use super::{Canvas, DrawList, Target};
use crate::assets::Picture;
use crate::text::Layout;
use crate::{Assets, Emission, Filter, Font, Particles, Rect, SpriteSet, Texture, Vertex};

#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
pub(crate) enum Geometry<'list, 'assets> {
    Sprite {
        region: &'list TextureRegion,
        pixels: Pixels<'assets>,
        source: Rect,
    },
    RoundedBox(&'list RoundedBox),
    Polygon {
        corners: &'list [Vec2],
        outline: Option<f32>,
    },
    Text {
        string: &'list str,
        layout: Arc<Layout>,
        size: f32,
        corner: Vec2,
        decoration: Option<&'list Decoration>,
    },
    Batch {
        set: &'list dyn SpriteSet,
        sprites: &'list [(Vec2, u32)],
    },
    Polyline {
        points: &'list [Vec2],
        width: f32,
    },
    Mesh {
        vertices: &'list [Vertex],
        pixels: Option<(Texture, Pixels<'assets>)>,
        filter: Option<Filter>,
    },
    /// `tile` is where one copy of the source is.
    Pattern {
        region: &'list TextureRegion,
        pixels: Pixels<'assets>,
        source: Rect,
        tile: Rect,
        repeats: BVec2,
    },
    Particles {
        particles: &'list Particles,
        emissions: &'list [Emission],
        pixels: Option<Pixels<'assets>>,
    },
}

/// Where a texture's pixels are.
#[derive(Clone, Copy)]
pub(crate) enum Pixels<'assets> {
    Loaded(&'assets Picture),
    Drawn(Target, UVec2),
}

impl Pixels<'_> {
    #[inline]
    pub fn size(&self) -> UVec2 {
        match *self {
            Self::Loaded(picture) => picture.image.size(),
            Self::Drawn(_, size) => size,
        }
    }

    #[cfg(feature = "gpu")]
    pub fn whole(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size().as_vec2())
    }
}

/// An asset that was drawn but is not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Missing {
    Texture(Texture),
    Font(Font),
    #[cfg(feature = "gpu")]
    Material(u64),
    /// Of the program with this serial.
    #[cfg(feature = "gpu")]
    Parameter(u64, &'static str),
}

impl std::fmt::Display for Missing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Texture(texture) => write!(f, "{texture:x?}"),
            Self::Font(font) => write!(f, "{font:x?}"),
            #[cfg(feature = "gpu")]
            Self::Material(hash) | Self::Parameter(hash, _) => write!(f, "Material({hash:x})"),
        }
    }
}

/// The textures and fonts that one pass can draw with.
#[derive(Clone, Copy)]
pub(crate) struct Library<'list, 'assets> {
    pub list: &'list DrawList,
    pub assets: &'assets Assets,
    pub pass: usize,
}

/// For what its maker has culled.
const EVERYWHERE: Rect = Rect::centered(Vec2::ZERO, Vec2::splat(1e12));

impl<'list, 'assets> Library<'list, 'assets> {
    #[inline]
    pub fn pixels(&self, texture: Texture) -> Result<Pixels<'assets>, Missing> {
        let size = |target: &Target| self.list.passes[target.pass].screen.physical_size();
        let drawn = self.list.target(texture, self.pass).map(|it| Pixels::Drawn(*it, size(it)));
        drawn
            .or_else(|| self.assets.picture(texture).map(Pixels::Loaded))
            .ok_or(Missing::Texture(texture))
    }

    /// With what it covers, in its own units.
    #[inline]
    pub(super) fn geometry(
        &self,
        primitive: &'list Primitive,
        canvas: &'list Canvas,
    ) -> Result<Option<(Geometry<'list, 'assets>, Rect)>, Missing> {
        let shows = |outline: Option<f32>| outline.is_none_or(|width| width > 0.0);
        let (extras, are_finite) =
            (&canvas.extras, |points: &[Vec2]| points.iter().all(|it| it.is_finite()));
        Ok(match primitive {
            Primitive::Sprite(region) => {
                let pixels = self.pixels(region.texture)?;
                crop(region, pixels.size().as_vec2())
                    .map(|(source, bounds)| (Geometry::Sprite { region, pixels, source }, bounds))
            }
            Primitive::RoundedBox(shape) => {
                (shape.size.min_element() > 0.0 && !shape.radius.is_nan() && shows(shape.outline))
                    .then(|| (Geometry::RoundedBox(shape), Rect::centered(Vec2::ZERO, shape.size)))
            }
            &Primitive::Polygon { ref corners, outline } => {
                let corners = &canvas.points[corners.clone()];
                (corners.len() >= 3 && are_finite(corners) && shows(outline))
                    .then(|| (Geometry::Polygon { corners, outline }, bounding_rect(corners)))
            }
            &Primitive::Polyline { ref points, width } => {
                let points = &canvas.points[points.clone()];
                (points.len() >= 2 && are_finite(points) && width > 0.0).then(|| {
                    (Geometry::Polyline { points, width }, bounding_rect(points).grown(width * 0.5))
                })
            }
            Primitive::Batch { set, sprites } => {
                let (set, sprites) = (&*canvas.sets[*set].0, &canvas.batched[sprites.clone()]);
                Some((Geometry::Batch { set, sprites }, EVERYWHERE))
            }
            Primitive::Text { format, .. } if format.size <= 0.0 || format.size.is_nan() => None,
            Primitive::Text { string, format, origin, decoration } => {
                let (string, size) = (&canvas.strings[string.clone()], format.size);
                let layout =
                    self.assets.layout(string, format).ok_or(Missing::Font(format.font))?;
                let (corner, decoration) =
                    (-layout.size * *origin * size, extras.decorations.get(*decoration as usize));
                let ink = Rect::from_corners(layout.ink.min() * size, layout.ink.max() * size)
                    .moved_by(corner);
                let ink =
                    ink.grown(decoration.and_then(|it| it.outline).map_or(0.0, |(width, _)| width));
                let shadow = ink
                    .moved_by(decoration.and_then(|it| it.shadow).map_or(Vec2::ZERO, |(by, _)| by));
                Some((
                    Geometry::Text { string, layout, size, corner, decoration },
                    ink.union(shadow),
                ))
            }
            &Primitive::Mesh { ref vertices, texture, filter } => {
                let (vertices, pixels) = (
                    &extras.vertices[vertices.clone()],
                    texture.map(|it| Ok((it, self.pixels(it)?))).transpose()?,
                );
                let bounds = vertices.iter().map(|it| Rect::from_corners(it.position, it.position));
                bounds
                    .reduce(Rect::union)
                    .map(|bounds| (Geometry::Mesh { vertices, pixels, filter }, bounds))
            }
            &Primitive::Pattern(index) => {
                let &(ref region, area, repeats) = &extras.patterns[index];
                let pixels = self.pixels(region.texture)?;
                crop(region, pixels.size().as_vec2()).and_then(|(source, tile)| {
                    let reach =
                        |side: fn(Rect) -> Vec2| Vec2::select(repeats, side(area), side(tile));
                    let bounds =
                        area.intersection(Rect::from_corners(reach(Rect::min), reach(Rect::max)))?;
                    Some((Geometry::Pattern { region, pixels, source, tile, repeats }, bounds))
                })
            }
            Primitive::Particles { particles, emissions } => {
                let (particles, emissions) =
                    (&extras.particles[*particles], &extras.emissions[emissions.clone()]);
                let pixels = particles.region().map(|it| self.pixels(it.texture)).transpose()?;
                let bounds = emissions.iter().map(|it| particles.bounds(it)).reduce(Rect::union);
                bounds.map(|bounds| (Geometry::Particles { particles, emissions, pixels }, bounds))
            }
        })
    }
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
