use super::*;
use bluetick::render::Screen;
use bluetick::ui::Pause;

fn mash(peers: &mut Peers, count: usize, steps: u64) {
    let mut rng = Rng::new(3);
    for _ in 0..steps {
        let (machine, key) =
            (rng.range(0..count), [Key::W, Key::A, Key::S, Key::D, Key::Space][rng.range(0..5)]);
        _ = if rng.chance(0.5) { peers[machine].press(key) } else { peers[machine].release(key) };
        peers.step(1);
    }
}

#[test]
fn four_machines_on_a_bad_link_end_alike_with_one_recording_that_replays() {
    let (folder, mut peers) = (tempfile::tempdir().unwrap(), Peers::new(bad()));
    let path = |machine: usize, kind: &str| folder.path().join(format!("{machine}.{kind}"));
    for machine in 0..4 {
        let role = if machine == 0 { ["--host=7", "--players=4"] } else { ["--join=7", "--mute"] };
        let own =
            [format!("--seed={machine}"), format!("--record={}", path(machine, "btr").display())];
        let trace = [format!("--trace={}", path(machine, "trace").display()), "--ticks=900".into()];
        let arguments = role.map(String::from).into_iter().chain(own).chain(trace);
        peers.add(app().arguments(arguments), Duel::default).unwrap();
    }
    peers[2].resize(Screen::new(333, 777)).set_focus(false);
    mash(&mut peers, 4, 1400);
    let last = ships(&peers[0]);
    assert!(last.iter().all(|&(_, shots)| shots > 3), "{last:?}");
    let outcomes =
        [(); 4].map(|()| Some(peers.remove(0)).filter(Harness::is_over).unwrap().finish().unwrap());
    assert!(
        outcomes[0].to_string().starts_with("ticks=900 checksum=") && outcomes == [outcomes[0]; 4]
    );

    let recording = std::fs::read(path(0, "btr")).unwrap();
    let confirmed = bluetick_rigs::Trace::read(path(0, "trace")).syncs;
    assert!(recording.len() < 12_000 && confirmed.len() == 900, "{} bytes", recording.len());
    for machine in 1..4 {
        let trace = bluetick_rigs::Trace::read(path(machine, "trace"));
        assert!(
            trace.syncs == confirmed && trace.steps.len() == 900 && trace.rollbacks.len() > 100
        );
        assert!(std::fs::read(path(machine, "btr")).unwrap() == recording);
    }
    let replay =
        Harness::replay(app().arguments(["--check-rollback"]), Duel::default, path(0, "btr"))
            .unwrap();
    assert_eq!((ships(&replay), replay.finish().unwrap()), (last, outcomes[0]));
}

#[test]
fn a_button_that_is_held_while_packets_are_late_is_one_press() {
    let mut peers = pair(Duel::default());
    peers[1].press(Key::Space);
    peers.step(2).set_link(slow().loss(1.0)).step(60);
    assert!(peers.status(0).unwrap().is_waiting());
    assert_eq!(ships(&peers[0])[1].1, 1);
    peers.set_link(slow()).step(120);
    assert_eq!([0, 1].map(|machine| ships(&peers[machine])[1].1), [1; 2]);
}

#[test]
fn own_input_acts_after_the_delay_and_anothers_is_rolled_in() {
    let mut peers = pair(Duel::default());
    let start = ships(&peers[0])[0].0;
    peers[0].press(Key::D);
    assert_eq!(ships(&peers.step(2)[0])[0].0, start + vec2(4.0, 0.0));
    while ships(&peers[1])[0].0 == start {
        peers.step(1);
    }
    let status = peers.status(1).unwrap();
    assert!(
        (4..=8).contains(&status.rollback_depth()) && status.ping().as_millis().abs_diff(215) < 25,
        "{status:?}"
    );
    assert_eq!((status.players(), status.local_players(), status.input_delay()), (2, 1..2, 1));
    assert!(
        status.is_confirmed(peers[1].ticks() - 12) && !status.is_confirmed(peers[1].ticks() - 1)
    );
    assert!(ships(&peers[1])[0].0.x >= start.x + 20.0);
}

