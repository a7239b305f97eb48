//! A step that is run again does all that it did, and nothing twice.

use crate::recording::{file, log};
use crate::saving::Bath;
use crate::*;
use bluetick::Poster;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const CLICK: Sound = Sound::named("click");

/// Plays a 20 ms click at tick 3.
fn clicker() -> Harness {
    Harness::new(|| {
        Updates(|ctx| {
            ctx.audio_mut().load_samples(CLICK, 6000, 1, &[0.5; 120])?;
            at(ctx, 3).then(|| ctx.play(CLICK));
            Ok(())
        })
    })
}

fn loud(samples: &[f32]) -> usize {
    samples.iter().filter(|&&sample| sample > 0.25).count()
}

#[test]
fn a_click_is_heard_once_however_its_steps_are_run_again() {
    let mut game = clicker();
    let mut mixer = game.mixer(6000).unwrap();
    let saved = game.step(1).save().unwrap();
    let mut heard = listen(&mut game, &mut mixer, 7);
    heard.extend(listen(game.restore(&saved).step(7), &mut mixer, 20));
    assert_eq!((loud(&heard), game.times_played(CLICK)), (120, 1));

    let [plain, checked] = [false, true].map(|checked| {
        let mut game = clicker();
        let mut mixer = game.mixer(6000).unwrap();
        listen(if checked { game.check_rollback() } else { &mut game }, &mut mixer, 20)
    });
    assert_eq!((loud(&checked), checked), (120, plain));
}

#[test]
fn what_is_loaded_and_unloaded_goes_back_too() {
    const DOT: Texture = Texture::named("dot");
    let mut game = Harness::new(|| {
        Updates(|ctx| {
            match ctx.tick().count() {
                0 => _ = ctx.audio_mut().load_samples(CLICK, 6000, 1, &[0.5; 6000])?,
                2 => {
                    let voice = ctx.play(CLICK);
                    ctx.set_data(voice);
                }
                3 => _ = ctx.assets_mut().texture_from_pixels(DOT, 1, 1, &[9; 4])?,
                4 => ctx.audio_mut().unload(CLICK),
                _ => {}
            }
            let playing = ctx.try_data().is_some_and(|&voice| ctx.audio().is_playing(voice));
            let seen = (playing, ctx.assets().texture_size(DOT).is_some());
            ctx.add_to_checksum(seen);
            say(ctx, format!("{seen:?}"));
            Ok(())
        })
    });
    let saved = game.step(1).save().unwrap();
    let first = (said_in(&mut game, 4), game.checksum());
    assert_eq!(first.0, "(false, false), (true, false), (true, true), (false, true)");
    assert_eq!((said_in(game.restore(&saved), 4), game.checksum()), first);
    game.restore(&saved).check_rollback().step(20);
}

/// Says what is posted to it and what it reads outside, and counts its reads and effects.
#[derive(Clone, Default)]
pub struct Reader {
    pub poster: Option<Poster<u32>>,
    pub reads: Counter,
    pub effects: Counter,
}

