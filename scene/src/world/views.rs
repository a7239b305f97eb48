//! A scene's views, whose cameras are interpolated as objects are.

use super::World;
use super::table::flag;
use crate::erased::clone_reusing_memory;
use crate::{ObjectId, Services, Step};
use bluetick_render::{Camera, Follow, View, Viewport};

pub(crate) struct Views {
    pub list: Vec<SceneView>,
}
clone_reusing_memory!(Views { list });

impl Default for Views {
    fn default() -> Self {
        Self { list: vec![SceneView::new(Viewport::FULL)] }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SceneView {
    pub current: View,
    settled: Camera,
    previous: Camera,
    following: Option<(ObjectId, Follow)>,
    /// Whether this tick's move is drawn as a cut.
    pub cut: bool,
    /// Whether the next thing followed is cut to.
    new_target: bool,
    /// Whether it has lived through a whole tick, in which the game could place it.
    veteran: bool,
}

impl SceneView {
    fn new(viewport: Viewport) -> Self {
        let camera = Camera::default();
        Self {
            current: View::new(viewport, camera),
            settled: camera,
            previous: camera,
            following: None,
            cut: false,
            new_target: false,
            veteran: false,
        }
    }

    pub fn drawn(&self, alpha: f32) -> View {
        let moving = alpha < 1.0 && self.previous != self.settled;
        let camera = if moving { self.previous.lerp(self.settled, alpha) } else { self.settled };
        View::new(self.current.viewport, camera)
    }

    pub fn follow(&mut self, following: Option<(ObjectId, Follow)>) {
        let target = |following: Option<(ObjectId, Follow)>| following.map(|(id, _)| id);
        self.new_target |= target(following) != target(self.following);
        self.following = following;
    }
}

impl Views {
    #[track_caller]
    pub fn get(&self, index: usize) -> &SceneView {
        self.check(index);
        &self.list[index]
    }

    #[track_caller]
    pub fn get_mut(&mut self, index: usize) -> &mut SceneView {
        self.check(index);
        &mut self.list[index]
    }

    #[track_caller]
    fn check(&self, index: usize) {
        let count = self.list.len();
        assert!(index < count, "there is no view {index} among {count}: see Scene::split_screen");
    }

    /// Views that were there before keep their cameras.
    pub fn set_viewports(&mut self, viewports: impl Iterator<Item = Viewport>) {
        let mut count = 0;
        for viewport in viewports {
            match self.list.get_mut(count) {
                Some(view) => view.current.viewport = viewport,
                None => self.list.push(SceneView::new(viewport)),
            }
            count += 1;
        }
        self.list.truncate(count);
    }
}

impl World {
    /// Moves the cameras that follow something, and ends the tick for all of them.
    pub(super) fn settle_views(&mut self, step: &Step) {
        for index in 0..self.views.list.len() {
            if let Some((target, follow)) = self.views.list[index].following {
                self.follow_target(index, target, follow, step);
            }
            let view = &mut self.views.list[index];
            let cut = std::mem::take(&mut view.cut) || !view.veteran;
            view.previous = if cut { view.current.camera } else { view.settled };
            view.settled = view.current.camera;
            view.veteran |= self.in_tick;
        }
    }

    fn follow_target(&mut self, index: usize, target: ObjectId, follow: Follow, step: &Step) {
        let Some(at) = self.slots.find(target) else { return };
        let (position, jumped) = (self.position(at), self.cuts_camera(at));
        // Such an object jumps whenever it moves, and is still to be followed by the rules.
        let always_jumps = self.lineage(at).any(|member| self.has(member, flag::NOT_INTERPOLATED));
        let view = &mut self.views.list[index];
        let size = view.current.size(step.screen());
        let snap = std::mem::take(&mut view.new_target) || (jumped && !always_jumps);
        if snap {
            follow.snap(&mut view.current.camera, position, size);
        } else {
            follow.step(&mut view.current.camera, position, size, step.dt());
        }
        view.cut |= snap || jumped;
    }
}
