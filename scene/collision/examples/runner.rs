//! A character runs along a tiled floor, jumps at a wall and picks up coins, with no window.

use bluetick_collision::{Body, CollisionError, Space, Vec2};

const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), CollisionError> {
    let mut space = Space::new();
    let level = ["     o      o   ", "       #        ", "################"];
    for (row, line) in level.iter().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let body = match symbol {
                '#' => Body::rect(Vec2::splat(16.0)).fixed(),
                'o' => Body::circle(14.0).fixed().sensor(),
                _ => continue,
            };
            space.insert(body, Vec2::new(column as f32, row as f32) * 16.0, 0.0, column as u64)?;
        }
    }
    let hero = space.insert(Body::rect(Vec2::new(10.0, 14.0)), Vec2::ZERO, 0.0, 0)?;

    let (mut velocity, mut contacts) = (Vec2::ZERO, Vec::new());
    for tick in 0..150 {
        velocity = Vec2::new(90.0, velocity.y + 900.0 * DT);
        let slide = space.move_and_slide(hero, velocity * DT);
        velocity = slide.clip(velocity);
        if slide.is_grounded() && slide.hit_wall() {
            println!("tick {tick}: jumped from {}", slide.position());
            velocity.y = -220.0;
        }

        space.find_contacts(&mut contacts);
        for contact in contacts.iter().filter(|contact| contact.is_sensor()) {
            // The coin was inserted before the hero, so it is first.
            println!("tick {tick}: took the coin in column {}", contact.tags().0);
            space.remove(contact.bodies().0);
        }
        space.settle();
    }
    Ok(())
}