impl State for Reader {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.poster = Some(ctx.poster());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.tick().count() % 4 == 2 {
            let read = ctx.outside(|| self.reads.bump())?;
            ctx.add_to_checksum(read);
            say(ctx, format!("read {read}"));
            let effects = self.effects.clone();
            ctx.effect(move || _ = effects.bump());
        }
        ctx.add_to_checksum(ctx.input().direction());
        Ok(())
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(number) = event.get::<u32>() {
            ctx.add_to_checksum(number);
            say(ctx, format!("post {number} at {}", ctx.tick().count()));
        }
        Ok(())
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

pub fn post(game: &mut Harness, number: u32) -> &mut Harness {
    game.state::<Reader>().poster.as_ref().unwrap().post(&number).unwrap();
    game
}

pub fn reads_and_effects(game: &Harness) -> [u32; 2] {
    [game.state::<Reader>().reads.get(), game.state::<Reader>().effects.get()]
}

#[test]
fn a_rerun_is_given_the_same_posts_and_values_and_repeats_no_effect() {
    let mut game = Harness::new(Reader::default);
    let saved = game.step(1).save().unwrap();
    let first = (log(post(game.step(3), 7).step(4)), game.checksum());
    assert_eq!(first.0, "read 0, post 7 at 4, read 1");
    assert_eq!((log(game.restore(&saved).step(7)), game.checksum()), first);
    assert_eq!(log(post(game.restore(&saved).step(3), 7).step(4)), first.0, "even if posted again");
    assert_eq!(reads_and_effects(&game), [2, 2]);
    assert_eq!(said_in(&mut game, 4), "read 2");

    let mut game = Harness::new(Reader::default);
    assert_eq!(log(post(game.check_rollback().step(4), 7).step(4)), first.0);
    assert_eq!(reads_and_effects(game.step(32)), [10, 10]);
}

#[test]
fn other_input_or_an_edit_after_a_restore_starts_a_new_future() {
    let changes: [fn(&mut Harness); 3] = [
        |game| _ = game.tap(Key::Left),
        |game| _ = game.set_focus(true),
        |game| _ = game.state_mut::<Reader>(),
    ];
    for change in changes {
        let mut game = Harness::new(Reader::default);
        let saved = game.save().unwrap();
        change(post(game.step(4), 7).step(4).restore(&saved).step(3));
        assert_eq!(log(game.step(5)), "read 0, read 2");
        assert_eq!(log(game.restore(&saved).step(8)), "read 0, read 3", "nor is the new one rerun");
    }
}

#[test]
fn a_poster_from_a_future_that_was_undone_reaches_its_own_type() {
    let mut game = Harness::new(|| {
        runs(|ctx| {
            if ctx.input().pressed(Key::N) {
                ctx.push(Reader::default());
            }
            ctx.input().pressed(Key::T).then(|| ctx.poster::<String>());
            Ok(())
        })
    });
    let saved = game.save().unwrap();
    let stale = game.tap(Key::N).step(1).state::<Reader>().poster.clone().unwrap();
    game.restore(&saved).tap(Key::T).step(3);
    stale.post(&7).unwrap();
    assert_eq!(said_in(game.step(3).tap(Key::N), 2), "post 7 at 7");
}

#[test]
fn what_a_step_posts_arrives_once_however_it_is_run_again() {
    #[derive(Clone)]
    struct Posts(Reader);

    impl State for Posts {
        fn update(&mut self, ctx: &mut Context) -> Result {
            if at(ctx, 3) { ctx.poster().post(&7_u32) } else { Ok(()) }
        }

        fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
            self.0.on_event(ctx, event)
        }

        fn save(&self) -> Option<Box<dyn State>> {
            Some(Box::new(self.clone()))
        }
    }

    let mut game = Harness::new(|| Posts(Reader::default()));
    let (before, waiting) = (game.save().unwrap(), game.step(4).save().unwrap());
    assert_eq!(log(game.restore(&before).step(20)), "post 7 at 4");
    assert_eq!(log(game.restore(&waiting).tap(Key::A).step(20)), "post 7 at 4");
    assert_eq!(log(game.restore(&before).check_rollback().tap(Key::B).step(20)), "post 7 at 4");
}

#[test]
fn a_recording_follows_every_restore() {
    let (_folder, path) = file();
    let verify = |game: Harness, ticks| {
        let (said, outcome) = (log(&game), game.finish().unwrap());
        let replay = Harness::replay(App::new("test"), Reader::default, &path).unwrap();
        assert_eq!((replay.ticks(), log(&replay)), (ticks, said));
        assert_eq!(replay.finish().unwrap(), outcome);
    };
    let record = || Harness::record(App::new("test"), Reader::default, &path).unwrap();

    let mut game = record();
    let saved = game.step(5).save().unwrap();
    game.step(5).restore(&saved).step(5);
    verify(game, 10);

    let mut game = record();
    let early = game.step(70).save().unwrap();
    let late = post(game.tap(Key::Up), 1).step(100).save().unwrap();
    post(game.restore(&early).press(Key::Left), 2).step(200).restore(&late).step(9);
    verify(game, 179);

    let mut game = record();
    game.restore(&early).step(1);
    verify(game, 71);

    let mut game = record();
    game.restore(&Harness::new(Reader::default).step(3).save().unwrap());
    assert!(game.finish().unwrap_err().to_string().contains("was not recording"));
}

