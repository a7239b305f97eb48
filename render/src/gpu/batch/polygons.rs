//! Quads for polygons and polylines. A convex polygon is one. Any other path is cut into strips,
//! each with only the segments that reach it.

use std::f32::consts::TAU;

use glam::{Mat2, Vec2};

use super::{Batcher, Run};
use crate::Rect;
use crate::gpu::pipeline::Shader;
use crate::gpu::quad::Quad;
use crate::list::bounding_rect;

/// In pixels.
const STRIP: f32 = 32.0;

impl Batcher {
    pub(super) fn add_polygon(&mut self, run: &Run<'_>, corners: &[Vec2], outline: Option<f32>) {
        let scale = self.take_points(run, corners);
        let (outline, mut corners) =
            (outline.map(|width| width * scale), std::mem::take(&mut self.corners));
        if is_convex(&corners) {
            self.add_one(&run.instances[0], Shader::Polygons, None, |flags, styles| {
                Quad::write_polygon(&corners, outline, flags, styles)
            });
        } else {
            corners.push(corners[0]);
            self.add_path(
                run,
                &mut corners,
                Vec2::new(outline.filter(|it| it.is_finite()).unwrap_or(0.0), 0.0),
            );
        }
        self.corners = corners;
    }

    pub(super) fn add_polyline(&mut self, run: &Run<'_>, points: &[Vec2], width: f32) {
        let width = width * self.take_points(run, points);
        let mut points = std::mem::take(&mut self.corners);
        self.add_path(run, &mut points, Vec2::new(0.0, width));
        self.corners = points;
    }

    /// Keeps them in pixels, and gives the pixels to a unit.
    fn take_points(&mut self, run: &Run<'_>, points: &[Vec2]) -> f32 {
        let to_pixels = self.state.to_pixels.matrix2 * run.style.linear;
        self.corners.clear();
        self.corners.extend(points.iter().map(|&point| to_pixels * point));
        to_pixels.determinant().abs().sqrt()
    }

    fn add_path(&mut self, run: &Run<'_>, points: &mut [Vec2], widths: Vec2) {
        // Strips across the longer side have the fewest segments.
        let size = bounding_rect(points).size();
        let axes = if size.x > size.y { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        points.iter_mut().for_each(|point| *point = axes * *point);
        let (instance, fringe) = (&run.instances[0], widths.y * 0.5 + 1.0);
        let seen =
            self.state.area().moved_by(-self.state.to_pixels.transform_point2(instance.position));
        let seen = Rect::from_corners(axes * seen.min(), axes * seen.max()).grown(1.0);
        let Some(area) = bounding_rect(points).grown(fringe).intersection(seen) else { return };

        let mut segments = std::mem::take(&mut self.segments);
        for strip in 0..(area.size().y / STRIP).ceil() as u16 + 1 {
            let top = area.min().y.floor() + f32::from(strip) * STRIP;
            let (bottom, reach) = ((top + STRIP).min(area.max().y.ceil()), fringe + widths.x);
            let (mut left, mut right) = (f32::MAX, f32::MIN);
            segments.clear();
            for &[a, b] in points
                .array_windows()
                .filter(|[a, b]| a.y.max(b.y) > top - reach && a.y.min(b.y) < bottom + reach)
            {
                segments.push([a, b]);
                for end in [a, b] {
                    let y = end.y.max(top - reach).min(bottom + reach);
                    let x = if y == end.y {
                        end.x
                    } else {
                        a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
                    };
                    (left, right) = (left.min(x - fringe), right.max(x + fringe));
                }
            }
            let (min, max) = (
                Vec2::new(left.max(area.min().x).floor(), top),
                Vec2::new(right.min(area.max().x).ceil(), bottom),
            );
            if min.cmplt(max).all() {
                let strip = Rect::from_corners(min, max);
                self.add_one(instance, Shader::Polygons, None, |flags, styles| {
                    Quad::write_path(strip, axes, &segments, widths, flags, styles)
                });
            }
        }
        self.segments = segments;
    }
}

/// Whether it turns only one way, and once round.
fn is_convex(corners: &[Vec2]) -> bool {
    let edges = || {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(&from, &to)| to - from)
            .filter(|edge| edge.length_squared() > 1e-6)
    };
    let turns = edges().zip(edges().cycle().skip(1)).map(|(a, b)| a.angle_to(b).abs());
    turns.sum::<f32>() < TAU + 1e-2
}
