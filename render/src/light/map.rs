//! Draws the lights into a texture. Each is a fan of wedges, and a wedge's pixels work out how much
//! of the lamp they can see past the few edges in it. So all the lights and shadows are one draw.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::{Light, Lighting, Occluders};
use crate::list::{Pass, keep};
use crate::material::{Uniform, Value, built_in};
use crate::{Blend, Camera, Canvas, Color, DrawList, Filter, Mesh, Paint, Rect, Sprite, Vertex};

const WEDGES: u8 = 16;
/// The most edges that one wedge heeds: the nearest.
const MAX_EDGES: usize = 512;

impl DrawList {
    /// Lights the latest layer with the [`Light`]s that are on it, and with them all that is under it.
    pub fn light(&mut self, lighting: Lighting) {
        self.canvas();
        self.light_layer(self.layer_count() - 1, lighting, &mut |_, _| {});
    }

    /// `add_occluders` is asked for whatever else casts a shadow in an area.
    #[doc(hidden)]
    pub fn light_layer(
        &mut self,
        layer: usize,
        lighting: Lighting,
        add_occluders: &mut dyn FnMut(Rect, &mut Occluders),
    ) {
        let lit = self.layers()[layer].clone();
        // Light changes slowly from place to place, so it needs no more than a pixel in four.
        let pixels = if lit.is_on_grid { 1.0 } else { (lit.screen.scale() * 0.5).max(0.5) };
        let (density, visible) =
            (lit.view.camera.zoom().abs() * pixels, lit.view.visible_area(lit.screen));
        let (first, end) =
            ((visible.min() * density).floor() - 2.0, (visible.max() * density).ceil() + 2.0);
        let area = Rect::from_corners(first / density, end / density);
        if !area.is_finite() {
            return;
        }

        let mut work = std::mem::take(&mut self.occluders);
        work.lights.clear();
        work.edges.clear();
        for canvas in self.canvases_of(&lit) {
            work.lights.extend(&canvas.extras.lights);
            work.edges.extend(&canvas.extras.occluders);
        }
        let drawn_edges = work.edges.len();
        let pass = Pass {
            clear: Color::BLACK.lerp(lighting.ambient.with_alpha(1.0), 0.5),
            ..Pass::transparent((end - first).as_uvec2())
        };
        let map = self.nested(None, pass.scratch(), |list| {
            let canvas = list.world(Camera::at(area.center()).with_zoom(density));
            for index in 0..work.lights.len() {
                let light = work.lights[index];
                work.facing.clear();
                if light.has_shadows {
                    // Nothing beyond both the lamp and the view can come between them.
                    let lamp = Rect::centered(light.position, Vec2::splat(2.0 * light.softness));
                    let reach = Rect::centered(light.position, Vec2::splat(2.0 * light.radius));
                    work.edges.truncate(drawn_edges);
                    add_occluders(reach.intersection(area.union(lamp)).unwrap_or(lamp), &mut work);
                    work.merge();
                    find_facing(&light, &mut work);
                }
                draw_wedges(canvas, &light, &work.facing, lighting.penetration);
            }
        });
        self.occluders = work;

        let map = Sprite::new(map).at(area.center()).size(area.size()).filter(Filter::Linear);
        let canvas = self.last_canvas_of(&lit);
        canvas.set_transform(Affine2::IDENTITY);
        canvas.set_depth(lighting.below);
        canvas.draw(map.blend(Blend::Multiply).material(built_in!("multiply.wgsl", Premultiplied)));
    }
}

fn find_facing(light: &Light, work: &mut Occluders) {
    let facing = work.edges.iter().filter_map(|edge| {
        let [a, b] = edge.map(|end| end - light.position);
        let way = (b - a).normalize();
        let distance = (a + way * (-a.dot(way)).clamp(0.0, (b - a).length())).length();
        (way.perp_dot(a) > -light.softness && distance < light.radius).then_some((distance, [a, b]))
    });
    work.facing.extend(facing);
    work.facing.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
}

fn draw_wedges(canvas: &mut Canvas, light: &Light, edges: &[(f32, [Vec2; 2])], penetration: f32) {
    let Light { position, radius, direction, spread, color, intensity, softness, .. } = *light;
    let (spread, strength) =
        (spread.clamp(0.0, TAU), 0.5 * intensity * f32::from(color.a()) / 255.0);
    let color = Vec3::from([color.r(), color.g(), color.b()].map(f32::from)) / 255.0 * strength;
    let material = built_in!("light.wgsl", Premultiplied, color: Floats(3), sizes: Floats(3), beam: Floats(4), edges: Cells)
        .with("color", color)
        .with("sizes", Vec3::new(radius, softness, penetration.max(1e-3)))
        .with("beam", Vec4::from((direction, spread * 0.5, f32::from(spread < TAU))));

    let count = (f32::from(WEDGES) * spread / TAU).ceil();
    let reach = radius / libm::cosf(PI / f32::from(WEDGES));
    let side = |index: u8| {
        let index = if spread == TAU { index % WEDGES } else { index };
        direction.rotate(Vec2::from_angle(spread * (f32::from(index) / count - 0.5)))
    };
    for [first, last] in (0..count as u8).map(|index| [side(index), side(index + 1)]) {
        let inwards = [first.perp(), -last.perp(), (first + last).normalize()];
        let is_near =
            |[a, b]: &[Vec2; 2]| inwards.iter().all(|it| it.dot(*a).max(it.dot(*b)) > -softness);
        let near = edges.iter().map(|(_, edge)| edge).filter(|edge| is_near(edge)).take(MAX_EDGES);
        let cells = keep(&mut canvas.extras.cells, near.map(|[a, b]| [a.x, a.y, b.x, b.y]));
        let material =
            material.with("edges", Uniform(Value::Cells(cells.start as u32, cells.end as u32)));
        let corners =
            [Vec2::ZERO, first * reach, last * reach].map(|it| Vertex::new(it, it, Color::WHITE));
        canvas.draw(Mesh::new(&corners, &[0, 1, 2]).at(position).material(material));
    }
}
