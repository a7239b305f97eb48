//! `peer-bevy-ggrs step bevy_ggrs N`: a restore, then eight steps that are each saved and hashed.
//!
//! It runs bevy_ggrs's own schedules, as a session would, with no session or network round them.

#[path = "../../workloads/mod.rs"]
mod workloads;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, Checksum, ChecksumPlugin, ConfirmedFrameCount, EntityChecksumPlugin, LoadWorld,
    RollbackFrameCount, SaveWorld, SnapshotPlugin,
};
use std::process::ExitCode;
use workloads::measure::Sim;
use workloads::motion::{Body, object};

/// One component holds all that is saved, which is bevy_ggrs's cheapest way.
#[derive(Component, Clone, Copy)]
struct Mover(Body);

#[derive(Component)]
struct Kind<const K: usize>;

fn advance<const K: usize>(mut movers: Query<&mut Mover, With<Kind<K>>>) {
    movers.iter_mut().for_each(|mut mover| mover.0.advance::<K>());
}

struct Rerunner(App);

impl Rerunner {
    fn new(n: usize) -> Self {
        let mut app = App::new();
        app.add_plugins((SnapshotPlugin, ChecksumPlugin, EntityChecksumPlugin))
            .rollback_component_with_copy::<Mover>()
            .checksum_component::<Mover>(|Mover(Body { pos: [x, y], .. })| {
                u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())
            })
            .add_systems(AdvanceWorld, (advance::<0>, advance::<1>, advance::<2>, advance::<3>))
            .edit_schedule(AdvanceWorld, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        for index in 0..n {
            let mut entity = app.world_mut().spawn((Mover(object(index).0), Rollback));
            match index % 4 {
                0 => entity.insert(Kind::<0>),
                1 => entity.insert(Kind::<1>),
                2 => entity.insert(Kind::<2>),
                _ => entity.insert(Kind::<3>),
            };
        }
        app.world_mut().flush();
        app.world_mut().run_schedule(SaveWorld);
        Self(app)
    }
}

impl Sim for Rerunner {
    fn tick(&mut self) {
        let world = self.0.world_mut();
        world.run_schedule(LoadWorld);
        world.insert_resource(ConfirmedFrameCount(world.resource::<RollbackFrameCount>().0));
        for _ in 0..8 {
            world.resource_mut::<RollbackFrameCount>().0 += 1;
            world.run_schedule(AdvanceWorld);
            world.run_schedule(SaveWorld);
            std::hint::black_box(world.resource::<Checksum>());
        }
    }

    fn check(&mut self) -> u64 {
        let world = self.0.world_mut();
        world.query::<&Mover>().iter(world).map(|mover| mover.0.digest()).sum()
    }
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let ran = <&[String; 3]>::try_from(&args[..]).ok().and_then(|[label, name, n]| {
        let is_known = label == "step" && name == "bevy_ggrs";
        workloads::workload::run(label, name, n, |_, n| {
            is_known.then(|| Box::new(Rerunner::new(n)) as Box<dyn Sim>)
        })
    });
    if ran.is_none() {
        eprintln!("usage: peer-bevy-ggrs step bevy_ggrs N");
    }
    ran.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
