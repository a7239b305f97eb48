//! Each rig, tried with a program that is not ours.

mod desktop;
mod pads;
mod process;
mod sink;
mod trace;
