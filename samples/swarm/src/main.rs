//! A hundred thousand bouncing sprites, each an ordinary object, with the timings on screen.
//! The arrow keys or a stick blow on them, Space scatters them, and Escape quits.

use bluetick::prelude::*;

const SPARK: Texture = Texture::named("spark");
const ROOM: Vec2 = vec2(1280.0, 720.0);
const MOST: u32 = 5_000_000;
/// In pixels a second, and pixels a second each second.
const TOP_SPEED: Vec2 = Vec2::splat(120.0);
const WIND: f32 = 300.0;

fn main() -> ExitCode {
    App::new("Swarm")
        .resolution(Resolution::letterbox(ROOM.x as u32, ROOM.y as u32))
        .flag::<u32>("count", "N", "how many objects, up to 5000000 (100000)")
        .command_line()
        .run(Swarm::default)
}

#[derive(Clone)]
struct Spark {
    velocity: Vec2,
    tint: Color,
}

impl Object for Spark {
    fn update(&mut self, me: &mut Me<Self>) {
        let to = me.position() + self.velocity * me.dt();
        let inside = to.max(Vec2::ZERO).min(ROOM);
        self.velocity = Vec2::select(inside.cmpeq(to), self.velocity, -self.velocity);
        me.set_position(inside);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(Sprite::new(SPARK).tint(self.tint).filter(Filter::Nearest));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.velocity);
    }
}

#[derive(Default)]
struct Swarm {
    scene: Scene,
}

impl State for Swarm {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let count = ctx.flag("count").unwrap_or(100_000);
        if count > MOST {
            return Err(Error::usage(format!("--count cannot be {count}: the most is {MOST}")));
        }
        let is_corner = |x, y| x % 3 == 0 && y % 3 == 0;
        let pixel = |x, y| Color::WHITE.with_alpha(if is_corner(x, y) { 0.5 } else { 1.0 });
        ctx.assets_mut().texture_from_image(SPARK, Image::from_fn(4, 4, pixel))?;

        for _ in 0..count {
            let at = ctx.random(Vec2::ZERO..ROOM);
            let hue = at.x / ROOM.x * 0.8 + ctx.random(0.0..0.1);
            let tint = Color::hsv(hue, 0.75, ctx.random(0.5..1.0)).with_alpha(0.75);
            self.scene.add(Spark { velocity: ctx.random(-TOP_SPEED..TOP_SPEED), tint }, at);
        }
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
        if ctx.input().pressed(Key::Space) || ctx.input().pressed(PadButton::South) {
            for (_, spark) in self.scene.iter_mut::<Spark>() {
                spark.velocity = ctx.random(-TOP_SPEED..TOP_SPEED);
            }
        }
        let gust = ctx.input().direction() * WIND * ctx.dt();
        if gust != Vec2::ZERO {
            self.scene.iter_mut::<Spark>().for_each(|(_, spark)| spark.velocity += gust);
        }
        self.scene.update(ctx);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);

        let (stats, ms) = (frame.stats(), |time: Duration| time.as_secs_f32() * 1000.0);
        let report = format!(
            "{} objects\n{:.0} steps a second, {:.2} ms each (99%: {:.2})\n\
             {:.0} frames a second, {:.2} ms each (99%: {:.2})\n{:.1} s dropped\n\
             Arrows blow, Space scatters, Escape quits",
            self.scene.len(),
            stats.steps_per_second(),
            ms(stats.step_time(50.0)),
            ms(stats.step_time(99.0)),
            stats.frames_per_second(),
            ms(stats.frame_time(50.0)),
            ms(stats.frame_time(99.0)),
            stats.dropped().as_secs_f32(),
        );
        let panel = Rectangle::new(Rect::new(8.0, 8.0, 470.0, 120.0)).rounded(8.0);
        frame.draw(panel.color(Color::BLACK.with_alpha(0.85)));
        frame.text(&report, vec2(20.0, 18.0), 16.0, Color::WHITE);
    }
}
