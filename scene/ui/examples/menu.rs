//! Works a menu with no engine and no window, and prints what it shows.

use bluetick_input::{InputEvent, InputQueue};
use bluetick_render::DrawList;
use bluetick_scene::prelude::*;
use bluetick_ui::Ui;

fn main() {
    let (mut ui, mut step, mut queue) = (Ui::new(), Step::default(), InputQueue::default());
    let mut difficulty = 0;
    for key in [Key::Down, Key::Down, Key::Right] {
        for event in [InputEvent::down(key), InputEvent::up(key)] {
            queue.push(event);
            step.begin(step.tick().next());
            step.input_mut().apply(queue.step());
            let mut menu = ui.menu(&mut step, "New game");
            menu.button("Start");
            menu.choice("Difficulty", &mut difficulty, ["Gentle", "Hard"]);
        }
    }

    let mut list = DrawList::new();
    ui.draw(&mut Frame::new(&mut list, &step, 1.0));
    let items = list.items(step.assets());
    println!(
        "{:?}, with the focus on {:?}",
        Vec::from_iter(items.iter().filter_map(|it| it.text())),
        ui.focus()
    );
}
