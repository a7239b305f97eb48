//! A scene's views, whose cameras are interpolated as objects are.

use super::shake::Shake;
use super::table::flag;
use super::{Address, World};
use crate::erased::clone_reusing_memory;
use crate::{ObjectId, Services, Step};
use bluetick_render::{Camera, Follow, View, Viewport};
use glam::{BVec2, Vec2};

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
    pub shake: Shake,
    /// How far ahead of its target it looks.
    lead: Vec2,
    /// The object that it follows or that last moved it, and the axes along which it keeps pace.
    pub subject: Option<(ObjectId, BVec2)>,
}

/// Who has moved a camera in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Movers {
    teleported: bool,
    /// Something else that is not drawn travelling: it is new, or not interpolated.
    abrupt: bool,
    smooth: bool,
    last: Option<ObjectId>,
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
            shake: Shake::default(),
            lead: Vec2::ZERO,
            subject: None,
        }
    }

    pub fn drawn(&self, alpha: f32) -> View {
        let moving = alpha < 1.0 && self.previous != self.settled;
        let mut camera =
            if moving { self.previous.lerp(self.settled, alpha) } else { self.settled };
        let shake = self.shake.offset(alpha);
        if shake != Vec2::ZERO {
            camera.move_by(shake / camera.zoom());
        }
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
        let id = mover.map(|at| self.id(at));
        let view = self.views.get_mut(view);
        view.moved_by.last = id.or(view.moved_by.last);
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
            view.shake.tick(step.dt());
            if let Some(subject) = view.following.map(|(id, _)| id).or(movers.last) {
                self.note_subject(index, subject);
            } else if view.previous != view.settled {
                view.subject = None;
            }
        }
    }

    /// On the pixel grid, a camera that keeps pace with an object is snapped as that is.
    fn note_subject(&mut self, index: usize, id: ObjectId) {
        let moved = self.slots.find(id).map_or(Vec2::ZERO, |at| self.travel(at));
        let view = &mut self.views.list[index];
        let slip = (view.settled.position() - view.previous.position() - moved).abs();
        let before =
            view.subject.filter(|&(old, _)| old == id).map_or(BVec2::TRUE, |(_, axes)| axes);
        let keeps_pace = slip.cmplt(Vec2::splat(0.01).min(moved.abs() * 0.5));
        view.subject =
            Some((id, keeps_pace | before & moved.cmpeq(Vec2::ZERO) & slip.cmpeq(Vec2::ZERO)));
    }

    /// How far an object has gone in the tick that is ending.
    fn travel(&self, at: Address) -> Vec2 {
        let before = self.previous_position(at).filter(|_| !self.has_jumped(at));
        before.map_or(Vec2::ZERO, |before| self.position(at) - before)
    }

    /// Moves a view after its target, if it has one, and says whether that is a cut.
    fn follow_target(&mut self, index: usize, step: &Step) -> Option<bool> {
        let (target, follow) = self.views.list[index].following?;
        let at = self.slots.find(target)?;
        let (position, jumped, cuts) =
            (self.position(at), self.has_jumped(at), self.cuts_camera(at));
        let velocity = self.travel(at) / step.dt();
        let view = &mut self.views.list[index];
        let size = view.current.size(step.screen());
        let snaps = std::mem::take(&mut view.new_target) || jumped;
        view.lead = if snaps { Vec2::ZERO } else { follow.lead(view.lead, velocity, step.dt()) };
        let position = if view.lead == Vec2::ZERO { position } else { position + view.lead };
        if snaps {
            follow.snap(&mut view.current.camera, position, size);
        } else {
            follow.step(&mut view.current.camera, position, size, step.dt());
        }
        Some(snaps || cuts)
    }
}
