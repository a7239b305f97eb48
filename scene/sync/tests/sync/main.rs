//! Sessions that play each other: over a simulated link, and over loopback.

mod authority;
mod budget;
mod damage;
mod game;
mod levels;
#[cfg(feature = "udp")]
mod loopback;
mod messages;
mod rig;
mod running;
mod timing;
mod world;
