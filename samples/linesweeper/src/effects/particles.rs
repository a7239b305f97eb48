use bluetick::prelude::*;
use serde::Serialize;

/// In pixels a tick, each tick.
const GRAVITY: f32 = 0.16;
const DRAG: f32 = 0.96;

/// Every spark on the screen. Nothing ever looks a spark up, so they are a plain list inside one
/// object that lives as long as the match.
#[derive(Clone, Default)]
pub struct Particles {
    sparks: Vec<Spark>,
}

#[derive(Clone, Serialize)]
struct Spark {
    position: Vec2,
    /// In pixels a tick.
    velocity: Vec2,
    color: Color,
    size: f32,
    /// In ticks. It waits unseen while this is negative.
    age: i32,
    life: i32,
}

impl Particles {
    /// How many sparks are flying or about to.
    pub fn count(&self) -> usize {
        self.sparks.len()
    }

    /// The splinters of a block, thrown the way that the sweep goes, `delay` ticks from now.
    pub(super) fn burst(&mut self, rng: &mut Rng, at: Vec2, color: Color, delay: i32) {
        self.sparks.extend((0..5).map(|_| Spark {
            position: at + rng.direction() * 8.0,
            velocity: rng.direction() * rng.range(0.5..4.5) + vec2(2.2, -2.6),
            color,
            size: rng.range(4.0..10.0),
            age: -delay,
            life: rng.range(26..52),
        }));
    }

    /// The dust from under a block that has been dropped.
    pub(super) fn puff(&mut self, rng: &mut Rng, at: Vec2, color: Color) {
        self.sparks.extend((0..3).map(|_| Spark {
            position: at + Vec2::X * rng.range(-14.0..14.0),
            velocity: rng.range(vec2(-1.6, -4.2)..vec2(1.6, -1.4)),
            color: color.lerp(Color::WHITE, 0.4),
            size: rng.range(2.5..5.0),
            age: 0,
            life: rng.range(14..26),
        }));
    }
}

impl Object for Particles {
    fn update(&mut self, _: &mut Me<Self>) {
        self.sparks.retain_mut(|spark| {
            spark.age += 1;
            if spark.age > 0 {
                spark.velocity = spark.velocity * DRAG + Vec2::Y * GRAVITY;
                spark.position += spark.velocity;
            }
            spark.age < spark.life
        });
    }

    fn draw(&self, canvas: &mut Draw) {
        // The scene interpolates objects, not what is inside them, so this steps back by hand.
        let behind = 1.0 - canvas.alpha();
        for spark in self.sparks.iter().filter(|spark| spark.age > 0) {
            let spent = (spark.age as f32 - behind) / spark.life as f32;
            let size = Vec2::splat(spark.size * (1.0 - 0.7 * spent));
            let chip = Rect::centered(spark.position - spark.velocity * behind, size);
            let chip = Rectangle::new(chip).rounded(1.5).rotation(spark.size + spent * 6.0);
            let color = spark.color.with_alpha(2.0 - 2.0 * spent);
            canvas.draw(chip.color(color).blend(Blend::Additive));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.sparks);
    }
}
