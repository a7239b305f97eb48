//! What is compared with what, and the targets.

use super::report::Target::{self, AtMost, Below, Shown};
use super::runner::{OURS, Run};

const TICK: &str = "median_ns_per_tick";
const FRAME: &str = "p50_ms";
const MEMORY: &str = "peak_rss_mib";
pub const WORST: &str = "worst_over_median";

pub const COLLIDE: [&str; 4] =
    ["collide-circles", "collide-mixed", "collide-static", "collide-boxes"];

/// Runs that alternate, of which the first is ours.
pub struct Row {
    /// What the command line calls it.
    pub group: &'static str,
    pub runs: Vec<Run<'static>>,
    pub ratios: Vec<Ratio>,
}

/// A field of the first run, over the least of that field in some of the others.
pub struct Ratio {
    pub field: &'static str,
    pub against: Vec<usize>,
    pub target: Target,
}

impl Row {
    fn new(workload: &'static str, n: usize) -> Self {
        Self { group: workload, runs: vec![Run { workload, name: OURS, n }], ratios: Vec::new() }
    }

    fn in_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    fn against(self, peers: &[&'static str], field: &'static str, target: Target) -> Self {
        let ours = self.runs[0];
        self.against_runs(peers.iter().map(|&name| Run { name, ..ours }), field, target)
    }

    fn against_runs(
        mut self,
        runs: impl IntoIterator<Item = Run<'static>>,
        field: &'static str,
        target: Target,
    ) -> Self {
        let place = |run| {
            self.runs.iter().position(|known| *known == run).unwrap_or_else(|| {
                self.runs.push(run);
                self.runs.len() - 1
            })
        };
        let against = runs.into_iter().map(place).collect();
        self.ratios.push(Ratio { field, against, target });
        self
    }
}

pub fn all() -> Vec<Row> {
    let mut rows = Vec::new();
    for n in [100_000, 1_000_000] {
        let row = Row::new("step", n).against(&["hecs"], TICK, Below(1.0));
        let row = row.against(&["hecs-tuned", "bevy_ecs-tuned"], TICK, Shown);
        rows.push(row.against(&["bevy_ecs"], TICK, Below(1.0)));
    }
    rows.extend([
        Row::new("step", 100).against(&["boxed"], TICK, AtMost(1.0)).against(
            &["hecs-tuned"],
            TICK,
            Shown,
        ),
        Row::new("step-types", 100_000).against(&["boxed"], TICK, AtMost(1.0)),
        Row::new("churn", 100_000).against(&["hecs-tuned"], TICK, Below(1.0)).against(
            &[],
            WORST,
            AtMost(2.0),
        ),
    ]);
    for workload in COLLIDE {
        let row = |n| Row::new(workload, n).against(&["broccoli", "parry2d"], TICK, AtMost(0.7));
        rows.extend([10_000, 100_000].map(row));
    }
    // The moving bodies of `collide-static` are too few for threads.
    for workload in COLLIDE.into_iter().filter(|&it| it != "collide-static") {
        let mut row = Row::new(workload, 300_000).in_group("threads");
        row.runs[0].name = "bluetick-threads";
        rows.push(row.against(&[OURS], TICK, Below(1.0)));
    }
    for workload in ["step", "collide-mixed"] {
        let mut save = Row::new(workload, 10_000).in_group("save");
        save.runs[0].name = "bluetick-save";
        rows.push(save.against(&[OURS], TICK, AtMost(5.0)));
    }
    let mut rollback = Row::new("step", 10_000).in_group("rollback");
    rollback.runs[0].name = "bluetick-rollback";
    let rollback = rollback.against(&["bluetick-eight"], TICK, AtMost(2.0));
    rows.push(rollback.against(&["bevy_ggrs"], TICK, AtMost(0.25)));
    let small = [Run { workload: "level-rollback", name: OURS, n: 1000 }];
    let level = Row::new("level-rollback", 100_000).in_group("rollback");
    rows.push(level.against_runs(small, TICK, AtMost(1.5)));
    for workload in ["step", "churn"].into_iter().chain(COLLIDE) {
        let tenth = [Run { workload, name: OURS, n: 100_000 }];
        let row = Row::new(workload, 1_000_000).in_group("growth");
        rows.push(row.against_runs(tenth, TICK, AtMost(15.0)).against_runs(
            tenth,
            MEMORY,
            AtMost(15.0),
        ));
    }
    rows.extend(cliffs().map(|row| row.in_group("cliffs")));
    rows.extend(scale().map(|row| row.in_group("scale")));
    rows.extend(tiles().map(|row| row.in_group("tiles")));
    rows.extend(looks().map(|row| row.in_group("looks")));
    rows.extend(physics().map(|row| row.in_group("physics")));
    rows.extend([
        Row::new("characters", 1000).against(&["rapier2d", "rapier2d-voxels"], TICK, AtMost(0.5)),
        Row::new("mix", 256).against(&["kira"], TICK, AtMost(0.33)),
        Row::new("mix-effects", 256).against(&["kira"], TICK, AtMost(0.25)).in_group("mix"),
        Row::new("sprites", 100_000)
            .against(&["bevy", "ggez"], FRAME, AtMost(0.7))
            .against(&["macroquad"], FRAME, Below(1.0))
            .against(&["ggez"], MEMORY, Below(1.0))
            .against(&["macroquad"], MEMORY, Shown),
        Row::new("sprites-offscreen", 100_000).against(
            &["wgpu-limit"],
            "move_write_p50_ms",
            AtMost(3.0),
        ),
        survivors(),
        Row::new("start-up", 1).against(&["wgpu-window"], "first_frame_ms", AtMost(1.3)),
        // Against nothing, the figure itself is held to the target.
        Row::new("sprites-offscreen", 1_000_000)
            .in_group("gpu")
            .against(&["bevy"], FRAME, AtMost(0.25))
            .against(&["wgpu-limit", "wgpu-limit-pull"], FRAME, AtMost(1.5))
            .against(&[], FRAME, AtMost(16.67)),
    ]);
    rows
}

fn survivors() -> Row {
    let mut row = Row::new("survivors", 10_000);
    for (peer, time, memory) in [("bevy", AtMost(0.33), AtMost(0.5)), ("bevy-grid", Shown, Shown)] {
        row = row
            .against(&[peer], "cpu_ms_per_frame", time)
            .against(&[peer], "cpu_ms_less_rasteriser", time)
            .against(&[peer], MEMORY, memory)
            .against(&[peer], "kills", Shown);
    }
    row
}

/// Ten times as much at rest should cost about the same, and ten times the work about ten times as much.
fn scale() -> impl Iterator<Item = Row> {
    let (at_rest, at_work) = (AtMost(1.5), AtMost(15.0));
    let rows = [
        ("scale-maps", 1000, at_work),
        ("scale-walkers", 2000, at_work),
        ("scale-dig", 5000, at_rest),
        ("scale-ground", 100_000, at_rest),
        ("scale-ground-save", 100_000, at_rest),
        ("scale-rollback", 100_000, at_rest),
        ("scale-server", 100_000, at_rest),
        ("scale-buttons", 1000, at_work),
        ("scale-trails", 5000, at_work),
        ("scale-bursts", 6000, at_work),
        ("scale-sounds", 100, at_work),
    ];
    rows.into_iter().map(|(workload, n, target)| {
        Row::new(workload, n).against_runs([Run { workload, name: OURS, n: n / 10 }], TICK, target)
    })
}

fn cliffs() -> [Row; 7] {
    let calm =
        |workload, n, most| Row::new(workload, n).against(&["bluetick-calm"], TICK, AtMost(most));
    let tenth = [Run { workload: "cliff-lines", name: OURS, n: 100 }];
    [
        Row::new("cliff-replace", 100_000).against(&[], WORST, AtMost(4.0)),
        calm("cliff-bounds", 100_000, 1.3),
        calm("cliff-shots", 10_000, 1.5),
        Row::new("cliff-lines", 1000).against_runs(tenth, TICK, AtMost(15.0)),
        calm("cliff-beams", 100_000, 3.0),
        calm("cliff-behaviours", 100_000, 1.3),
        Row::new("scale-client", 100_000).against(&[], TICK, Below(2e6)),
    ]
}

fn tiles() -> impl Iterator<Item = Row> {
    let by_size = |workload, target| {
        let small = Run { workload, name: OURS, n: 64 };
        Row::new(workload, 4096).against_runs([small], TICK, target)
    };
    let load = |workload| Row::new(workload, 1000).against(&["tiled"], TICK, AtMost(1.5));
    [
        Row::new("tiles-memory", 4096).against(&[], "bytes_a_cell", AtMost(4.0)),
        by_size("tiles-step", AtMost(1.2)),
        by_size("tiles-save", AtMost(1.2)),
        by_size("tiles-dig", AtMost(1.2)),
        by_size("tiles-draw", AtMost(1.2)).against(&["sprites"], TICK, AtMost(0.25)),
        load("tiles-load-csv"),
        load("tiles-load-zlib"),
    ]
    .into_iter()
}

fn looks() -> [Row; 3] {
    const WHOLE: &str = "ns_with_driver";
    let tenth = |workload, n: usize| [Run { workload, name: OURS, n: n / 10 }];
    [
        Row::new("looks-particles", 100_000)
            .against(&["sprites"], TICK, AtMost(0.5))
            .against(&["sprites"], WHOLE, Shown)
            .against_runs(tenth("looks-particles", 100_000), "ns_to_save", AtMost(1.2)),
        Row::new("looks-materials", 100_000)
            .against(&[], "draws", AtMost(1.0))
            .against(&["sprites"], TICK, Shown)
            .against(&["sprites"], WHOLE, Shown),
        Row::new("looks-lights", 1000)
            .against_runs(tenth("looks-lights", 1000), "draws", AtMost(1.0))
            .against_runs(tenth("looks-lights", 1000), TICK, Shown)
            .against(&[], "draws", Shown),
    ]
}

fn physics() -> impl Iterator<Item = Row> {
    let scenes = [
        ("physics-pyramid", 100),
        ("physics-pyramids", 20),
        ("physics-tumbler", 45),
        ("physics-joints", 100),
    ];
    let steps = scenes.map(|(workload, n)| {
        Row::new(workload, n).against(&["rapier2d"], TICK, AtMost(1.15)).against(
            &["box2d"],
            TICK,
            Shown,
        )
    });
    let variants = [
        ("physics-pyramid", 45, "bluetick-hooks", Shown),
        ("physics-pyramid", 45, "bluetick-save", Below(1.0)),
        ("physics-pyramids", 10, "bluetick-asleep", AtMost(0.05)),
    ];
    steps.into_iter().chain(variants.map(|(workload, n, name, target)| {
        let mut row = Row::new(workload, n);
        row.runs[0].name = name;
        row.against(&[OURS], TICK, target)
    }))
}
