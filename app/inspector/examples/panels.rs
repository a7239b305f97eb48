//! Opens the panels over a scene with no window, presses a key, and prints what that asks for.

use bluetick_input::{InputEvent, Key};
use bluetick_inspector::{Inspector, Run};
use bluetick_render::{DrawList, Screen};
use bluetick_scene::prelude::*;

#[derive(Clone, Debug)]
struct Rock;

impl Object for Rock {}

fn main() -> Result<(), SceneError> {
    let (mut scene, mut step, mut list) = (Scene::new(), Step::default(), DrawList::new());
    let mut inspector = Inspector::default();
    inspector.is_open = true;
    scene.add(Rock, vec2(640.0, 360.0));
    scene.tick(&mut step)?;

    let run = Run { tick: 1, ticks: 1..=1, can_rewind: true, is_live: true, ..Run::default() };
    inspector.receive(&InputEvent::down(Key::F8), &run.playing);
    inspector.ask(step.probe_mut());
    list.begin(Screen::default());
    scene.draw(&mut Frame::new(&mut list, &step, 1.0));
    inspector.draw(&run, step.probe_mut(), &mut list);
    println!("{:?}", inspector.take_commands());
    Ok(())
}
