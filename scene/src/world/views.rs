//! A scene's views, whose cameras are interpolated as objects are.

use super::table::flag;
use super::{Address, World};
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct SceneView {
    pub current: View,
    settled: Camera,
    previous: Camera,
    following: Option<(ObjectId, Follow)>,
    /// Whether this tick's move is drawn as a cut.
    pub cut: bool,
    moved_by: Movers,
    /// Whether the next thing followed is cut to.
    new_target: bool,
    /// Whether it has lived through a whole tick, in which the game could place it.
    has_ticked: bool,
}

/// Who has moved a camera in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Movers {
    teleported: bool,
    /// Something else that is not drawn travelling: it is new, or not interpolated.
    abrupt: bool,
    smooth: bool,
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
            moved_by: Movers::default(),
            new_target: false,
            has_ticked: false,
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
    #[track_caller]
    pub(crate) fn camera_mut(&mut self, view: usize, mover: Option<Address>) -> &mut Camera {
        let teleported = mover.is_some_and(|at| self.inherits(at, flag::TELEPORTED));
        let abrupt = mover.is_some_and(|at| self.cuts_camera(at));
        let view = self.views.get_mut(view);
        view.moved_by.teleported |= teleported;
        view.moved_by.abrupt |= abrupt;
        view.moved_by.smooth |= !abrupt;
        &mut view.current.camera
    }

    /// Whether a camera on this object must cut. If so, the object is not drawn travelling in this
    /// tick either, so that the two stay together.
    fn cuts_camera(&mut self, at: Address) -> bool {
        let cuts = self.has_jumped(at) || self.inherits(at, flag::NOT_INTERPOLATED);
        if cuts {
            self.jump(at);
        }
        cuts
    }

    /// Moves the cameras that follow something, and ends the tick for all of them.
    pub(super) fn settle_views(&mut self, step: &Step) {
        for index in 0..self.views.list.len() {
            // A passing explosion that shakes the camera must not cut it loose from its subject.
            let movers = std::mem::take(&mut self.views.list[index].moved_by);
            let by_movers = movers.teleported || (movers.abrupt && !movers.smooth);
            let cuts = self.follow_target(index, step).unwrap_or(by_movers);
            let view = &mut self.views.list[index];
            let cut = std::mem::take(&mut view.cut) || cuts || !view.has_ticked;
            view.previous = if cut { view.current.camera } else { view.settled };
            view.settled = view.current.camera;
            view.has_ticked |= self.in_tick;
        }
    }

    /// Moves a view after its target, if it has one, and says whether that is a cut.
    fn follow_target(&mut self, index: usize, step: &Step) -> Option<bool> {
        let (target, follow) = self.views.list[index].following?;
        let at = self.slots.find(target)?;
        let (position, jumped, cuts) =
            (self.position(at), self.has_jumped(at), self.cuts_camera(at));
        let view = &mut self.views.list[index];
        let size = view.current.size(step.screen());
        let snaps = std::mem::take(&mut view.new_target) || jumped;
        if snaps {
            follow.snap(&mut view.current.camera, position, size);
        } else {
            follow.step(&mut view.current.camera, position, size, step.dt());
        }
        Some(snaps || cuts)
    }
}