#[test]
fn a_replay_goes_back_with_a_restore() {
    let (_folder, path) = file();
    let mut game = Harness::record(App::new("test"), Reader::default, &path).unwrap();
    post(game.step(90).tap(Key::Left), 7).step(90);
    let (said, outcome) = (log(&game), game.finish().unwrap());

    let app = App::new("test").arguments(["--replay".as_ref(), path.as_path()]);
    let mut replay = Harness::start(app, Reader::default).unwrap();
    let early = replay.step(5).save().unwrap();
    let late = replay.step(100).save().unwrap();
    assert!(replay.step(999).is_over() && !replay.restore(&early).is_over());
    replay.step(20).restore(&late).step(999);
    assert_eq!(reads_and_effects(&replay), [0, 0]);
    assert_eq!((log(&replay), replay.finish().unwrap()), (said, outcome));
}

#[test]
fn a_long_run_after_a_save_is_freed_without_recursion() {
    let mut game = Harness::new(|| Updates(|_| Ok(())));
    let saved = game.save().unwrap();
    assert_eq!(game.step(200_000).restore(&saved).tap(Key::A).step(1).ticks(), 1);
}

#[test]
fn an_effect_is_done_after_its_step_unless_that_fails() {
    let (seen, effects) = (Counter::default(), Counter::default());
    let (inner_seen, inner_effects) = (seen.clone(), effects.clone());
    let mut game = Harness::new(|| {
        runs(move |ctx| {
            let effects = inner_effects.clone();
            ctx.effect(move || _ = effects.bump());
            inner_seen.0.store(inner_effects.get(), Ordering::Relaxed);
            if at(ctx, 3) { Err(Error::new("failed")) } else { Ok(()) }
        })
    });
    assert_eq!((game.step(3).ticks(), seen.get(), effects.get()), (3, 2, 3));
    assert!(game.try_step(1).is_err() && effects.get() == 3);
}

/// What `outside` and a poster each say of a value.
fn refusal<T>(value: T) -> String
where
    T: Serialize + DeserializeOwned + Clone + Send + Sync + 'static,
{
    let game = runs(move |ctx| {
        let posted = ctx.poster().post(&value).unwrap_err().to_string();
        let asked = ctx.outside(|| value.clone()).err().unwrap();
        assert_eq!(asked.to_string(), posted);
        Err(asked)
    });
    Harness::new(|| game).try_step(1).unwrap_err().to_string()
}

#[test]
fn a_value_that_would_come_back_wrong_is_refused_with_the_cause() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<u8>,
        scores: Vec<u8>,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        inner: Sparse,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Lopsided(#[serde(skip_deserializing)] u8, u8);
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(u8),
    }

    let whole = Sparse { name: Some(1), scores: vec![2] };
    // By position, these scores would be read as a name of 0 and no scores.
    let sparse = Sparse { name: None, scores: vec![0] };
    for (said, cause) in [
        (refusal(serde_json::json!({"best": 3})), "`serde_json::Value`"),
        (refusal(Untagged::Number(1)), "untagged"),
        (refusal(Flat { inner: whole.clone() }), "flatten"),
        (refusal(vec![Some(sparse)]), "`skip_serializing_if` leaves out its field `name`"),
        (refusal(Lopsided(1, 2)), "skip_deserializing"),
    ] {
        assert!(said.contains(cause), "{said}");
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct SkipsTheLast(u8, #[serde(skip_deserializing)] u8);
    let nested = (whole, Some(None::<u8>), f32::INFINITY, SkipsTheLast(3, 0));
    let game = runs(move |ctx| ctx.outside(|| nested.clone()).map(|it| assert_eq!(it, nested)));
    assert_eq!(Harness::new(|| game).step(1).ticks(), 1);
}

/// The state checksum must be the same on every platform and in every release, so the file is never made anew.
#[test]
fn a_recording_in_format_2_still_plays() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-2.btr");
    assert_eq!(Harness::replay(App::new("test"), Bath::default, path).unwrap().ticks(), 130);
}
