//! The edges that cast shadows.

use glam::Vec2;

use crate::{Canvas, Drawable};

/// Casts a shadow, and shows nothing itself. In a scene, bodies need none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "pass it to `draw`"]
pub struct Occluder<'a>(&'a [Vec2]);

impl<'a> Occluder<'a> {
    /// A polygon with its corners in order either way round, or with two of them a line.
    pub const fn new(corners: &'a [Vec2]) -> Self {
        Self(corners)
    }
}

impl Drawable for Occluder<'_> {
    fn draw_on(self, canvas: &mut Canvas) {
        let place = canvas.transform();
        let mirrors = place.matrix2.determinant() < 0.0;
        let placed = edges(self.0).map(|edge| edge.map(|it| place.transform_point2(it)));
        canvas.extras.occluders.extend(placed.map(|[a, b]| if mirrors { [b, a] } else { [a, b] }));
    }
}

/// Clockwise on the screen, so that the inside of each is on the side of its `perp`.
fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    let all = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]);
    let area: f32 = all.clone().map(|[a, b]| (a - corners[0]).perp_dot(b - a)).sum();
    all.filter(move |[a, b]| a != b && area.is_finite())
        .map(move |[a, b]| if area < 0.0 { [b, a] } else { [a, b] })
}

/// The edges near a light, and the working memory of lighting.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Occluders {
    pub(super) edges: Vec<[Vec2; 2]>,
    /// For each axis, where an edge along it begins or ends: across, along, and the change in the
    /// number of edges there.
    ends: [Vec<(f32, f32, i32)>; 2],
    /// The edges that face a light, from its position, each with its distance.
    pub(super) facing: Vec<(f32, [Vec2; 2])>,
    pub(super) lights: Vec<super::Light>,
}

impl Occluders {
    /// As for an [`Occluder`].
    pub fn add(&mut self, corners: &[Vec2]) {
        for [a, b] in edges(corners) {
            // The two sides of a line would cancel.
            match (0..2).find(|&along| a[1 - along] == b[1 - along] && corners.len() > 2) {
                Some(along) => self.ends[along].extend([
                    (a[1 - along] + 0.0, a[along], 1),
                    (a[1 - along] + 0.0, b[along], -1),
                ]),
                None => self.edges.push([a, b]),
            }
        }
    }

    /// Joins the level and upright edges end to end, and drops those between two tiles.
    pub(super) fn merge(&mut self) {
        for (along, ends) in self.ends.iter_mut().enumerate() {
            ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            let (mut start, mut count) = (Vec2::ZERO, 0_i32);
            for together in ends.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
                let (mut here, before) = (Vec2::splat(together[0].0), count.signum());
                here[along] = together[0].1;
                count += together.iter().map(|end| end.2).sum::<i32>();
                if count.signum() != before {
                    self.edges.extend((before != 0).then_some(if before > 0 {
                        [start, here]
                    } else {
                        [here, start]
                    }));
                    start = here;
                }
            }
            ends.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn a_block_of_tiles_has_four_edges() {
        let mut occluders = Occluders::default();
        for corner in (0..12).map(|index| vec2((index % 4) as f32, (index / 4) as f32)) {
            occluders.add(&[Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|it| it + corner));
        }
        occluders.merge();
        let [a, b, c, d] = [Vec2::ZERO, vec2(4.0, 0.0), vec2(4.0, 3.0), vec2(0.0, 3.0)];
        assert_eq!(occluders.edges, [[a, b], [c, d], [d, a], [b, c]]);
    }
}