#[test]
fn two_at_one_machine_have_the_first_two_bindings() {
    let mut peers = Peers::new(slow());
    peers.add(app().arguments(["--host=7", "--players=3"]), Duel::default).unwrap();
    peers.add(app().arguments(["--join=7", "--local-players=2"]), Duel::default).unwrap();
    let start = ships(&peers.step(120)[0]);
    peers[1].press(Key::D).press(Key::Down);
    peers[0].press(Key::Down);
    let now = ships(&peers.step(60)[0]);
    let ways = [0, 1, 2].map(|player| (now[player].0 - start[player].0).normalize_or_zero());
    assert_eq!(ways, [Vec2::ZERO, Vec2::X, Vec2::Y]);
}

#[test]
fn a_player_who_leaves_is_gone_at_one_tick_and_then_does_nothing() {
    let mut peers = Peers::start(3, bad(), app(), Duel::default).unwrap();
    peers[1].press(Key::D);
    peers.step(100)[1].close();
    assert!(peers.step(100)[1].is_over());
    let [left, seen] = [0, 2].map(|machine| peers[machine].state::<Duel>().left.clone());
    assert!(matches!(left[..], [(1, 80..=120)]) && left == seen, "{left:?} {seen:?}");
    let place = ships(&peers[0])[1];
    assert_eq!(ships(&peers.step(60)[2])[1], place);
    drop(peers.remove(0));
    assert!(peers.step(30)[1].is_over());
}

#[test]
fn a_fast_clock_and_a_stall_end_level_with_nobody_gone() {
    let mut peers = Peers::start(3, bad(), app(), Duel::default).unwrap();
    peers
        .set_clock_speed(1, 1.02)
        .step(1200)
        .set_clock_speed(2, 0.0)
        .step(180)
        .set_clock_speed(2, 1.0)
        .step(600);
    let ticks = [0, 1, 2].map(|machine| peers[machine].ticks());
    assert!(ticks.iter().all(|tick| tick.abs_diff(ticks[0]) <= 3) && ticks[0] > 1600, "{ticks:?}");
    assert!(peers[0].state::<Duel>().left.is_empty());
}

#[test]
fn a_machine_at_half_speed_slows_the_match_and_one_at_a_tenth_is_put_out() {
    let mut peers = pair(Duel::default());
    peers.set_clock_speed(1, 0.5).step(3000);
    assert!(peers[0].state::<Duel>().left.is_empty() && peers[0].ticks() < 2000);
    peers.set_clock_speed(1, 0.1).try_step(3000);
    assert!(peers.failure(1).unwrap().to_string().contains("kept the others waiting"));
}

#[test]
fn a_pause_menu_is_one_machines_and_stops_nothing() {
    let mut peers = pair(duel(|ctx, _| {
        Pause::open_if_asked(ctx);
        Ok(())
    }));
    peers[1].press(Key::D).tap(Key::Escape);
    let (ticks, place) = (peers.step(30)[0].ticks(), ships(&peers[0])[1].0);
    assert!(peers[1].shows("Paused") && !peers[0].shows("Paused"));
    peers[1].release(Key::D).tap(Key::A);
    assert!(peers.step(100)[0].ticks() >= ticks + 99 && ships(&peers[0])[1].0 == place);

    // It works while the match waits, too.
    peers.set_link(slow().loss(1.0)).step(30)[1].tap(Key::Escape);
    assert!(!peers.step(5)[1].shows("Paused"));
    peers.set_link(slow()).step(30)[1].press(Key::D);
    assert!(ships(&peers.step(30)[0])[1].0.x > place.x);
}

#[test]
fn a_smoothed_object_glides_to_its_correction() {
    let [plain, smoothed] = [false, true].map(|is_smoothed| {
        let mut peers = pair(duel(move |ctx, scene| {
            scene.for_each(ctx, |_: &mut Ship, me| me.set_smoothed(is_smoothed));
            Ok(())
        }));
        peers[0].press(Key::D);
        let drawn = |peers: &mut Peers| peers.step(1)[1].draw(1.0)[0].bounds().center().x;
        let places = Vec::from_iter((0..60).map(|_| drawn(&mut peers)));
        assert!((places[59] - ships(&peers[1])[0].0.x).abs() < 0.01);
        places.windows(2).map(|it| it[1] - it[0]).fold(0.0, f32::max)
    });
    assert!(plain >= 20.0 && smoothed < plain / 2.0, "{plain} and {smoothed}");
}
