use glam::{Affine2, Vec2};

use super::geometry::{Geometry, Pixels, crop};
use super::resolve::Resolved;
use crate::{Assets, Blend, Color, DrawList, Rect, SetSprite, Texture};

/// What sort of thing an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemKind {
    /// A [`Sprite`](crate::Sprite).
    Sprite,
    /// A [`Rectangle`](crate::Rectangle).
    Rectangle,
    /// A [`Circle`](crate::Circle).
    Circle,
    /// A [`Line`](crate::Line).
    Line,
    /// A [`Polygon`](crate::Polygon).
    Polygon,
    /// A [`Text`](crate::Text).
    Text,
    /// A [`Polyline`](crate::Polyline).
    Polyline,
    /// A [`Mesh`](crate::Mesh).
    Mesh,
    /// A [`Pattern`](crate::Pattern).
    Pattern,
    /// All the [`Particles`](crate::Particles) of one kind that may be in view.
    Particles,
}

/// One thing that a [`DrawList`] shows, for a test to assert on.
///
/// ```
/// use bluetick_render::{Assets, Color, DrawList, Paint, Rect};
///
/// let (mut list, door) = (DrawList::new(), Rect::new(10.0, 20.0, 30.0, 60.0));
/// list.rect(door, Color::BROWN);
/// let item = list.items(&Assets::new())[0];
/// assert_eq!((item.bounds(), item.color()), (door, Color::BROWN));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item<'a> {
    kind: ItemKind,
    layer: usize,
    world_position: Vec2,
    position: Vec2,
    bounds: Rect,
    color: Color,
    depth: f32,
    blend: Blend,
    picture: Option<(Texture, Rect)>,
    text: Option<&'a str>,
}

impl<'a> Item<'a> {
    /// What sort of thing it is.
    pub fn kind(&self) -> ItemKind {
        self.kind
    }

    /// The layer that it is on, counted from 0 at the bottom.
    pub fn layer(&self) -> usize {
        self.layer
    }

    /// Where its origin is on the screen, in logical pixels. For a rectangle, a circle or a line,
    /// that is its middle.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where its origin is in the units of its layer.
    pub fn world_position(&self) -> Vec2 {
        self.world_position
    }

    /// A rectangle round it on the screen, in logical pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its colour, or a sprite's tint.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Its own depth plus the canvas's.
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// How it mixes with what is under it.
    pub fn blend(&self) -> Blend {
        self.blend
    }

    /// A sprite's texture.
    pub fn texture(&self) -> Option<Texture> {
        self.picture.map(|(texture, _)| texture)
    }

    /// The pixels of its texture that a sprite shows.
    pub fn source(&self) -> Option<Rect> {
        self.picture.map(|(_, source)| source)
    }

    /// A text's string, as far as it is revealed.
    pub fn text(&self) -> Option<&'a str> {
        self.text
    }
}

impl DrawList {
    /// What a renderer would draw, from the bottom up. Whatever is out of view, at NaN, or made
    /// from an asset that is not loaded is left out. What is drawn into a texture is
    /// placed on that.
    pub fn items(&self, assets: &Assets) -> Vec<Item<'_>> {
        let (mut items, mut order) = (Vec::new(), Vec::new());
        for (index, layer) in
            self.layers().iter().enumerate().filter(|(_, it)| !self.passes[it.pass].is_scratch)
        {
            let to_screen = layer.view.to_screen(layer.screen);
            self.resolve(layer, assets, &mut order, |run| {
                let Ok(run) = run else { return };
                let (kind, picture, text) = match *run.geometry {
                    Geometry::Sprite { pixels: Pixels::Drawn(target, _), .. }
                        if !target.is_named =>
                    {
                        return;
                    }
                    Geometry::Sprite { region, source, .. } => {
                        (ItemKind::Sprite, Some((region.texture, source)), None)
                    }
                    Geometry::RoundedBox(rounded_box) => (rounded_box.kind, None, None),
                    Geometry::Polygon { .. } => (ItemKind::Polygon, None, None),
                    Geometry::Text { string, decoration, .. } => (
                        ItemKind::Text,
                        None,
                        Some(decoration.map_or(string, |it| &string[..it.revealed])),
                    ),
                    Geometry::Polyline { .. } => (ItemKind::Polyline, None, None),
                    Geometry::Mesh { .. } => (ItemKind::Mesh, None, None),
                    Geometry::Pattern { region, source, .. } => {
                        (ItemKind::Pattern, Some((region.texture, source)), None)
                    }
                    Geometry::Particles { .. } => (ItemKind::Particles, None, None),
                    Geometry::Batch { set, sprites } => {
                        let visible = layer.view.visible_area(layer.screen);
                        let shown = sprites.iter().filter_map(|&(at, number)| {
                            let sprite = set.get(number)?;
                            batch_item(run, &sprite, at, to_screen, visible, assets)
                        });
                        return items.extend(shown.map(|item| Item { layer: index, ..item }));
                    }
                };
                for instance in run
                    .instances
                    .iter()
                    .filter(|instance| run.cull_rect.contains(instance.position))
                {
                    let place = to_screen
                        * Affine2::from_mat2_translation(run.style.linear, instance.position);
                    items.push(Item {
                        kind,
                        layer: index,
                        world_position: instance.position,
                        position: place.translation,
                        bounds: run.bounds.transformed(place),
                        color: instance.color,
                        depth: run.style.depth,
                        blend: run.style.blend(),
                        picture,
                        text,
                    });
                }
            });
        }
        items
    }
}

/// Its origin is its middle, as a sprite's is by default.
fn batch_item(
    run: &Resolved,
    sprite: &SetSprite,
    at: Vec2,
    to_screen: Affine2,
    visible: Rect,
    assets: &Assets,
) -> Option<Item<'static>> {
    let (source, area) = crop(&sprite.region(), assets.texture_size(sprite.texture)?)?;
    let batch = run.instances[0];
    let place = Affine2::from_mat2_translation(run.style.linear, batch.position)
        * Affine2::from_mat2_translation(sprite.sides, at + sprite.corner);
    let world_position = place.transform_point2(Vec2::splat(0.5));
    area.transformed(place).overlaps(visible).then(|| Item {
        kind: ItemKind::Sprite,
        layer: 0,
        world_position,
        position: to_screen.transform_point2(world_position),
        bounds: area.transformed(to_screen * place),
        color: sprite.color(batch.color),
        depth: run.style.depth,
        blend: run.style.blend(),
        picture: Some((sprite.texture, source)),
        text: None,
    })
}
