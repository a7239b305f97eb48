use crate::world::map::AREA;
use bluetick::prelude::*;

/// Keeps a view on its object, looking a little ahead of it.
#[derive(Clone)]
pub struct Chase {
    pub view: usize,
    /// How far the picture is being thrown about, in the world's units. It dies down.
    pub shake: f32,
    /// Where the camera would be with no shake.
    steady: Camera,
}

impl Chase {
    pub fn new(view: usize, zoom: f32) -> Self {
        Self { view, shake: 0.0, steady: Camera::default().with_zoom(zoom) }
    }
}

impl Behaviour for Chase {
    fn on_post_tick(&mut self, me: &mut Me<Self>) {
        let follow = Follow::new().smoothing(0.09).limits(AREA.grown(130.0));
        let (target, size) =
            (me.position() + me.forward() * 45.0, me.view(self.view).size(me.screen()));
        if me.has_jumped() {
            follow.snap(&mut self.steady, target, size);
        } else {
            follow.step(&mut self.steady, target, size, me.dt());
        }
        let jolt = Vec2::from_angle((me.tick().count() % 1000) as f32 * 2.4) * self.shake;
        self.shake = (self.shake * 0.88 - 0.02).max(0.0);

        let camera = me.camera_mut(self.view);
        *camera = self.steady;
        camera.move_by(jolt);
    }

    // The mouse aims through the camera, so it is part of the game.
    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.view, self.shake, self.steady));
    }
}

/// A camera that shows the whole arena in a view of this size.
pub fn overview(size: Vec2) -> Camera {
    Camera::at(AREA.center()).with_zoom((size / AREA.grown(40.0).size()).min_element())
}
