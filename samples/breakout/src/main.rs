//! Breakout. The arrows move the paddle, Space serves and Escape pauses.

use bluetick::prelude::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const PADDLE: Vec2 = vec2(160.0, 20.0);

#[derive(Clone)]
struct Paddle;

impl Object for Paddle {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(PADDLE).fixed())
    }

    fn update(&mut self, me: &mut Me<Self>) {
        let x = me.position().x + me.input().direction().x * 900.0 * me.dt();
        me.set_position(me.position().with_x(x.clamp(100.0, SCREEN.x - 100.0)));
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, PADDLE), Color::WHITE);
    }
}

const BOUNCE: Sound = Sound::named("bounce");
const MISS: Sound = Sound::named("miss");

#[derive(Clone)]
struct Ball {
    speed: f32,
    heading: Vec2,
}

#[derive(Clone)]
struct Missed;

impl Object for Ball {
    fn body(&self) -> Option<Body> {
        Some(Body::circle(9.0))
    }

    fn update(&mut self, me: &mut Me<Self>) {
        if me.parent().is_some() && me.input().pressed(Key::Space) {
            me.clear_parent();
            self.heading = vec2(me.random(-0.5..0.5), -1.0).normalize();
        }
        me.move_by(self.heading * self.speed * me.dt());
    }

    fn on_contact(&mut self, me: &mut Me<Self>, contact: &Contact) {
        me.separate(contact);
        if self.heading.dot(contact.normal()) <= 0.0 {
            return; // Already leaving, as after the first of two bricks side by side.
        }
        let Vec2 { x, y } = self.heading.reflect(contact.normal());
        self.heading = vec2(x, y + 0.1 * y.signum()).normalize(); // Never quite level.
        if me.is::<Paddle>(contact.other())
            && let Some(paddle) = me.position_of(contact.other())
        {
            self.heading = vec2(me.position().x - paddle.x, -70.0).normalize();
        }
        me.play(BOUNCE.pitch(2.0 - me.position().y / SCREEN.y));
    }

    fn on_remove(&mut self, me: &mut Me<Self>) {
        me.raise(Missed);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.circle(Vec2::ZERO, 9.0, Color::WHITE);
    }
}

const BRICK: Vec2 = vec2(96.0, 32.0);

#[derive(Clone)]
struct Brick(u32);

#[derive(Clone)]
struct Scored(u32);

impl Object for Brick {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(BRICK).fixed())
    }

    fn on_contact(&mut self, me: &mut Me<Self>, _: &Contact) {
        me.set_for_deletion(true);
        me.raise(Scored(10 * self.0));
    }

    fn draw(&self, canvas: &mut Draw) {
        let color = Color::hsv(self.0 as f32 / 7.0, 0.6, 0.95);
        canvas.draw(
            Rectangle::new(Rect::centered(Vec2::ZERO, BRICK - 4.0)).rounded(5.0).color(color),
        );
    }
}

#[derive(Clone)]
struct Wall(Vec2);

impl Object for Wall {
    fn body(&self) -> Option<Body> {
        Some(Body::rect(self.0).fixed())
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.rect(Rect::centered(Vec2::ZERO, self.0), Color::hex(0x2a3550));
    }
}

/// Each digit is a brick, worth ten times that.
const LEVELS: [&[&str]; 3] = [
    &["..33333333..", "..22222222..", "..11111111.."],
    &[".....55.....", "...444444...", ".3333333333.", "22..2222..22"],
    &["6.6.6..6.6.6", "555555555555", ".4.4.44.4.4.", "333......333", "..22222222.."],
];

#[derive(Default)]
struct Play {
    scene: Scene,
    level: usize,
    lives: u32,
    score: u32,
}

