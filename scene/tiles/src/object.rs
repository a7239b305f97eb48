use crate::error::Result;
use crate::shape::rounded;
use crate::{FromProperty, Properties, TilePicture};
use bluetick_collision::Body;
use bluetick_scene::Transform;
use glam::{Vec2, vec2};

/// What kind of thing a [`LevelObject`] is. Points are from its centre, before it is turned.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle of its size: also a tile object, or an LDtk entity.
    #[default]
    Rectangle,
    /// An ellipse of its size.
    Ellipse,
    /// A rectangle of its size with round ends.
    Capsule,
    /// A place.
    Point,
    /// A closed outline.
    Polygon(Vec<Vec2>),
    /// An open line.
    Polyline(Vec<Vec2>),
    /// A text, in a box of its size. The game draws it, in a font of its own.
    Text(String),
}

/// An object in Tiled, or an entity in LDtk. It is plain data, for the game to make its own from.
#[derive(Clone, Debug, Default)]
pub struct LevelObject {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) layer: String,
    pub(crate) center: Vec2,
    pub(crate) size: Vec2,
    pub(crate) rotation: f32,
    pub(crate) depth: f32,
    pub(crate) is_visible: bool,
    pub(crate) shape: ObjectShape,
    pub(crate) picture: Option<TilePicture>,
    pub(crate) properties: Properties,
}

impl LevelObject {
    /// Its number in Tiled, or its iid in LDtk.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name in Tiled. It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class in Tiled, which may be its template's or its tile's, or its entity's name in LDtk.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.layer
    }

    /// Its middle in the level, wherever the editor anchors it.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// Its width and height before it is turned.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// Its centre and rotation, for `scene.add`.
    pub fn transform(&self) -> Transform {
        Transform::at(self.center).with_rotation(self.rotation)
    }

    /// The depth of its layer among the map's.
    pub fn depth(&self) -> f32 {
        self.depth
    }

    /// Whether it and its layer are shown in the editor.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// What kind of thing it is.
    pub fn shape(&self) -> &ObjectShape {
        &self.shape
    }

    /// Its shape as a body, to put at its [`transform`](Self::transform). An ellipse that is not a
    /// circle becomes a polygon of 16 sides.
    pub fn body(&self) -> Body {
        let half = self.size / 2.0;
        match &self.shape {
            ObjectShape::Polygon(points) => Body::outline(points),
            ObjectShape::Polyline(points) => Body::chain(points),
            ObjectShape::Point => Body::circle(0.0),
            ObjectShape::Ellipse if half.x != half.y && half.min_element() > 0.0 => Body::polygon(
                &rounded(self.size, false).iter().map(|&it| it - half).collect::<Vec<_>>(),
            ),
            ObjectShape::Ellipse | ObjectShape::Capsule => match half - half.min_element() {
                end if end == vec2(0.0, 0.0) => Body::circle(half.x),
                end => Body::capsule(-end, end, half.min_element()),
            },
            _ if self.rotation == 0.0 => Body::rect(self.size),
            _ => Body::rotating_rect(self.size),
        }
    }

    /// Its tile, as the editor shows it, to put at its [`transform`](Self::transform).
    pub fn picture(&self) -> Option<TilePicture> {
        self.picture.clone()
    }

    /// All its properties, with those of its template, its tile and its class.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// One of its [properties](Properties::get).
    pub fn property<T: FromProperty>(&self, name: &str) -> Result<T> {
        self.properties.get(name)
    }
}
