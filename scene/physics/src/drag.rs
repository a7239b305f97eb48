use crate::{Joint, JointId, Rigid, Simulate};
use bluetick_collision::QueryFilter;
use bluetick_scene::{ObjectId, Objects};
use glam::Vec2;

/// Lets a pointer pick up dynamic objects, and throw them. Keep one for each pointer.
///
/// ```
/// # use bluetick_physics::Drag;
/// # use bluetick_scene::prelude::*;
/// # let (mut scene, mut drag, pointer, is_down) = (Scene::new(), Drag::new(), Vec2::ZERO, true);
/// let held = drag.update(&mut scene, pointer, is_down);
/// # assert_eq!(held, None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Drag {
    joint: Option<JointId>,
    was_down: bool,
}

impl Drag {
    /// One that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Call this in each tick, with the pointer's place in the world. A press takes hold of the
    /// newest dynamic object there. It gives the object that is held.
    pub fn update(
        &mut self,
        scene: &mut impl Objects,
        pointer: Vec2,
        is_down: bool,
    ) -> Option<ObjectId> {
        if is_down && !self.was_down {
            let found = scene.find_at_point(pointer, QueryFilter::new());
            let dynamic = found.filter(|&id| scene.node(id).is_some_and(|it| it.mass() > 0.0));
            let newest = dynamic.last();
            self.joint = newest.and_then(|id| scene.add_world_joint(id, Joint::drag(pointer)).ok());
        }
        self.was_down = is_down;
        if !is_down || scene.move_anchor(self.joint?, pointer).is_err() {
            scene.remove_joint(self.joint.take()?);
        }
        Some(scene.joint(self.joint?)?.second)
    }
}
