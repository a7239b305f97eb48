use crate::Body;

/// Why a body was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CollisionError {
    /// A circle's or capsule's radius is below zero.
    #[error("a body has a negative radius, {0}")]
    NegativeRadius(f32),
    /// A box's width or height is below zero.
    #[error("a body has a negative size, {0}")]
    NegativeSize(glam::Vec2),
    /// The named part of the body is NaN or infinite.
    #[error("a body's {0} is NaN or infinite")]
    NotFinite(&'static str),
    /// A polygon encloses nothing.
    #[error("a polygon is empty: it needs three points that are not on one line")]
    EmptyPolygon,
    /// A polygon bends inwards or crosses itself.
    #[error(
        "a polygon is concave or crosses itself at {0}: split it into convex pieces, or use Body::outline"
    )]
    ConcavePolygon(glam::Vec2),
    /// A polygon has more than [`Body::MAX_POINTS`] points.
    #[error("a polygon has too many points, {0}, where the most is {max}", max = Body::MAX_POINTS)]
    TooManyPoints(usize),
    /// A one-way body was given a zero direction.
    #[error("a one-way body's direction is zero")]
    NoDirection,
    /// The id is of a body that has been removed.
    #[error("the body has been removed")]
    Removed,
    /// A chain has no length.
    #[error("a chain is empty: it needs two different points")]
    EmptyChain,
    /// Two sides of an outline cross.
    #[error("an outline crosses itself near {0}")]
    CrossingOutline(glam::Vec2),
    /// A chain or an outline has more than [`Body::MAX_CHAIN_POINTS`] points.
    #[error(
        "a chain or outline has too many points, {0}, where the most is {max}: split it",
        max = Body::MAX_CHAIN_POINTS
    )]
    TooLong(usize),
    /// A compound was given no shapes.
    #[error("a compound is empty: it needs a shape")]
    EmptyCompound,
    /// A compound has more than [`Body::MAX_CHAIN_POINTS`] convex pieces.
    #[error("a compound has over {} convex pieces, which is the most", Body::MAX_CHAIN_POINTS)]
    TooManyPieces,
    /// A compound was given the body of a tile map.
    #[error("a tile map's body cannot be part of a compound")]
    GridInCompound,
}
