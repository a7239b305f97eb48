//! The state in which a level is played.

use crate::ending::Ending;
use crate::fixtures::{Coin, Lit};
use crate::hero::{Hero, Returns};
use crate::level::{self, Focus, LEVELS, Layout};
use crate::progress::{Progress, Record, Run};
use crate::{SCREEN, art, controls, hud};
use bluetick::input::TouchControls;
use bluetick::prelude::*;
use bluetick::render::Transition;
use bluetick::rollback::PlayerLeft;
use bluetick::ui::Pause;

#[derive(Clone, Default)]
pub struct Play {
    pub scene: Scene,
    pub run: Run,
    pub seconds: f32,
    /// How many the level began with.
    pub coins: usize,
    /// The last lamp that was lit.
    comeback: Vec2,
    /// It runs once the beacon is lit.
    pub leaving: Option<Timer>,
}

impl Play {
    pub fn new(run: Run) -> Self {
        Self { run, ..Self::default() }
    }

    pub fn coins_taken(&self) -> usize {
        self.coins - self.scene.count::<Coin>()
    }

    /// Those who are in play, with their places.
    pub fn heroes(&self) -> impl Iterator<Item = (Handle<Hero>, &Hero, Vec2)> {
        let heroes = self.scene.iter::<Hero>().filter(|(_, hero)| hero.hearts > 0);
        heroes.filter_map(|(id, hero)| Some((id, hero, self.scene.position_of(id)?)))
    }

    fn put_back(&mut self, ctx: &mut Context, id: Handle<Hero>, place: Vec2) {
        self.scene.for_each(ctx, |hero: &mut Hero, me| {
            if me.handle() == id {
                hero.appear(me, place);
            }
        });
    }

    /// The game's own phase. Two heroes share the screen, so one who is left behind is fetched.
    fn keep_in_view(&mut self, ctx: &mut Context) {
        let by_x = |a: &(_, _, Vec2), b: &(_, _, Vec2)| a.2.x.total_cmp(&b.2.x);
        let (Some((last, _, behind)), Some((_, first, ahead))) =
            (self.heroes().min_by(by_x), self.heroes().max_by(by_x))
        else {
            return;
        };
        if first.is_grounded && ahead.x - behind.x > SCREEN.x * 0.8 {
            self.put_back(ctx, last, ahead);
        }
        let middle = behind.midpoint(ahead).max(vec2(ahead.x - SCREEN.x * 0.4, f32::MIN));
        self.scene.for_each(ctx, |_: &mut Focus, me| me.set_position(middle - vec2(0.0, 16.0)));
    }

    fn leave(&self, ctx: &mut Context) -> Result {
        let (Run { level, .. }, mut run) = (self.run, self.run);
        Progress::note(ctx, level, Record { coins: self.coins_taken(), seconds: self.seconds })?;
        run.level += 1;
        run.coins += self.coins_taken();
        run.coins_offered += self.coins;
        run.seconds += self.seconds;
        if run.level < LEVELS.len() {
            ctx.transition(Transition::wipe(30, Vec2::X));
            ctx.replace(Self::new(run));
        } else {
            ctx.transition(Transition::fade(80, Color::hex(0xfff0d0)));
            ctx.replace(Ending::new(run, self.scene.clone()));
        }
        Ok(())
    }
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        if ctx.is_in_match() && ctx.try_data::<art::Art>().is_none() {
            crate::load(ctx)?;
            let level: usize = ctx.start_value()?.unwrap_or(0);
            self.run = Run { level: level.min(LEVELS.len() - 1), has_friend: true, ..self.run };
        }
        ctx.checkpoint(&self.run)?;
        level::build(self.run.level, &mut self.scene, ctx)?;
        self.comeback = ctx.data::<Layout>().start;
        for player in 0..=usize::from(self.run.has_friend) {
            let place = self.comeback - vec2(20.0 * player as f32, 0.0);
            self.scene.add(Hero::new(player, ctx.data()), place);
        }
        self.scene.end_tick(ctx)?;
        self.coins = self.scene.count::<Coin>();
        ctx.reset_elapsed_time();
        self.on_resume(ctx, Answer::default())
    }

    fn on_suspend(&mut self, ctx: &mut Context) -> Result {
        ctx.set_touch_controls(TouchControls::new());
        Ok(())
    }

    fn on_resume(&mut self, ctx: &mut Context, _: Answer) -> Result {
        ctx.set_touch_controls(controls::touch());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Pause::open_if_asked(ctx);
        self.scene.update(ctx);
        self.scene.resolve(ctx);
        self.keep_in_view(ctx);
        self.scene.end_tick(ctx)?;
        match self.leaving.as_mut().map(Timer::tick) {
            Some(true) => self.leave(ctx)?,
            Some(false) => {}
            None => self.seconds += ctx.dt(),
        }
        Ok(())
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(&Lit { place, is_beacon }) = event.get() {
            self.comeback = place;
            self.leaving = self.leaving.or(is_beacon.then(|| Timer::after(110)));
        } else if let Some(&Returns(id)) = event.get() {
            // Beside the friend, once the friend is on firm ground.
            let friend = self.heroes().next().map(|(_, hero, place)| (hero.is_grounded, place));
            if let (true, place) = friend.unwrap_or((true, self.comeback)) {
                self.put_back(ctx, id, place);
            }
        } else if event.is::<PlayerLeft>() {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        art::draw_sky(frame, frame.data::<Layout>().sky);
        self.scene.draw(frame);
        frame.sharp(|frame| hud::draw(self, frame));
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.run, self.seconds, self.comeback, self.leaving.map(|it| it.remaining())));
    }
}
