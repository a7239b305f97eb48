//! Particles, materials and lights, in frames of 1280 by 720.

use crate::level;
use crate::measure::{Spread, thread_cpu_ns};
use bluetick_render::{DrawList, Light, Lighting, Material, Particles, Renderer, Screen};
use bluetick_scene::prelude::*;
use bluetick_tiles::Cell;
use std::time::Instant;

const SCREEN: std::ops::Range<Vec2> = Vec2::ZERO..vec2(1280.0, 720.0);
const DOT: Sprite = Sprite::new(Texture::named("dot"));
const SPRAY: Particles = Particles::new().sprite(DOT).speed(0.0..60.0).gravity(vec2(0.0, 20.0));
const FLASH: Material = Material::named("flash");
const EMITTERS: i32 = 100;

/// So many a second, which each live for one.
#[derive(Clone)]
struct Emitter(f32);

impl Object for Emitter {
    fn update(&mut self, me: &mut Me<Self>) {
        me.emit_stream(&SPRAY, self.0);
    }
}

#[derive(Clone)]
struct Mover<const FLASHES: bool>(Vec2);

impl<const FLASHES: bool> Object for Mover<FLASHES> {
    fn update(&mut self, me: &mut Me<Self>) {
        me.move_by(self.0);
    }

    fn draw(&self, canvas: &mut Draw) {
        if FLASHES {
            canvas.draw(DOT.material(FLASH.with("amount", self.0.x)))
        } else {
            canvas.draw(DOT)
        }
    }
}

#[derive(Clone)]
struct Lamp;

impl Object for Lamp {
    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Light::point(Vec2::ZERO, 160.0).intensity(0.3));
    }
}

fn fill(workload: &str, name: &str, n: i32) -> Option<Scene> {
    let (mut scene, mut rng) = (Scene::new(), Rng::new(1));
    let drift = |rng: &mut Rng| rng.range(Vec2::splat(-0.1)..Vec2::splat(0.1));
    match (workload, name) {
        ("particles", "bluetick") => (0..EMITTERS)
            .for_each(|_| _ = scene.add(Emitter((n / EMITTERS) as f32), rng.range(SCREEN))),
        ("materials", "bluetick") => {
            (0..n).for_each(|_| _ = scene.add(Mover::<true>(drift(&mut rng)), rng.range(SCREEN)))
        }
        ("particles" | "materials", "sprites") => {
            (0..n).for_each(|_| _ = scene.add(Mover::<false>(drift(&mut rng)), rng.range(SCREEN)))
        }
        ("lights", "bluetick") => {
            let mut map = level::map(64);
            let wall = map.get(Cell::new(1, 0, 7));
            (0..n)
                .for_each(|_| _ = map.set(Cell::new(1, rng.range(0..64), rng.range(0..36)), wall));
            scene.add(map, Vec2::ZERO);
            (0..64).for_each(|_| _ = scene.add(Lamp, rng.range(SCREEN)));
            scene.set_lighting(Lighting::new(Color::BLACK));
        }
        _ => return None,
    }
    Some(scene)
}

pub fn run(workload: &str, name: &str, n: i32) -> Option<String> {
    let (mut scene, mut step, mut saved) =
        (fill(workload, name, n)?, Step::default(), Scene::new());
    let (side, assets) = (16 * level::CELL, step.assets_mut());
    assets.set_default_filter(Filter::Nearest);
    assets.texture_from_pixels("sheet", side, side, level::image().as_bytes()).unwrap();
    assets.texture_from_pixels("dot", 4, 4, &[255; 64]).unwrap();
    let flash = "fn material(in: Fragment, amount: f32) -> vec4f { return in.color + amount; }";
    _ = assets.material_from_source(FLASH, flash).unwrap();
    (0..70).for_each(|_| scene.tick(&mut step).unwrap());

    let (mut renderer, mut list, mut draws) = (Renderer::offscreen().unwrap(), DrawList::new(), 0);
    let frames = [(); 61].map(|()| {
        let (start, cpu) = (Instant::now(), thread_cpu_ns());
        scene.tick(&mut step).unwrap();
        list.begin(Screen::new(1280, 720));
        scene.draw(&mut Frame::new(&mut list, &step, 0.5));
        draws = renderer.render(&list, step.assets()).draw_calls();
        let own = std::time::Duration::from_nanos(thread_cpu_ns() - cpu);
        renderer.wait();
        let whole = start.elapsed();
        (0..100).for_each(|_| std::hint::black_box(&mut saved).clone_from(&scene));
        [own, whole, (start.elapsed() - whole) / 100].map(|it| it.as_nanos())
    });
    let [own, whole, save] =
        [0, 1, 2].map(|column| *frames.map(|it| it[column]).select_nth_unstable(30).1);
    assert!(draws > 0);
    // The first frame also uploads the pictures.
    let worst = Spread::of(frames[1..].iter().map(|it| it[0] as u64).collect()).worst_fields();
    Some(format!(
        r#""median_ns_per_tick":{own},{worst},"ns_with_driver":{whole},"ns_to_save":{save},"draws":{draws}"#
    ))
}
