//! Sets up cases, and looks at how they come out.

use arena::Play;
use arena::world::{Pilot, Seat, Shield, Weapon, pilot_of, ship_of};
use bluetick::prelude::*;
use bluetick_rigs::Process;
use std::process::Command;

pub fn start(arguments: &[&str]) -> Harness {
    Harness::start(arena::app().arguments(arguments), Play::default).unwrap()
}

/// A match with no bots and no shields, where nothing happens unless the test does it.
pub fn quiet_match() -> Harness {
    let mut game = start(&["--players", "4"]);
    game.step(Shield::TICKS.into());
    game
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_arena"))
}

/// Starts a host on a free port of loopback, and gives its address.
pub fn host(command: &mut Command) -> (Process, String) {
    let mut host = Process::spawn(command.args(["--host", "127.0.0.1:0"]));
    let address = bluetick_rigs::wait_for_some("the host's address", || {
        assert!(host.is_running(), "{}", host.stderr());
        Some(host.stderr().split_once("hosting on ")?.1.split_once('\n')?.0.to_owned())
    });
    (host, address)
}

pub trait Match {
    fn scene(&self) -> &Scene;
    fn scene_mut(&mut self) -> &mut Scene;

    fn pilot(&self, seat: Seat) -> &Pilot {
        pilot_of(self.scene(), seat).unwrap().1
    }

    fn pilot_mut(&mut self, seat: Seat) -> &mut Pilot {
        let (handle, _) = pilot_of(self.scene(), seat).unwrap();
        self.scene_mut().get_mut(handle).unwrap()
    }

    fn position(&self, seat: Seat) -> Vec2 {
        ship_of(self.scene(), seat).unwrap().0
    }

    fn put(&mut self, seat: Seat, at: Vec2) -> &mut Self {
        let ship = self.pilot(seat).ship.unwrap();
        self.scene_mut().node_mut(ship).unwrap().teleport(at);
        self
    }

    fn arm(&mut self, seat: Seat, weapon: Weapon) -> &mut Self {
        let pilot = self.pilot_mut(seat);
        (pilot.weapon, pilot.rounds) = (weapon, weapon.stats().rounds);
        self
    }

    /// Puts Coral to the right of Azure, with nothing between them.
    fn duel(&mut self) -> &mut Self {
        self.put(Seat::Azure, vec2(-100.0, 250.0)).put(Seat::Coral, vec2(100.0, 250.0))
    }
}

impl Match for Harness {
    fn scene(&self) -> &Scene {
        &self.state::<Play>().scene
    }

    fn scene_mut(&mut self) -> &mut Scene {
        &mut self.state_mut::<Play>().scene
    }
}
