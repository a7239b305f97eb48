//! The whole game, played in the harness and as a program.

mod bots;
mod controls;
mod fighting;
mod matches;
mod online;
mod processes;
mod recording;
mod rig;
mod show;
mod window;
