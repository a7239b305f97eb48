use crate::JointId;

/// Why a joint could not be made or changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// An end of the joint is not in the scene. The text names the two ends.
    #[error("{0}: one of them has been removed")]
    Removed(String),
    /// The joint cannot be as it was described. The text names the two ends and the fault.
    #[error("{0}")]
    Invalid(String),
    /// The joint has broken or been removed.
    #[error("the joint {0:?} has broken or been removed")]
    NoJoint(JointId),
}
