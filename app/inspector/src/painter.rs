//! egui's triangles as the engine's meshes, since egui's own painter is on another wgpu.

use bluetick_render::{Assets, Canvas, Color, Filter, Image, Mesh, Paint, Rect, Texture, Vertex};
use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, TextureId, TexturesDelta};
use glam::{Vec2, vec2};

/// The panels use no other texture.
const GLYPHS: Texture = Texture::named("the debugger's glyphs");

pub(crate) struct Painter {
    /// Before and after the glyphs were added, so that just those can be added to a game's.
    assets: [Assets; 2],
    pixels: Vec<Color32>,
    width: usize,
    vertices: Vec<Vertex>,
}

impl Default for Painter {
    fn default() -> Self {
        let empty = Assets::new();
        Self { assets: [empty.clone(), empty], pixels: Vec::new(), width: 0, vertices: Vec::new() }
    }
}

fn color(color: Color32) -> Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    Color::rgba(red, green, blue, alpha)
}

impl Painter {
    pub fn add_glyphs_to(&self, assets: &mut Assets) {
        assets.apply_changes(&self.assets[0], &self.assets[1]);
    }

    pub fn update_glyphs(&mut self, mut changes: TexturesDelta) {
        let deltas = changes.set.remove(&TextureId::default());
        changes.clear();
        let Some(deltas) = deltas else { return };
        for delta in deltas {
            let ImageData::Color(patch) = &delta.image;
            let Some([left, top]) = delta.pos else {
                (self.pixels, self.width) = (patch.pixels().into(), patch.width());
                continue;
            };
            for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
                self.pixels[(top + row) * self.width + left..][..pixels.len()]
                    .copy_from_slice(pixels);
            }
        }
        let (width, height) = (self.width as u32, (self.pixels.len() / self.width) as u32);
        let image =
            Image::from_fn(width, height, |x, y| color(self.pixels[(y * width + x) as usize]));
        self.assets[1].texture_from_image(GLYPHS, image).expect("egui keeps to the limit on size");
    }

    pub fn paint(&mut self, primitives: &[ClippedPrimitive], canvas: &mut Canvas) {
        // egui takes white from the very corner, where a texture that repeats would blend its edges.
        let white = 0.5 / self.assets[1].texture_size(GLYPHS).unwrap_or(Vec2::ONE);
        for ClippedPrimitive { clip_rect: clip, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            self.vertices.clear();
            self.vertices.extend(mesh.vertices.iter().map(|it| {
                let uv = vec2(it.uv.x, it.uv.y).max(white);
                Vertex::new(vec2(it.pos.x, it.pos.y), uv, color(it.color))
            }));
            let clip = clip.intersect(egui::Rect::from_min_max(egui::Pos2::ZERO, [1e5; 2].into()));
            let clip = Rect::new(clip.min.x, clip.min.y, clip.width(), clip.height());
            let mesh = Mesh::new(&self.vertices, &mesh.indices);
            canvas.clipped(clip, |canvas| canvas.draw(mesh.texture(GLYPHS).filter(Filter::Linear)));
        }
    }
}
