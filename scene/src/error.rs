use bluetick_audio::AudioError;
use bluetick_collision::CollisionError;
use bluetick_render::RenderError;

/// Something that a scene or a step cannot do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// An object's body is not a valid shape. The object stays, with the body it had or none.
    #[error("the body of a {object} is not valid: {cause}")]
    #[non_exhaustive]
    Body {
        /// The object's type.
        object: &'static str,
        /// What is wrong with the shape.
        cause: CollisionError,
    },
    /// The area of a query is not a valid shape.
    #[error("the area to search is not valid: {0}")]
    Area(CollisionError),
    /// The parent is the child itself, or descends from it.
    #[error("an object cannot be a child of itself or of one of its own descendants")]
    Cycle,
    /// A handle names an object that has been removed.
    #[error("the object is no longer in the scene")]
    Removed,
    /// Handling events kept raising more of them.
    #[error("a chain of {0} events never ends: handling them keeps raising more")]
    EndlessEvents(&'static str),
    /// Adding and removing objects kept adding more of them.
    #[error("adding {0} objects never ends: on_add or on_remove keeps adding more")]
    EndlessAdds(&'static str),
    /// A scene became a client's copy when it already held an object of its own.
    #[error(
        "a {0} was added to the shared scene before the game joined, so its handle could be one \
         of the server's: join first, then fill the scene in the init of a new state"
    )]
    FilledBeforeJoining(&'static str),
    /// A scene that has been a client's copy was to be hosted.
    #[error("a scene that has been a client's copy cannot be hosted: make a new one")]
    WasClient,
    /// A file is not in the asset folder.
    #[error(transparent)]
    Asset(#[from] RenderError),
    /// A sound file cannot be read.
    #[error(transparent)]
    Sound(#[from] AudioError),
}
