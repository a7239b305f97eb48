//! A scene alone, with no window: drops fall on an umbrella, and the terminal shows the result.

use bluetick_scene::prelude::*;

#[derive(Clone)]
struct Raindrop;

impl Object for Raindrop {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(0.1).swept())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(vec2(0.0, 30.0) * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.set_for_deletion(me.is::<Umbrella>(contact.other()));
    }
}

#[derive(Clone)]
struct Umbrella;

impl Object for Umbrella {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(vec2(20.0, 1.0)).fixed())
    }
}

fn main() -> Result<(), SceneError> {
    let (mut scene, mut step) = (Scene::new(), Step::new(7));
    scene.set_bounds(Rect::new(0.0, 0.0, 60.0, 15.0));
    scene.add(Umbrella, vec2(30.0, 6.0));
    scene.end_tick(&mut step)?;

    for _ in 0..120 {
        for _ in 0..8 {
            scene.add(Raindrop, vec2(step.random(0.0..60.0), 0.0));
        }
        scene.tick(&mut step)?;
        step.finish();
        step.begin(step.tick().next());
    }

    let mut rows = [[' '; 60]; 16];
    rows[6][20..40].fill('=');
    for at in scene.iter::<Raindrop>().filter_map(|(drop, _)| scene.position_of(drop)) {
        rows[at.y as usize][at.x as usize] = '\'';
    }
    rows.iter().for_each(|row| println!("{}", String::from_iter(row)));
    Ok(())
}