impl Play {
    fn start_level(&mut self, ctx: &mut Context) -> Result {
        self.scene = Scene::new();
        self.scene.set_bounds(Rect::from_corners(Vec2::ZERO, SCREEN));
        self.scene.add(Wall(vec2(SCREEN.x, 112.0)), vec2(SCREEN.x / 2.0, 0.0));
        for x in [0.0, SCREEN.x] {
            self.scene.add(Wall(vec2(40.0, SCREEN.y)), vec2(x, SCREEN.y / 2.0));
        }
        for (y, row) in LEVELS[self.level].iter().enumerate() {
            for (x, digit) in row.chars().enumerate() {
                if let Some(worth) = digit.to_digit(10) {
                    let place = vec2(112.0, 150.0) + BRICK * vec2(x as f32, y as f32);
                    self.scene.add(Brick(worth), place);
                }
            }
        }
        let paddle = self.scene.add(Paddle, vec2(SCREEN.x / 2.0, 680.0));
        self.serve_from(paddle);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn serve_from(&mut self, paddle: Handle<Paddle>) {
        let ball = Ball { speed: 480.0 + 80.0 * self.level as f32, heading: Vec2::ZERO };
        self.scene.add_child(paddle, ball, vec2(0.0, -20.0));
    }
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.lives = 3;
        self.start_level(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let is_clear = self.scene.count::<Brick>() == 0;
        if self.lives == 0 {
            ctx.pop_with(format!("Game over: {} points", self.score));
        } else if is_clear && self.level + 1 == LEVELS.len() {
            ctx.pop_with(format!("You won: {} points", self.score));
        } else if is_clear {
            self.level += 1;
            self.start_level(ctx)?;
        } else {
            bluetick::ui::Pause::open_if_asked(ctx);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(Scored(points)) = event.get() {
            self.score += points;
        } else if event.is::<Missed>() {
            ctx.play(MISS);
            self.lives -= 1;
            let (paddle, _) = self.scene.first::<Paddle>().expect("each level has one");
            self.serve_from(paddle);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let Self { scene, level, lives, score } = self;
        frame.clear(Color::hex(0x10141f));
        scene.draw(frame);
        let status = format!("Level {}      Lives {lives}      Score {score}", level + 1);
        frame.text(&status, vec2(20.0, 12.0), 26.0, Color::WHITE);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.level, self.lives, self.score));
    }
}

#[derive(Default)]
struct Title {
    ui: bluetick::ui::Ui,
    result: Option<String>,
}

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        for (sound, hertz, seconds) in [(BOUNCE, 330.0, 0.08), (MISS, 110.0, 0.5)] {
            let tone = |t| 0.3 * math::sin(std::f32::consts::TAU * hertz * t) * (1.0 - t / seconds);
            ctx.audio_mut().load_fn(sound, Duration::from_secs_f32(seconds), tone)?;
        }
        bluetick::ui::Settings::new().load(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.ui.menu(ctx, self.result.as_deref().unwrap_or("Breakout"));
        menu.button("Play").then(|| ctx.push(Play::default()));
        menu.button("Quit").then(|| ctx.quit());
        Ok(())
    }

    fn on_resume(&mut self, _: &mut Context, answer: Answer) -> Result {
        self.result = answer.take();
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }
}

fn app() -> App {
    App::new("Breakout").resolution(Resolution::letterbox(1280, 720)).command_line()
}

fn main() -> ExitCode {
    app().run(Title::default)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place<T: Object>(game: &Harness) -> Option<Vec2> {
        game.try_state::<Play>()?.scene.position_of_first::<T>()
    }

    #[test]
    fn a_pause_holds_the_ball_and_quitting_leads_to_the_title() {
        let mut game = Harness::new(Title::default);
        game.step(1).tap(Key::Enter).step(1).tap(Key::Space).step(10).tap(Key::Escape).step(1);
        let ball = place::<Ball>(&game);
        assert!(game.step(60).shows("Paused") && place::<Ball>(&game) == ball);
        assert!(game.click("Quit").click("Yes").is_top::<Title>());
    }

    #[test]
    fn three_misses_end_the_game() {
        let mut game = Harness::new(Title::default);
        game.step(1).tap(Key::Enter).step(1);
        for (misses, away) in [(1, Key::Left), (2, Key::Right), (3, Key::Left)] {
            game.tap(Key::Space).press(away);
            game.step_until(3600, |game| game.times_played(MISS) == misses).release(away).step(2);
        }
        assert!(game.shows("Game over"));
    }

    #[test]
    fn a_bot_wins_and_its_recording_replays() -> Result {
        let file = std::env::temp_dir().join(format!("breakout-{}.btr", std::process::id()));
        let mut game = Harness::record(app(), Title::default, &file)?;
        game.step(1).tap(Key::Enter).step(1);
        while let Some(paddle) = place::<Paddle>(&game) {
            assert!(game.ticks() < 100_000, "the ball is stuck");
            let ball = place::<Ball>(&game).unwrap_or(paddle);
            let aim = ball.x + 50.0 * math::sin(game.ticks() as f32 / 100.0);
            game.move_stick(0, Side::Left, Vec2::X * (aim - paddle.x) / 20.0);
            game.tap(Key::Space).step(2);
        }
        assert!(game.step(1).shows("You won: 2820 points"));
        let played = game.finish()?;

        let replayed = Harness::replay(app(), Title::default, &file)?.finish()?;
        assert_eq!(replayed, played);
        Ok(std::fs::remove_file(file)?)
    }
}
