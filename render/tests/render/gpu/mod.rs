//! Tests that draw.

mod atlas;
mod faults;
mod golden;
mod golden_looks;
mod grid;
mod looks;
mod pixels;
mod policy;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use bluetick_render::{Assets, Color, DrawList, Image, Renderer};
use bluetick_rigs::{Process, child, no_display};

const BACKENDS: [&str; 2] = ["vulkan", "gl"];

/// A renderer, and the assets that it draws from.
struct Harness {
    renderer: Renderer,
    assets: Assets,
}

impl Harness {
    fn screenshot(&mut self, list: &DrawList) -> Image {
        self.renderer.screenshot(list, &self.assets).unwrap()
    }

    fn draw_calls(&mut self, list: &DrawList) -> usize {
        let rendered = self.renderer.render(list, &self.assets);
        assert!(rendered.is_presented());
        rendered.draw_calls()
    }
}

/// Runs a test once on each backend, in a process with no display.
fn on_each_backend(test: impl FnOnce(&mut Harness)) {
    let mut command = child(|| {
        let renderer = Renderer::offscreen().unwrap();
        assert_backend(&renderer);
        test(&mut Harness { renderer, assets: Assets::new() });
    });
    for backend in BACKENDS {
        Process::spawn(with_backend(no_display(&mut command), backend)).succeed();
    }
}

fn with_backend<'a>(command: &'a mut Command, backend: &str) -> &'a mut Command {
    command.env("WGPU_BACKEND", backend)
}

fn assert_backend(renderer: &Renderer) {
    let (name, asked) = (renderer.adapter_name(), std::env::var("WGPU_BACKEND").unwrap());
    assert!(name.to_lowercase().ends_with(&format!("({asked})")), "{name} is not {asked}");
}

/// The largest difference in any channel.
fn distance(a: Color, b: Color) -> u8 {
    a.to_array().into_iter().zip(b.to_array()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[track_caller]
fn assert_near(actual: Color, expected: Color) {
    assert!(distance(actual, expected) <= 1, "{actual:?} is not {expected:?}");
}

fn count(image: &Image, color: Color) -> usize {
    image.pixels().filter(|&pixel| pixel == color).count()
}

#[track_caller]
fn assert_all(image: &Image, color: Color) {
    assert_eq!(count(image, color), image.pixels().len(), "pixels that are {color:?}");
}
