//! Which adapter is taken, and how a lost device is replaced. Nothing here calls a driver, so a
//! stand-in can take wgpu's place.

use wgpu::Backends;

/// What is known of the machine before any driver is loaded.
#[derive(Clone, Copy)]
pub(super) struct Machine {
    /// Whether it is worth looking past a software adapter.
    pub may_have_gpu: bool,
    /// Mesa's Vulkan layer would look for a Wayland display that nobody asked for, and libwayland
    /// would print that `XDG_RUNTIME_DIR` is not set. wgpu has no option that keeps it from looking.
    pub vulkan_is_noisy: bool,
}

/// The first adapter in hardware or, if there is none, the first in software. Backends are loaded
/// only until that is known, since a driver costs time and tens of megabytes.
///
/// `find` gives the best adapter of some backends. The error is the last one's, if any was allowed.
pub(super) fn choose<A, E>(
    machine: Machine,
    allowed: Backends,
    mut find: impl FnMut(Backends) -> Result<A, E>,
    is_software: impl Fn(&A) -> bool,
) -> Result<A, Option<E>> {
    let mut order = [Backends::PRIMARY & allowed, Backends::GL & allowed];
    if machine.vulkan_is_noisy {
        order.reverse();
    }
    let (mut software, mut failure) = (None, None);
    for backends in order.into_iter().filter(|backends| !backends.is_empty()) {
        match find(backends) {
            Ok(found) if machine.may_have_gpu && is_software(&found) => {
                software.get_or_insert(found);
            }
            Ok(found) => return Ok(found),
            Err(error) => failure = Some(error),
        }
    }
    software.ok_or(failure)
}

/// Opens a device in place of a lost one. Direct3D 12 has one device for each adapter, and hides
/// the adapter for as long as anything holds a lost one.
///
/// A surface holds its device until it is dropped or given another. Where it cannot be dropped,
/// `hand_over` gives it the device that did open and says so, and then the first can come back.
pub(super) fn reopen<L, D, E>(
    lost: &mut Option<L>,
    mut open: impl FnMut() -> Result<D, E>,
    hand_over: impl FnOnce(&D) -> bool,
) -> Result<D, E> {
    *lost = None;
    let device = open()?;
    Ok(if hand_over(&device) { open().unwrap_or(device) } else { device })
}
