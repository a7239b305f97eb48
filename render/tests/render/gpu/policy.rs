//! Choosing and replacing a device, with stand-ins for the drivers.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use bluetick_render::Renderer;
use bluetick_rigs::{Process, child, no_display};
use wgpu::Backends;

#[path = "../../../src/gpu/policy.rs"]
mod source;

use source::{Machine, choose, reopen};

const DESKTOP: Machine = Machine { may_have_gpu: true, vulkan_is_noisy: false };

/// The adapter that is taken, and how many backends were loaded to find it.
fn chosen(machine: Machine, [primary, gl]: [&'static str; 2]) -> (&'static str, usize) {
    let mut loaded = 0;
    let find = |backends| {
        loaded += 1;
        Some(if backends == Backends::GL { gl } else { primary })
            .filter(|it| !it.is_empty())
            .ok_or(())
    };
    let adapter = choose(machine, Backends::all(), find, |name| name.ends_with("pipe"));
    (adapter.unwrap_or("none"), loaded)
}

#[test]
fn hardware_comes_before_software_on_any_backend() {
    assert_eq!(chosen(DESKTOP, ["radv", "radeonsi"]), ("radv", 1));
    assert_eq!(chosen(DESKTOP, ["lavapipe", "radeonsi"]), ("radeonsi", 2));
    assert_eq!(chosen(DESKTOP, ["lavapipe", "llvmpipe"]), ("lavapipe", 2));
    assert_eq!(chosen(DESKTOP, ["lavapipe", ""]), ("lavapipe", 2));
    assert_eq!(chosen(DESKTOP, ["", "llvmpipe"]), ("llvmpipe", 2));
    assert_eq!(chosen(DESKTOP, ["", ""]), ("none", 2));

    let no_gpu = Machine { may_have_gpu: false, ..DESKTOP };
    assert_eq!(chosen(no_gpu, ["lavapipe", "llvmpipe"]), ("lavapipe", 1));
    let server = Machine { vulkan_is_noisy: true, ..DESKTOP };
    assert_eq!(chosen(server, ["radv", "radeonsi"]), ("radeonsi", 1));
    assert_eq!(chosen(server, ["radv", "llvmpipe"]), ("radv", 2));
}

/// Like Direct3D 12, it offers only its software adapter while the GPU's last device is held.
#[derive(Default)]
struct Driver(RefCell<Option<Weak<str>>>);

impl Driver {
    fn open(&self) -> Result<Rc<str>, ()> {
        if self.0.borrow().as_ref().and_then(Weak::upgrade).is_some() {
            return Ok(Rc::from("software"));
        }
        let device = Rc::from("hardware");
        self.0.replace(Some(Rc::downgrade(&device)));
        Ok(device)
    }
}

#[test]
fn a_lost_device_is_let_go_before_the_next_is_opened() {
    let driver = Driver::default();
    let mut lost = driver.open().ok();
    assert_eq!(&*reopen(&mut lost, || driver.open(), |_| false).unwrap(), "hardware");
}

#[test]
fn a_surface_that_must_be_kept_lets_go_of_the_lost_device_too() {
    let driver = Driver::default();
    let mut lost = driver.open().ok();
    let mut surface = lost.clone();
    let hand_over = |device: &Rc<str>| surface.replace(device.clone()).is_some();
    assert_eq!(&*reopen(&mut lost, || driver.open(), hand_over).unwrap(), "hardware");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_screenshot_with_no_display_says_nothing_of_wayland() {
    let mut command = child(|| {
        let picture =
            Renderer::offscreen().unwrap().screenshot(&crate::list(4, 2), &Default::default());
        assert_eq!(picture.unwrap().width(), 4);
    });
    no_display(&mut command).env_remove("XDG_RUNTIME_DIR").env_remove("WGPU_BACKEND");
    let mut process = Process::spawn(&mut command);
    process.succeed();
    assert!(!process.stderr().contains("XDG_RUNTIME_DIR"), "{}", process.stderr());
}
