//! Whole games that play each other over loopback.

use super::events::Echo;
use super::*;
use serde::{Deserialize, Serialize};
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

#[derive(Clone, Serialize, Deserialize)]
struct Ship {
    player: usize,
}

impl Object for Ship {
    fn update(&mut self, me: &mut Me<Self>) {
        let actions = me.input().player(self.player);
        me.move_by(actions.axis2(Act::Move));
        if actions.pressed(Act::Fire) {
            me.add(Shot, me.position());
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Shot;
impl Object for Shot {}

#[derive(Clone, Serialize, Deserialize)]
struct Chat(String);

#[derive(Clone)]
struct Hud;

impl Object for Hud {
    fn draw(&self, canvas: &mut Draw) {
        let words = format!("player {:?}", canvas.local_player());
        canvas.text(&words, Vec2::ZERO, 10.0, Color::WHITE);
    }
}

#[derive(Default)]
struct Play {
    scene: Scene,
    start: Vec2,
}

impl State for Play {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_bindings(
            Bindings::new().bind(Act::Move, Binding::ARROWS).bind(Act::Fire, Key::Space),
        );
        self.scene.add(Ship { player: 0 }, self.start);
        self.scene.add(Hud, Vec2::ZERO);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed(Key::Escape) {
            ctx.push(Updates(|_| Ok(())));
        }
        if ctx.input().pressed(Key::P) {
            ctx.pause_clock();
        }
        if ctx.input().pressed(Key::N) {
            ctx.replace(Play { start: vec2(1000.0, 0.0), ..Play::default() });
        }
        if ctx.input().pressed(Key::M) {
            (0..40).for_each(|_| ctx.send_to_server(Chat("x".repeat(1000))));
        }
        if ctx.input().pressed(Key::L) {
            ctx.leave();
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
        let clients: Vec<_> = frame.clients().collect();
        let words = format!("{} {} {clients:?}", frame.is_online(), frame.is_client());
        frame.text(&words, Vec2::ZERO, 10.0, Color::WHITE);
    }

    fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
        if let Some(event) = event.get::<NetEvent>() {
            say(ctx, format!("{event:?}"));
        }
        if event.get::<FromPlayer<Chat>>().is_some() {
            say(ctx, "chat");
        }
        if let Some(&NetEvent::Joined(player)) = event.get() {
            let ship = self.scene.add(Ship { player }, vec2(0.0, 100.0));
            self.scene.node_mut(ship).unwrap().set_owner(Some(player));
        }
        Ok(())
    }

    fn shared_scene(&mut self) -> Option<&mut Scene> {
        Some(&mut self.scene)
    }
}

fn app(arguments: &[&str]) -> App {
    let protocol = Protocol::new().object::<Ship>().object::<Shot>().message::<Chat>();
    App::new("ships").version("1").online(protocol).arguments(arguments)
}

fn start(arguments: &[&str]) -> Harness {
    Harness::start(app(arguments), Play::default).unwrap()
}

pub fn address(host: &Harness) -> String {
    host.context().address().unwrap().to_string()
}

fn heard(game: &Harness, words: &str) -> bool {
    game.context().try_data::<Log>().is_some_and(|log| log.0.iter().any(|line| line == words))
}

fn ship(game: &Harness, player: usize) -> Option<Vec2> {
    let scene = &game.state::<Play>().scene;
    scene.position_of(scene.iter::<Ship>().find(|(_, ship)| ship.player == player)?.0)
}

fn shots(game: &Harness) -> usize {
    game.state::<Play>().scene.count::<Shot>()
}

/// Steps both in turn. A datagram may take a moment, so this goes by the wall clock.
#[track_caller]
pub fn until(host: &mut Harness, client: &mut Harness, done: impl Fn(&Harness, &Harness) -> bool) {
    let began = Instant::now();
    while !done(host, client) {
        assert!(began.elapsed() < Duration::from_secs(20), "it never happened");
        client.step(1);
        host.step(1);
    }
}

fn pair(host: &[&str], client: &[&str]) -> (Harness, Harness) {
    let mut host = start(&[&["--host", "0"], host].concat());
    let mut client = start(&[&["--join", &address(&host)], client].concat());
    until(&mut host, &mut client, |_, client| ship(client, 1).is_some());
    (host, client)
}

#[test]
fn the_same_code_plays_offline_as_host_and_as_client() {
    let mut offline = start(&[]);
    assert_eq!(shots(offline.tap(Key::Space).step(2)), 1);

    let (mut host, mut client) = pair(&[], &[]);
    assert!(address(&host).starts_with("127.0.0.1:"));
    assert!(heard(&host, "Joined(1)") && heard(&client, "Connected(1)"));
    assert_eq!(client.state::<Play>().scene.len(), 3, "two ships and its own HUD");

    client.press(Key::Right).tap(Key::Space).step(1).release(Key::Right);
    assert_eq!(ship(&client, 1), Some(vec2(1.0, 100.0)), "its own ship answers at once");
    assert_eq!(shots(&client), 0);
    until(&mut host, &mut client, |_, client| shots(client) == 1);
    assert_eq!([0, 1].map(|player| ship(&host, player)), [Some(Vec2::ZERO), ship(&client, 1)]);
}

#[test]
fn drawing_can_see_who_is_playing() {
    let (mut offline, (mut host, mut client)) = (start(&[]), pair(&[], &[]));
    assert!(offline.step(1).shows("player Some(0)") && offline.shows("false false []"));
    assert!(host.shows("player Some(0)") && host.shows("true false [1]"));
    assert!(client.shows("player Some(1)") && client.shows("true true [1]"));
}

#[test]
fn the_match_goes_on_under_a_menu_and_hears_only_remote_players() {
    let (mut host, mut client) = pair(&[], &[]);
    client.press(Key::Space);
    until(&mut host, &mut client, |host, _| shots(host) == 1);
    host.tap(Key::Escape).step(1).press(Key::Right);
    client.press(Key::Down);
    until(&mut host, &mut client, |host, _| ship(host, 1).unwrap().y > 120.0);
    assert_eq!((ship(&host, 0), shots(&host)), (Some(Vec2::ZERO), 1));

    client.release(Key::Space).tap(Key::Escape).step(2).tap(Key::Space);
    let (stopped, later) = (ship(&client, 1), host.ticks() + 60);
    until(&mut host, &mut client, |host, _| host.ticks() > later);
    assert_eq!((ship(&client, 1), ship(&host, 1), shots(&host)), (stopped, stopped, 1));
}

#[test]
fn a_post_reaches_the_match_under_its_menu_only_online() {
    #[derive(Default)]
    struct Match(Scene, Echo);

    impl State for Match {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.push(Updates(|_| Ok(())));
            self.1.init(ctx)
        }

        fn on_event(&mut self, ctx: &mut Context, event: Event) -> Result {
            self.1.on_event(ctx, event)
        }

        fn shared_scene(&mut self) -> Option<&mut Scene> {
            Some(&mut self.0)
        }
    }

    for (arguments, arrives) in [(&["--host", "0"][..], true), (&[], false)] {
        let mut game = Harness::start(app(arguments), Match::default).unwrap();
        game.state::<Match>().1.poster.as_ref().unwrap().post(&"news".into()).unwrap();
        assert_eq!(heard(game.step(1), "news"), arrives);
    }
}

#[test]
fn a_host_in_a_test_prints_nothing() {
    let output = bluetick_rigs::child(|| _ = start(&["--host", "0"])).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn an_online_game_neither_pauses_nor_is_saved() {
    let mut host = start(&["--host", "0"]);
    assert_eq!(host.tap(Key::P).step(10).ticks(), 10);
    assert!(host.save().err().unwrap().to_string().contains("while it is online"));
}

#[test]
fn leaving_is_heard_at_the_other_end() {
    let (mut host, mut client) = pair(&[], &[]);
    client.tap(Key::L);
    until(&mut host, &mut client, |host, _| heard(host, "Left(1)"));
    assert!(!client.context().is_online() && !client.is_over());

    let (mut host, mut client) = pair(&[], &[]);
    host.tap(Key::L);
    until(&mut host, &mut client, |_, client| client.is_over());
    assert!(heard(&client, "Disconnected(Ended)"));
}

#[test]
fn what_a_client_sends_as_it_leaves_or_ends_arrives_before_it_has_left() {
    for leaves in [true, false] {
        let (mut host, mut client) = pair(&[], &[]);
        client.tap(Key::M);
        if leaves {
            assert!(!client.tap(Key::L).step(1).context().is_online());
        } else {
            client.step(1);
            client.finish().unwrap();
        }
        let (mut said, began) = (Vec::new(), Instant::now());
        while !heard(&host, "Left(1)") && began.elapsed() < Duration::from_secs(20) {
            said.push(said_in(&mut host, 1));
            std::thread::sleep(Duration::from_millis(2));
        }
        assert_eq!(said.concat().replace(", ", ""), "chat".repeat(40) + "Left(1)");
    }
}

#[test]
fn clients_follow_the_host_to_its_next_level_and_both_replay() {
    let ((_a, ours), (_b, theirs)) = (crate::recording::file(), crate::recording::file());
    let [a, b] = [&ours, &theirs].map(|path| ["--record", path.to_str().unwrap()]);
    let (mut host, mut client) = pair(&a, &b);
    until(host.tap(Key::N), &mut client, |_, client| ship(client, 1).is_none());
    assert_eq!([&host, &client].map(|game| ship(game, 0)), [Some(vec2(1000.0, 0.0)); 2]);
    for (game, recording) in [(host, ours), (client, theirs)] {
        let outcome = game.finish().unwrap();
        let replay = Harness::replay(app(&[]), Play::default, recording).unwrap();
        assert_eq!(replay.finish().unwrap(), outcome);
    }
}

#[test]
fn joining_in_the_background_connects_or_ends_with_the_reason() {
    let join = |address: String| {
        let menu = runs(move |ctx| {
            ctx.join_in_background(&address, None)?;
            ctx.replace(Play::default());
            Ok(())
        });
        Harness::start(app(&[]), || menu).unwrap()
    };
    let mut host = start(&["--host", "0"]);
    let mut client = join(address(&host));
    until(&mut host, client.step(1), |_, client| ship(client, 1).is_some());

    let mut lost = join("127.0.0.1:0".into());
    let error = (0..10_000_000).find_map(|_| lost.try_step(1).err()).unwrap().to_string();
    assert!(error.contains("give the host's own address and port"), "{error}");
}

#[test]
fn a_refused_client_fails_with_the_reason() {
    let mut host = start(&["--host", "0"]);
    let client = app(&["--join", &address(&host)]).version("2");
    let mut client = Harness::start(client, Play::default).unwrap();
    let error = (0..100_000).find_map(|_| client.try_step(1).err().or(host.try_step(1).err()));
    let expected = r#"the host refused this player: it has version "1", and you have "2""#;
    assert_eq!(error.unwrap().to_string(), expected);
}

#[test]
fn a_menu_can_join_but_not_with_a_scene_that_is_already_filled() {
    #[derive(Clone)]
    struct Address(String);
    fn join(ctx: &mut Context) -> Result {
        ctx.join(&ctx.data::<Address>().0.clone(), None)
    }
    struct Menu(String, bool);
    impl State for Menu {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.set_data(Address(self.0.clone()));
            if self.1 {
                join(ctx)?;
            }
            ctx.push(Play::default());
            Ok(())
        }

        fn steps_when_covered(&self) -> bool {
            !self.1
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            join(ctx)
        }
    }
    let mut host = start(&["--host", "0"]);
    let mut client = Harness::start(app(&[]), || Menu(address(&host), true)).unwrap();
    until(&mut host, &mut client, |_, client| ship(client, 1).is_some());

    let mut late = Harness::start(app(&[]), || Menu(address(&host), false)).unwrap();
    let error = late.try_step(1).unwrap_err().to_string();
    assert!(error.contains("Hud was added to the shared scene before the game joined"), "{error}");
}

#[test]
fn both_ends_record_and_replay_and_trace_the_same_worlds() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("key"), "\u{feff}open sesame\r\n").unwrap();
    let files = |end: &str| [path("key"), path(end), path(&format!("{end}.trace"))];
    let (ours, theirs) = (files("host"), files("client"));
    let [a, b] = [&ours, &theirs]
        .map(|[key, record, trace]| ["--key-file", key, "--record", record, "--trace", trace]);
    let (mut host, mut client) = pair(&a, &b);
    client.press(Key::Down).tap(Key::Space);
    until(&mut host, &mut client, |host, _| ship(host, 1).unwrap().y > 150.0);
    std::fs::remove_file(path("key")).unwrap();

    for (game, [_, record, _]) in [(host, &ours), (client, &theirs)] {
        let outcome = game.finish().unwrap();
        let replay = Harness::replay(app(&[]), Play::default, record).unwrap();
        assert_eq!((shots(&replay), replay.finish().unwrap()), (1, outcome));
    }
    let [sent, applied] = [ours, theirs].map(|[.., trace]| {
        let text = std::fs::read_to_string(trace).unwrap();
        let lines = text.lines().filter(|line| line.starts_with(r#"{"kind":"sync","tick":"#));
        lines.map(String::from).collect::<Vec<_>>()
    });
    assert!(applied.len() > 30 && applied.iter().all(|line| sent.contains(line)));
}

#[test]
fn a_resumed_match_goes_on_offline_and_is_recorded_so() {
    let ((_a, first), (_b, second)) = (crate::recording::file(), crate::recording::file());
    let (mut host, mut client) = pair(&["--record", first.to_str().unwrap()], &[]);
    until(&mut host, client.tap(Key::Space), |host, _| shots(host) == 1);
    let steps = host.ticks();
    host.finish().unwrap();

    let flags = ["--resume", first.to_str().unwrap(), "--record", second.to_str().unwrap()];
    let mut game = start(&flags);
    assert!(game.step(steps).context().is_online() && shots(&game) == 1);
    assert!(!game.tap(Key::Space).step(3).context().is_online() && shots(&game) == 2);
    let outcome = game.finish().unwrap();
    let replay = Harness::replay(app(&[]), Play::default, second).unwrap();
    assert_eq!(replay.finish().unwrap(), outcome);
}

#[test]
fn a_headless_host_keeps_to_the_wall_clock() {
    let began = Instant::now();
    let dedicated = Updates(|ctx| ctx.is_unattended().then_some(()).ok_or(Error::new("attended")));
    let app = app(&["--headless", "--host", "0", "--ticks", "30"]);
    let output = bluetick_rigs::child(|| _ = app.run(|| dedicated)).output().unwrap();
    let [said, warned] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(said.contains("ticks=30 ") && warned.starts_with("hosting on 127."), "{output:?}");
    assert!(began.elapsed() > Duration::from_millis(480));
}

#[test]
fn bad_flags_are_named() {
    let host = start(&["--host", "0"]);
    for (arguments, words) in [
        (&["--host", "0", "--join", "1"][..], "give --host or --join, not both"),
        (&["--key-file", "key"], "--key-file needs --host or --join"),
        (&["--host", "0", "--key-file", "no-such-key"], "cannot read the key in no-such-key"),
        (&["--host", "0", "--key-file", "key", "--trace", "key"], "key is given for two flags"),
        (&["--host", "70000"], "give a port, or host:port"),
        (&["--join", "0"], "give the host's own address and port"),
        (&["--host", &address(&host)], "cannot use the address"),
    ] {
        let error = Harness::start(app(arguments), Play::default).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
