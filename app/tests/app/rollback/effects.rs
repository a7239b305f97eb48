//! What a wrong guess may and may not do. The host holds Fire and lets go, so for some ticks the
//! client guesses that it still holds it.

use super::*;

const HUM: Sound = Sound::named("hum");
const CLICK: Sound = Sound::named("click");

/// Does something in the third tick that the host holds Fire for, and something else as it lets go.
fn tap_of_two_ticks(
    held: impl Fn(&mut Context) -> Result + 'static,
    released: fn(&mut Context),
) -> Peers {
    let mut peers = pair(duel(move |ctx, _| {
        if at(ctx, 0) {
            ctx.audio_mut().load_samples(HUM, 6000, 1, &[0.25; 60_000])?;
            ctx.audio_mut().load_samples(CLICK, 6000, 1, &[-0.25; 3000])?;
        }
        let actions = ctx.input().player(0);
        let ticks = if actions.held(Act::Fire) { ctx.try_data().unwrap_or(&0_u32) + 1 } else { 0 };
        ctx.set_data(ticks);
        if actions.released(Act::Fire) {
            released(ctx);
        }
        if ticks == 3 { held(ctx) } else { Ok(()) }
    }));
    peers[0].press(Key::Space);
    peers.step(2)[0].release(Key::Space);
    peers
}

#[test]
fn a_sound_of_a_wrong_guess_fades_at_once_and_one_of_the_correction_starts_once() {
    let play = |ctx: &mut Context| {
        ctx.play(HUM);
        Ok(())
    };
    for has_click in [false, true] {
        let mut peers =
            tap_of_two_ticks(play, if has_click { |ctx| _ = ctx.play(CLICK) } else { |_| {} });
        let (mut mixer, mut heard) = (peers[1].mixer(6000).unwrap(), vec![0.0; 200 * 90]);
        heard.chunks_mut(200).for_each(|samples| _ = (peers.step(1), mixer.fill(samples)));
        let count =
            |is_it: fn(f32) -> bool| heard.iter().step_by(2).filter(|&&it| is_it(it)).count();
        assert!((100..400).contains(&count(|it| it > 0.05)), "{}", count(|it| it > 0.05));
        let starts = heard.windows(2).filter(|it| it[0] >= -0.1 && it[1] < -0.1).count();
        assert!(starts == usize::from(has_click) && count(|it| it < -0.1) <= 3000, "{starts}");
    }
}

#[test]
fn nothing_is_written_and_nobody_quits_or_fails_on_a_wrong_guess() {
    type Deed = fn(&mut Context) -> Result;
    let deeds: [Deed; 3] = [
        |ctx| {
            ctx.quit();
            Ok(())
        },
        |ctx| {
            ctx.pop();
            Ok(())
        },
        |_| Err(Error::new("out of shots")),
    ];
    for (deed, is_fatal) in deeds.into_iter().zip([false, false, true]) {
        let (guessed, done) = (Counter::default(), Counter::default());
        let counters = (guessed.clone(), done.clone());
        let rule = move |ctx: &mut Context| {
            let done = counters.1.clone();
            counters.0.bump();
            ctx.effect(move || _ = done.bump());
            deed(ctx)
        };
        let mut peers = tap_of_two_ticks(rule, |_| {});
        let ticks = peers.step(100)[1].ticks();
        assert!(guessed.get() > 0 && done.get() == 0 && ticks > 380 && !peers[1].is_over());

        peers[0].press(Key::Space);
        peers.try_step(100);
        assert!(peers[0].is_over() && peers[1].is_over());
        assert_eq!(done.get(), if is_fatal { 0 } else { 2 });
        for machine in 0..2 {
            let failure = peers.failure(machine).map(Error::to_string);
            assert_eq!(failure.is_some_and(|it| it.contains("out of shots")), is_fatal);
        }
        assert_eq!(
            (peers[0].ticks(), peers[0].checksum()),
            (peers[1].ticks(), peers[1].checksum())
        );
    }
}

#[test]
fn a_save_is_written_only_once_its_tick_is_confirmed() {
    let (folder, mut peers) = (tempfile::tempdir().unwrap(), Peers::new(slow()));
    let game = duel(|ctx, _| {
        let actions = ctx.input().player(0);
        let ticks = if actions.held(Act::Fire) { ctx.try_data().unwrap_or(&0_u32) + 1 } else { 0 };
        ctx.set_data(ticks);
        if ticks > 0 { ctx.store(&format!("held-{ticks}"), &ticks) } else { Ok(()) }
    });
    peers.add(app().arguments(["--host=7"]), || game.clone()).unwrap();
    let store = format!("--store={}", folder.path().display());
    peers.add(app().arguments(["--join=7", &store]), || game).unwrap();
    peers.step(300)[0].press(Key::Space);
    peers.step(2)[0].release(Key::Space);
    peers.step(60).remove(1).finish().unwrap();
    let written = [1, 2, 3].map(|ticks| folder.path().join(format!("held-{ticks}.json")).exists());
    assert_eq!(written, [true, true, false]);
}
