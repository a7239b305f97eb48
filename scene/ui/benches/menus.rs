//! What a list costs by its length, and what a menu that does not change allocates.

use bluetick_render::DrawList;
use bluetick_scene::prelude::*;
use bluetick_ui::Ui;
use std::process::ExitCode;
use std::time::Instant;

const STEPS: u32 = 2000;

struct Game {
    ui: Ui,
    step: Step,
    list: DrawList,
    selected: usize,
}

impl Game {
    fn new() -> Self {
        Self { ui: Ui::new(), step: Step::default(), list: DrawList::new(), selected: 0 }
    }

    fn frame(&mut self, rows: usize) {
        self.step.begin(self.step.tick().next());
        let mut menu = self.ui.menu(&mut self.step, "Scores");
        menu.list(&mut self.selected, rows, 10, |row| {
            std::fmt::from_fn(move |f| write!(f, "Player {row}\t{}", row * 7))
        });
        menu.slider("Zoom", &mut 1.5, 1.0..=3.0);
        menu.button("Back");
        self.list.begin(self.step.screen());
        self.ui.draw(&mut Frame::new(&mut self.list, &self.step, 1.0));
    }

    /// Seconds a frame, while it scrolls by `stride` rows in each.
    fn time(&mut self, rows: usize, stride: usize) -> f64 {
        let start = Instant::now();
        for _ in 0..STEPS {
            self.selected = (self.selected + stride) % rows;
            self.frame(rows);
        }
        start.elapsed().as_secs_f64() / f64::from(STEPS)
    }
}

fn main() -> ExitCode {
    let mut is_met = true;
    for (what, stride) in [("at rest", 0), ("scrolling by a row a step", 1)] {
        let mut rounds =
            [(); 15].map(|()| [100, 10_000].map(|rows| Game::new().time(rows, stride)));
        rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
        let [short, long] = rounds[7];
        println!(
            "10,000 rows over 100, {what}: {:.2}x ({:.1} µs a frame); the target is 1.5x",
            long / short,
            long * 1e6
        );
        is_met &= long / short <= 1.5;
    }
    let mut game = Game::new();
    game.time(10_000, 0);
    let count = allocation_counter::measure(|| _ = game.time(10_000, 0)).count_total;
    println!(
        "allocations in {STEPS} frames of a menu that does not change: {count}; the target is 0"
    );
    ExitCode::from(u8::from(!is_met || count > 0))
}
