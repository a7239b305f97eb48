//! Chains, concave outlines and compounds, as convex pieces in a tree.

use crate::aabb::Aabb;
use crate::hull::Placed;
use crate::outline::Outline;
use crate::tree::{Entry, Near, Tree};
use crate::{Body, CollisionError};
use glam::{DVec2, Vec2};
use std::fmt;

pub(crate) struct Pieces {
    outlines: Vec<Outline>,
    /// Of each outline in a compound, and otherwise empty.
    radii: Vec<f32>,
    tree: Tree,
    entries: Vec<Entry>,
    nodes: Vec<Aabb>,
}

impl Pieces {
    pub fn chain(points: &[Vec2]) -> Result<Self, CollisionError> {
        let points = distinct(points, "chain")?;
        Self::new(points.windows(2).map(Outline::from_corners)).ok_or(CollisionError::EmptyChain)
    }

    pub fn filled(points: &[Vec2]) -> Result<Self, CollisionError> {
        let mut points = distinct(points, "outline")?;
        if points.first() == points.last() {
            points.pop();
        }
        let ring = || points.iter().zip(points.iter().cycle().skip(1));
        let sides = Self::new(ring().map(|(&from, &to)| Outline::from_corners(&[from, to])));
        if let Some(point) = sides.and_then(|sides| sides.crossing()) {
            return Err(CollisionError::CrossingOutline(point));
        }

        let exact = || points.iter().map(|point| point.as_dvec2().to_array());
        let mut corners = Vec::<u32>::new();
        earcut::Earcut::new().earcut(exact(), &[], &mut corners);
        let triangles = corners.as_chunks().0.iter().filter_map(|triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| points[corner as usize]);
            let turn = turn(a, b, c);
            (turn != 0.0)
                .then(|| Outline::from_corners(&if turn > 0.0 { [a, b, c] } else { [a, c, b] }))
        });
        let pieces = Self::new(triangles).ok_or(CollisionError::EmptyPolygon)?;
        // Sides that cross exactly at a point of the outline leave triangles of another area.
        match earcut::deviation(exact(), &[], &corners) > 1e-6 {
            true => Err(CollisionError::CrossingOutline(points[0])),
            false => Ok(pieces),
        }
    }

    pub fn compound(shapes: impl Iterator<Item = Body>) -> Result<Self, CollisionError> {
        let (mut outlines, mut radii) = (Vec::new(), Vec::new());
        for shape in shapes {
            shape.check()?;
            let whole = Placed::of(&shape, Vec2::ZERO, 0.0);
            let count = shape.piece_count().ok_or(CollisionError::GridInCompound)?;
            if outlines.len() + count > Body::MAX_CHAIN_POINTS {
                return Err(CollisionError::TooManyPieces);
            }
            for piece in (0..count as u64).map(|number| whole.piece(number)) {
                let mut corners = Vec::new();
                piece.corners(|corner| corners.push(corner.as_vec2()));
                outlines.push(Outline::from_corners(&corners));
                radii.push(piece.radius as f32);
            }
        }
        Self::rounded(outlines, radii).ok_or(CollisionError::EmptyCompound)
    }

    fn new(outlines: impl Iterator<Item = Outline>) -> Option<Self> {
        Self::rounded(outlines.collect(), Vec::new())
    }

    fn rounded(outlines: Vec<Outline>, radii: Vec<f32>) -> Option<Self> {
        let entry = |(slot, outline): (u32, &Outline)| {
            let radius = radii.get(slot as usize).copied().unwrap_or(0.0);
            Entry { bounds: outline.bounds().grown(radius), slot }
        };
        let (mut entries, mut nodes) =
            ((0..).zip(&outlines).map(entry).collect::<Vec<_>>(), Vec::new());
        let tree = (!entries.is_empty()).then(|| Tree::build(&mut entries, 0, &mut nodes, 1))?;
        Some(Self { outlines, radii, tree, entries, nodes })
    }

    /// Of pieces that are segments, where the first two cross.
    fn crossing(&self) -> Option<Vec2> {
        self.outlines.iter().find_map(|side| {
            let ([a, b], mut first) = (ends(side), None::<(u32, Vec2)>);
            self.near(side.bounds(), |number| {
                let [c, d] = ends(self.get(number));
                let (before, after) = (turn(c, d, a), turn(c, d, b));
                if before * after < 0.0
                    && turn(a, b, c) * turn(a, b, d) < 0.0
                    && first.is_none_or(|(old, _)| number < old)
                {
                    first = Some((number, a.lerp(b, (before / (before - after)) as f32)));
                }
            });
            first.map(|(_, point)| point)
        })
    }

    pub fn get(&self, number: u32) -> &Outline {
        &self.outlines[number as usize]
    }

    pub fn all(&self) -> &[Outline] {
        &self.outlines
    }

    pub fn radii(&self) -> &[f32] {
        &self.radii
    }

    /// The upright box round them all.
    pub fn bounds(&self) -> Outline {
        Outline::from_box(self.entries.iter().map(|it| it.bounds).fold(Aabb::EMPTY, Aabb::union))
    }

    pub fn near(&self, area: Aabb, visit: impl FnMut(u32)) {
        self.tree.search(&self.entries, &self.nodes, &mut Near(area, visit));
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Pieces").field("len", &self.outlines.len()).finish_non_exhaustive()
    }
}

/// The points, without any that repeats the one before it.
fn distinct(points: &[Vec2], shape: &'static str) -> Result<Vec<Vec2>, CollisionError> {
    if points.len() > Body::MAX_CHAIN_POINTS {
        return Err(CollisionError::TooLong(points.len()));
    }
    if !points.iter().all(|point| point.is_finite()) {
        return Err(CollisionError::NotFinite(shape));
    }
    let mut points = points.to_vec();
    points.dedup();
    Ok(points)
}

fn ends(segment: &Outline) -> [Vec2; 2] {
    [segment.points()[0], segment.points()[1]]
}

/// Positive if going from `a` by `b` to `c` turns from x towards y.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(DVec2::from);
    (b - a).perp_dot(c - a)
}
