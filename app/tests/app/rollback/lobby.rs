use super::*;
use bluetick::ui::Pause;

struct Title;

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.set_start_value(&String::from("caves"))?;
        ctx.push(Lobby::new().address("7"));
        Ok(())
    }
}

/// A duel that ends when the second player has fired.
#[derive(Clone, Default)]
struct Round(Duel, Option<String>);

impl State for Round {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.1 = ctx.start_value()?;
        self.0.init(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Pause::open_if_asked(ctx);
        if ctx.input().player(1).pressed(Act::Fire) {
            ctx.pop();
        }
        self.0.update(ctx)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app() -> App {
    App::new("Duel").rollback(Rollback::players(2..=4).starts_with::<Round>())
}

fn meet(peers: &mut Peers) {
    peers.step(5)[0].click("Host");
    peers.step(5)[0].click("Start");
    assert!(peers.step(60)[0].shows("Players: 1"), "one is too few");
    assert!(peers[1].click("Join").step(1).shows("Connecting"));
    assert!(peers.step(90)[1].shows("Players: 2") && peers[1].shows("Waiting for the host"));
    peers[0].click("Start");
    peers.step(90);
    for machine in 0..2 {
        assert_eq!(peers[machine].state::<Round>().1.as_deref(), Some("caves"));
    }
}

#[test]
fn players_meet_in_the_lobby_and_come_back_to_it() {
    let (folder, mut peers) = (tempfile::tempdir().unwrap(), Peers::new(bad()));
    let path = folder.path().join("run.btr");
    peers.add(app().arguments(["--record".as_ref(), path.as_os_str()]), || Title).unwrap();
    peers.add(app(), || Title).unwrap();

    meet(&mut peers);
    peers[1].tap(Key::Space);
    peers.step(120);
    assert!([0, 1].iter().all(|&it| peers[it].is_top::<Lobby>() && !peers[it].shows("ended")));

    meet(&mut peers);
    peers[0].tap(Key::Escape);
    peers.step(5)[0].click("Quit").step(1).click("Yes");
    assert!(peers.step(60)[0].is_top::<Lobby>() && peers[1].shows("the host ended the game"));

    let outcome = peers.remove(0).finish().unwrap();
    assert_eq!(Harness::replay(app(), || Title, &path).unwrap().finish().unwrap(), outcome);
    let last_match = Harness::replay(app(), || Title, folder.path().join("run.match.btr")).unwrap();
    assert!(last_match.ticks() > 30 && last_match.state::<Round>().1.is_some());
}

#[test]
fn the_lobby_says_why_nobody_answered() {
    let mut peers = Peers::new(Link::new());
    peers.add(app(), || Title).unwrap().step(2).click("Join");
    assert!(peers.step(1000)[0].shows("no host answered"));
    assert!(peers[0].click("Back").is_top::<Title>());
}
