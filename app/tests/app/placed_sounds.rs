//! Sounds at a place, and on an object.

use crate::*;

const TONE: Sound = Sound::named("tone");

#[derive(Clone)]
struct Speaker;

impl Object for Speaker {
    fn on_add(&mut self, me: &mut Me<Self>) {
        me.play_here(TONE.looping());
    }
}

#[derive(Clone, Default)]
struct Stage(Scene);

impl State for Stage {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.audio_mut().load_fn(TONE, Duration::from_secs(1), |_| 0.5)?;
        *self.0.camera_mut(0) = Camera::at(Vec2::ZERO);
        self.0.set_hearing_range(1000.0..2000.0);
        self.0.add(Speaker, Vec2::ZERO);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(self.0.tick(ctx)?)
    }
}

#[test]
fn a_sound_is_heard_from_the_nearest_camera_and_a_loop_ends_with_its_object() {
    let mut game = Harness::new(Stage::default);
    let mut mixer = game.mixer(6000).unwrap();
    let mut left = |change: &dyn Fn(&mut Scene, Handle<Speaker>)| {
        let scene = &mut game.step(1).state_mut::<Stage>().0;
        change(scene, scene.first().unwrap().0);
        (listen(&mut game, &mut mixer, 12)[1199] * 1000.0).round()
    };
    let move_to =
        |x, y| move |scene: &mut Scene, it| scene.node_mut(it).unwrap().set_position(vec2(x, y));
    assert_eq!(left(&move_to(0.0, 900.0)), 500.0);
    assert!(left(&move_to(-640.0, 0.0)) > 600.0 && left(&move_to(640.0, 0.0)) < 300.0);
    assert_eq!([left(&move_to(0.0, 1500.0)), left(&move_to(0.0, 2500.0))], [125.0, 0.0]);
    let second_view = |scene: &mut Scene, _| {
        scene.split_screen(2);
        *scene.camera_mut(1) = Camera::at(vec2(0.0, 2500.0));
    };
    assert_eq!(left(&second_view), 500.0);
    assert_eq!(left(&|scene, it| _ = scene.remove(it)), 0.0);
}
