use super::*;

fn failure(peers: &Peers, machine: usize) -> String {
    peers.failure(machine).map_or("no failure".into(), Error::to_string)
}

#[test]
fn a_game_that_is_wrong_on_purpose_is_named_by_tick_object_and_part_and_leaves_a_recording() {
    let game = duel(|ctx, scene| {
        let is_odd_one = ctx.data::<MatchStatus>().local_players().contains(&2);
        if at(ctx, 200) && is_odd_one {
            let (ship, _) = scene.iter::<Ship>().nth(1).unwrap();
            scene.node_mut(ship).unwrap().set_depth(1.0);
        }
        Ok(())
    });
    let mut peers = Peers::start(3, bad(), app(), || game.clone()).unwrap();
    peers.try_step(600);
    for machine in 0..3 {
        let message = failure(&peers, machine);
        let expected = "the host and of player 2 differ from tick 200, first in the depth of the app::rollback::Ship #1v1";
        assert!(message.contains(expected), "{message}");
        let path = message.split_once("the recording is ").unwrap().1;
        let replay = Harness::replay(app(), || game.clone(), path).map_err(|it| it.to_string());
        std::fs::remove_file(path).unwrap();
        match replay {
            Ok(replay) => assert!(machine != 2 && replay.ticks() > 200),
            Err(error) => {
                assert!(machine == 2 && error.contains("diverged at tick 200"), "{error}")
            }
        }
    }
}

#[test]
fn reading_a_device_or_the_outside_is_an_error_that_says_so() {
    type Read = fn(&mut Context) -> Result<bool>;
    let reads: [(Read, &str); 6] = [
        (|ctx| Ok(ctx.input().held(Key::Q)), "read a key or a button"),
        (|ctx| Ok(ctx.input().any_pressed()), "read the keys and buttons"),
        (|ctx| Ok(ctx.input().mouse_position().x > 0.0), "read the mouse"),
        (|ctx| Ok(ctx.input().pad(0).is_connected()), "read a pad"),
        (|ctx| ctx.outside(|| true), "from outside"),
        (|ctx| Ok(ctx.load::<u32>("best")?.is_some()), "asked for a save"),
    ];
    for (read, why) in reads {
        let game = duel(move |ctx, _| if at(ctx, 30) { read(ctx).map(drop) } else { Ok(()) });
        let mut peers = Peers::start(2, slow(), app(), || game.clone()).unwrap();
        peers.try_step(120);
        for message in [0, 1].map(|machine| failure(&peers, machine)) {
            assert!(message.contains("tick 30") && message.contains(why), "{message}");
        }
    }
}

#[test]
fn a_machine_of_another_version_rate_or_asset_is_refused_with_the_reason() {
    let folders = ["one", "two"].map(|text| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("level.txt"), text).unwrap();
        folder
    });
    let game = |folder: usize| {
        let path = folders[folder].path().to_owned();
        duel(move |ctx, _| {
            if at(ctx, 5) {
                ctx.assets_mut().set_folder(bluetick::render::AssetFolder::at(&path));
                let text = ctx.assets_mut().load_text("level.txt")?;
                ctx.add_to_checksum(text);
            }
            Ok(())
        })
    };
    for (other, folder, why) in [
        (app().version("2"), 0, r#"it has version "2 on Bluetick"#),
        (app().rate(30), 0, "it takes 30 steps a second, and the host 60"),
        (app(), 1, r#"its asset "level.txt" differs from the host's"#),
    ] {
        let mut peers = Peers::new(bad());
        peers.add(app().arguments(["--host=7"]), || game(0)).unwrap();
        peers.add(other.arguments(["--join=7"]), || game(folder)).unwrap();
        assert!(failure(peers.try_step(300), 1).contains(why), "{}", failure(&peers, 1));
        assert!(!peers[0].is_over(), "{}", failure(&peers, 0));
    }
}

#[test]
fn bad_flags_and_settings_are_refused_before_anything_starts() {
    let with = |arguments: &[&str]| app().arguments(arguments);
    let duel = |rollback| App::new("Duel").rollback(rollback);
    for (app, why) in [
        (with(&["--host=7", "--join=7"]), "not both"),
        (with(&["--players=3"]), "--players needs --host"),
        (with(&["--host=7", "--players=5"]), "this game has 2 to 4"),
        (with(&["--join=7", "--local-players=0"]), "0 cannot play at one machine"),
        (with(&["--key-file=key"]), "--key-file needs"),
        (with(&["--join=7", "--key-file=/no/such/key"]), "cannot read the key in"),
        (duel(Rollback::players(2..=9)), "use 2 to 8"),
        (duel(Rollback::players(2..=2).input_delay(31)), "use up to 30"),
        (duel(Rollback::players(2..=2).max_prediction(0)), "use 1 to 60"),
    ] {
        let error = Peers::new(Link::new()).add(app, Duel::default).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    struct Unsaved;
    impl State for Unsaved {}
    let error = Peers::start(2, Link::new(), app(), || Unsaved).unwrap_err();
    assert!(error.to_string().contains("must implement State::save"));
}

#[test]
fn the_hosts_flags_and_seed_are_everybodys() {
    let app = || app().flag::<u32>("level", "N", "where to play");
    let game = duel(|ctx, _| {
        ctx.set_data(ctx.flag::<u32>("level"));
        Ok(())
    });
    let mut peers = Peers::new(Link::new());
    peers.add(app().arguments(["--host=7", "--level=3", "--seed=1"]), || game.clone()).unwrap();
    peers.add(app().arguments(["--join=7", "--level=9", "--seed=2"]), || game).unwrap();
    assert_eq!(peers.step(90)[1].context().data::<Option<u32>>(), &Some(3));
    assert_eq!(ships(&peers[0]), ships(&peers[1]));
    assert!(peers[0].save().unwrap_err().to_string().contains("in the middle of a match"));
}
