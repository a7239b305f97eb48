//! Machines and devices that fail.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{
    Camera, Circle, Color, Fault, Font, Paint, Rect, Sprite, Text, Texture, Viewport,
};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{count, on_each_backend};
use crate::{list, solid};

pub(super) const FAULTS: [Fault; 4] =
    [Fault::SurfaceTimeout, Fault::SurfaceOutdated, Fault::SurfaceLost, Fault::DeviceLost];

#[test]
#[ignore = "needs a graphics adapter"]
fn every_fault_costs_at_most_a_frame() {
    static PRESENTS: AtomicUsize = AtomicUsize::new(0);
    on_each_backend(|harness| {
        harness.renderer.set_present_hook(|| _ = PRESENTS.fetch_add(1, Relaxed));
        let mut list = list(64, 32);
        list.sprite(solid(&mut harness.assets, 1100, Color::BLUE), Vec2::ZERO);
        list.sprite(solid(&mut harness.assets, 8, Color::RED), vec2(56.0, 24.0));
        list.text("Still here", Vec2::ZERO, 12.0, Color::WHITE);
        let before = harness.screenshot(&list);
        assert_eq!(count(&before, Color::RED), 64);

        let mut presented = 0;
        for fault in FAULTS.into_iter().chain(FAULTS) {
            harness.renderer.inject(fault);
            let frames =
                [(); 2].map(|()| harness.renderer.render(&list, &harness.assets).is_presented());
            assert_eq!(frames, [fault == Fault::DeviceLost, true], "{fault:?}");
            presented += 1 + usize::from(frames[0]);
            assert_eq!(harness.screenshot(&list), before, "{fault:?}");
        }
        assert_eq!(PRESENTS.load(Relaxed), presented);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_oversized_screen_is_cropped_and_an_empty_one_has_no_picture() {
    on_each_backend(|harness| {
        let mut wide = list(100_000, 4);
        wide.circle(vec2(2.0, 2.0), 10.0, Color::RED);
        assert_eq!(harness.draw_calls(&wide), 1);
        let image = harness.screenshot(&wide);
        assert_eq!(
            (image.width(), image.pixel(2, 2)),
            (harness.renderer.max_texture_size(), Color::RED)
        );
        let error = harness.renderer.screenshot(&list(800, 0), &harness.assets).unwrap_err();
        assert!(error.to_string().contains("800x0"));
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_asset_that_is_not_loaded_warns_once() {
    struct Counter(AtomicUsize);
    impl log::Log for Counter {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            self.0.fetch_add(record.args().to_string().contains("is not loaded").into(), Relaxed);
        }
        fn flush(&self) {}
    }
    static WARNINGS: Counter = Counter(AtomicUsize::new(0));

    on_each_backend(|harness| {
        log::set_logger(&WARNINGS).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
        let mut list = list(8, 8);
        list.sprite(Texture::named("nowhere.png"), Vec2::ZERO);
        list.draw(Text::new("Hello").font(Font::named("nowhere.ttf")));
        assert_eq!([(); 3].map(|()| harness.draw_calls(&list)), [0; 3]);
        assert_eq!(WARNINGS.0.load(Relaxed), 2);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn extreme_numbers_and_damaged_fonts_are_no_fault() {
    on_each_backend(|harness| {
        let number = || prop_oneof![-80f32..80.0, prop::num::f32::ANY];
        let damage = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 2000);
        let texture = solid(&mut harness.assets, 4, Color::RED);
        let harness = RefCell::new(harness);
        let check = |([a, b, c, d], damage): ([f32; 4], Vec<(prop::sample::Index, u8)>)| {
            let harness = &mut *harness.borrow_mut();
            let mut bytes = dejavu::sans_mono::regular().to_vec();
            damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            let font = harness.assets.font_from_bytes("damaged", &bytes).unwrap_or_default();
            let mut list = list(32, 32);
            for camera in [Camera::default(), Camera::at(vec2(a, b)).with_zoom(c)] {
                list.world(camera);
                list.draw(Text::new("Wé&g").font(font));
                list.draw(Text::new("Wé&g").font(font).size(a).line_spacing(b).wrap(c).rotation(d));
                list.draw(Sprite::new(texture).source(Rect::new(a, b, c, d)).scale(d));
                list.draw(Circle::new(vec2(a, b), c).outline(d));
                list.polygon(&[vec2(a, b), vec2(c, d), Vec2::ZERO], Color::WHITE);
                list.overlay(Viewport::new(a, b, c, d)).circle(Vec2::ZERO, 9.0, Color::WHITE);
            }
            prop_assert!(harness.renderer.render(&list, &harness.assets).is_presented());
            Ok(())
        };
        let cases = ([number(), number(), number(), number()], damage);
        TestRunner::new(crate::seeded()).run(&cases, check).unwrap();
    });
}

#[test]
#[cfg(target_os = "linux")]
fn no_adapter_is_one_clear_error() {
    use bluetick_render::{RenderError, Renderer};
    use bluetick_rigs::{Process, child, no_gpu};

    let mut command = child(|| {
        let error = Renderer::offscreen().unwrap_err();
        assert!(matches!(error, RenderError::NoAdapter { .. }));
        assert!(error.to_string().contains("install a Vulkan or OpenGL driver"));
    });
    Process::spawn(no_gpu(&mut command)).succeed();
}
