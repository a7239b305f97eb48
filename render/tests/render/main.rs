//! Tests of `bluetick-render`, through its public API.

mod animation;
mod fallback;
mod files;
mod fonts;
mod formats;
mod list;
mod materials;
mod pictures;
mod text;
mod views;
mod wrapping;

#[cfg(feature = "gpu")]
mod gpu;

use bluetick_render::{Assets, Color, DrawList, Image, Screen, Texture};

fn list(width: u32, height: u32) -> DrawList {
    let mut list = DrawList::new();
    list.begin(Screen::new(width, height));
    list
}

/// A square texture of one colour.
fn solid(assets: &mut Assets, side: u32, color: Color) -> Texture {
    let image = Image::from_fn(side, side, |_, _| color);
    assets.texture_from_image(format!("{side} {color:?}"), image).unwrap()
}

const _: fn() = || {
    fn shared<T: Send + Sync>() {}
    shared::<(Assets, DrawList)>();
};

/// The same cases on every run.
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(4);
    proptest::test_runner::Config {
        rng_seed,
        cases: 128,
        failure_persistence: None,
        ..Default::default()
    }
}
