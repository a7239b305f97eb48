//! Real windows.

use std::sync::{Arc, Mutex};

use bluetick_render::glam::Vec2;
use bluetick_render::{Assets, Color, Fault, Paint, Rect, Renderer, Sprite};
use bluetick_rigs::{Desktop, Picture, Process, Wayland, child};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::{Window, WindowId};

use super::faults::FAULTS;
use super::{BACKENDS, assert_backend, distance, with_backend};

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../../examples/split_screen.rs"]
mod example;

fn event_loop() -> EventLoop<()> {
    EventLoop::builder().with_any_thread(true).build().unwrap()
}

fn near(picture: &Picture, x: u32, y: u32, color: Color) -> bool {
    let [r, g, b] = picture.pixel(x, y);
    distance(Color::rgb(r, g, b), color) <= 1
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn the_example_follows_a_resize_and_fullscreen() {
    let mut command = child(|| example::run(event_loop()).unwrap());
    for backend in BACKENDS {
        let desktop = Desktop::start();
        let mut game = Process::spawn(desktop.apply(with_backend(&mut command, backend)));
        let window = desktop.window_of(&mut game);
        let shows_borders_at = |size: (u32, u32)| {
            window.wait_for_picture("a border round each view", |picture| {
                picture.size() == size
                    && near(picture, 4, size.1 / 2, Color::ORANGE)
                    && near(picture, size.0 - 5, size.1 / 2, Color::SKY_BLUE)
            })
        };
        shows_borders_at((800, 600));
        window.resize(500, 300);
        shows_borders_at((500, 300));
        window.activate();
        desktop.tap("f");
        shows_borders_at(desktop.screenshot().size());
        window.close();
        game.succeed();
    }
}

#[test]
#[ignore = "needs a Wayland compositor and a graphics adapter"]
fn the_example_opens_on_wayland() {
    let mut command = child(|| example::run(event_loop()).unwrap());
    let desktop = Desktop::start();
    let wayland = Wayland::start(&desktop);
    let mut game = Process::spawn(wayland.apply(&mut command));
    game.wait_for("the border of the first view", || {
        let picture = desktop.screenshot();
        picture.count(|[r, g, b]| Color::rgb(r, g, b) == Color::ORANGE) > 1000
    });
}

const TEAL: Color = Color::rgb(85, 160, 158);

/// Causes each fault in turn from a thread of its own, and shows a different colour after each.
struct FaultInjector;

impl ApplicationHandler for FaultInjector {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = Arc::new(events.create_window(Window::default_attributes()).unwrap());
        let mut renderer = Renderer::for_window(window).unwrap();
        assert_backend(&renderer);
        let survive = move || {
            let mut assets = Assets::new();
            let texture = crate::solid(&mut assets, 8, TEAL);
            assert!(!renderer.render(&crate::list(800, 0), &assets).is_presented());
            // Whether the window takes such a frame is up to the platform.
            renderer.render(&crate::list(100_000, 8), &assets);
            for (round, fault) in (0..).zip(FAULTS.into_iter().chain([Fault::SrgbOnly])) {
                let mut list = crate::list(800, 600);
                list.set_clear_color(Color::rgb(round * 40, 50, 50));
                list.draw(Sprite::new(texture).size(Vec2::splat(100.0)));
                list.rect(Rect::new(0.0, 0.0, 20.0, 20.0), Color::BLACK);
                list.rect(Rect::new(0.0, 0.0, 20.0, 20.0), Color::WHITE.with_alpha(0.5));
                assert!(renderer.render(&crate::list(800, 600), &assets).is_presented());
                renderer.inject(fault);
                renderer.render(&list, &assets);
                renderer.set_vsync(round % 2 == 0);
                assert!(renderer.render(&list, &assets).is_presented(), "{fault:?}");
                // Drawing goes on, since a window that is still being mapped loses its picture.
                let seen = std::thread::spawn(|| std::io::stdin().lines().next());
                while !seen.is_finished() {
                    renderer.render(&list, &assets);
                }
            }
        };
        std::thread::spawn(survive).join().unwrap();
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn a_window_survives_every_fault_on_another_thread() {
    let mut command = child(|| event_loop().run_app(&mut FaultInjector).unwrap());
    for backend in BACKENDS {
        let desktop = Desktop::start();
        let mut game = Process::spawn(desktop.apply(with_backend(&mut command, backend)));
        let window = desktop.window_of(&mut game);
        for round in 0..5 {
            game.wait_for("the frame after a fault", || {
                let picture = window.screenshot();
                near(&picture, 400, 300, Color::rgb(round * 40, 50, 50))
                    && near(&picture, 40, 40, TEAL)
                    && near(&picture, 10, 10, Color::GRAY)
            });
            game.send_line("seen");
        }
        game.succeed();
    }
}

/// What wgpu has logged.
struct Calls(Mutex<String>);

impl log::Log for Calls {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        if record.target().starts_with("wgpu_core") {
            let line = format!("{}\n", record.args());
            self.0.lock().unwrap().push_str(&line);
        }
    }

    fn flush(&self) {}
}

/// Draws with each shader, and reads from the log what that asked of wgpu.
struct CallWatcher;

impl ApplicationHandler for CallWatcher {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        static CALLS: Calls = Calls(Mutex::new(String::new()));
        log::set_logger(&CALLS).unwrap();
        log::set_max_level(log::LevelFilter::Trace);
        let calls = || std::mem::take(&mut *CALLS.0.lock().unwrap());
        let window = Arc::new(events.create_window(Window::default_attributes()).unwrap());
        let mut renderer = Renderer::for_window(window).unwrap();
        let compiled = || calls().matches("Device::create_render_pipeline").count();
        assert_eq!(compiled(), 0);
        for _ in 0..4 {
            assert!(renderer.render(&crate::list(400, 300), &Assets::new()).is_presented());
            assert_eq!(compiled(), 1);
        }

        let (mut assets, mut lists) = (Assets::new(), [(); 3].map(|()| crate::list(800, 600)));
        lists[0].sprite(crate::solid(&mut assets, 8, TEAL), Vec2::ZERO);
        lists[1].circle(Vec2::ZERO, 9.0, TEAL);
        lists[2].polygon(&[Vec2::ZERO, Vec2::X * 9.0, Vec2::Y * 9.0], TEAL);
        let changes: [fn(&mut Renderer); 3] =
            [|_| {}, |it| it.set_vsync(false), |it| it.set_queued_frames(9)];
        for ((list, change), frames) in lists.iter().zip(changes).zip(1..) {
            change(&mut renderer);
            assert!(renderer.render(list, &assets).is_presented());
            let calls = calls();
            assert!(!calls.contains("create_render_pipeline"), "{calls}");
            assert!(calls.contains(&format!("desired_maximum_frame_latency: {frames}")), "{calls}");
        }
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn only_the_first_frames_compile_pipelines_and_one_is_queued_unless_chosen() {
    let mut command = child(|| event_loop().run_app(&mut CallWatcher).unwrap());
    let desktop = Desktop::start();
    for backend in BACKENDS {
        Process::spawn(desktop.apply(with_backend(&mut command, backend))).succeed();
    }
}
