//! Sessions against each other, and against machines that send anything at all.

use bluetick_rollback::*;
use bluetick_transport::{
    Closure, Link, MAX_PACKET_BYTES, Network, NetworkEnd, Traffic, Transport,
};
use fastrand::Rng;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

const STEP: Duration = Duration::from_nanos(16_666_667);

fn bad_link() -> Link {
    Link::new().round_trip(Duration::from_millis(150)).jitter(Duration::from_millis(30)).loss(0.1)
}

struct Machine {
    end: NetworkEnd,
    session: Session,
    /// The game before each tick: a hash of every input so far.
    games: Vec<u64>,
    events: Vec<Event>,
    rng: Rng,
    /// How many bytes of its input change in each tick.
    busy_bytes: usize,
    speed: f64,
    owed: f64,
    waits: u32,
    sent: usize,
    /// Changes its packets on their way out.
    tamper: fn(&mut Rng, &mut Vec<Traffic>),
}

impl Machine {
    fn step(&mut self) {
        self.session.receive(self.end.now(), &self.end.receive());
        self.events.extend(std::iter::from_fn(|| self.session.next_event()));
        if let Some(timeline) = self.session.timeline() {
            let reached = timeline.next();
            timeline.rewind();
            self.games.truncate(timeline.next() as usize + 1);
            while timeline.next() < reached
                || (timeline.next() == reached && timeline.can_advance())
            {
                let byte = |at| if at < self.busy_bytes { self.rng.u8(..) } else { 0 };
                let input = std::array::from_fn(byte);
                timeline.add_input(|_| input);
                let mut hasher = DefaultHasher::new();
                (self.games.last(), timeline.advance()).hash(&mut hasher);
                self.games.push(hasher.finish());
            }
            self.waits += u32::from(timeline.next() == reached);
            for tick in Vec::from_iter(std::iter::from_fn(|| timeline.confirm())) {
                self.session.add_checksum(self.games[tick as usize + 1]);
            }
        }
        let mut traffic = self.session.send();
        for traffic in &traffic {
            if let Traffic::Packet(_, packet) = traffic {
                assert!(packet.len() <= MAX_PACKET_BYTES);
                self.sent += packet.len();
            }
        }
        (self.tamper)(&mut self.rng, &mut traffic);
        self.end.send(&traffic);
    }

    fn confirmed(&mut self) -> &[u64] {
        let confirmed = self.session.timeline().map_or(0, |timeline| timeline.confirmed());
        &self.games[..=confirmed as usize]
    }

    fn next(&mut self) -> i64 {
        self.games.len() as i64 - 1
    }

    fn ending(&self) -> Option<&Ending> {
        self.events
            .iter()
            .find_map(|it| if let Event::Ended(ending) = it { Some(ending) } else { None })
    }
}

struct Table {
    network: Network,
    machines: Vec<Machine>,
}

impl Table {
    fn new(link: Link) -> Self {
        Self { network: Network::new(link), machines: Vec::new() }
    }

    fn add(&mut self, change: impl FnOnce(&mut Terms)) {
        let mut terms = Terms::new("game", "1", STEP);
        change(&mut terms);
        let (end, session) = match self.machines.is_empty() {
            true => (self.network.host(), Session::host(terms)),
            false => (self.network.join(), Session::join(terms)),
        };
        let (games, events, rng) =
            (vec![0], Vec::new(), Rng::with_seed(self.machines.len() as u64));
        let (busy_bytes, speed, owed, waits, sent) = (4, 1.0, 0.0, 0, 0);
        let tamper = |_: &mut Rng, _: &mut Vec<Traffic>| {};
        self.machines.push(Machine {
            end,
            session,
            games,
            events,
            rng,
            busy_bytes,
            speed,
            owed,
            waits,
            sent,
            tamper,
        });
    }

    fn playing(link: Link, players: &[usize]) -> Self {
        let mut table = Self::new(link);
        players.iter().for_each(|&own| table.add(|terms| terms.own_players = own));
        table.run(90);
        assert_eq!(table.machines[0].session.players(), players.iter().sum::<usize>());
        table.machines[0].session.start(vec![7; 5000], None, 12);
        table
    }

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.network.advance(STEP);
            for machine in &mut self.machines {
                machine.owed += machine.speed * machine.session.pace();
                while machine.owed >= 1.0 {
                    machine.owed -= 1.0;
                    machine.step();
                }
            }
        }
    }

    #[track_caller]
    fn assert_agree(&mut self, least: usize) {
        let all = Vec::from_iter(self.machines.iter_mut().map(|it| it.confirmed().to_vec()));
        for games in &all {
            assert!(games.len() > least, "only {} ticks", games.len());
            assert!(games.iter().zip(&all[0]).all(|(a, b)| a == b));
        }
    }
}

#[test]
fn every_machine_confirms_the_same_ticks_at_nearly_full_speed() {
    for players in [&[1, 1][..], &[2, 1, 3], &[1; 8]] {
        let mut table = Table::playing(bad_link(), players);
        table.run(1800);
        table.assert_agree(1720);
        let Some(Event::Started(start)) = table.machines[1].events.first() else { panic!() };
        assert_eq!((start.own.len(), &start.setup), (players[1], &vec![7; 5000]));
        assert!(table.machines.iter().all(|it| it.events.len() == 1));
    }
}

#[test]
fn inputs_in_which_everything_changes_still_keep_up() {
    let mut table = Table::playing(bad_link(), &[1; 8]);
    table.machines.iter_mut().for_each(|machine| machine.busy_bytes = INPUT_BYTES);
    table.run(600);
    table.assert_agree(500);
}

#[test]
fn two_players_with_moving_sticks_send_under_8_kb_a_second() {
    // IPv4, UDP, and netcode's prefix, number and tag.
    const HEADERS: usize = 28 + 1 + 3 + 16;
    let mut table = Table::playing(bad_link(), &[1, 1]);
    table.run(20_000);
    table.machines.iter_mut().for_each(|machine| machine.sent = 0);
    table.run(600);
    for machine in &table.machines {
        assert!(machine.sent / 10 + 60 * HEADERS < 8000, "{}", machine.sent / 10 + 60 * HEADERS);
    }
}

#[test]
fn the_delay_follows_the_round_trip() {
    for (millis, players, delay) in [(0, 2, 1), (150, 2, 3), (150, 3, 5), (900, 2, 6)] {
        let mut table = Table::playing(
            Link::new().round_trip(Duration::from_millis(millis)),
            &vec![1; players],
        );
        table.run(1);
        let Some(Event::Started(start)) = table.machines[0].events.first() else { panic!() };
        assert_eq!(start.delay, delay, "{millis} ms");
        assert!(table.machines[0].session.ping().as_millis().abs_diff(millis.into()) < 40);
    }
}

#[test]
fn a_fast_clock_and_a_stall_are_made_up_for() {
    for odd in 0..3 {
        let mut table = Table::playing(bad_link(), &[1; 3]);
        let spread = |table: &mut Table| {
            let ticks = Vec::from_iter(table.machines.iter_mut().map(Machine::next));
            ticks.iter().max().unwrap() - ticks.iter().min().unwrap()
        };
        table.machines[odd].speed = 1.02;
        table.run(1800);
        assert!(spread(&mut table) <= 3);
        table.machines[odd].speed = 0.0;
        table.run(180);
        assert!(spread(&mut table) <= 25, "the others wait");
        table.machines[odd].speed = 1.0;
        table.run(400);
        table.machines.iter_mut().for_each(|machine| machine.waits = 0);
        table.run(300);
        assert!(spread(&mut table) <= 3 && table.machines.iter().all(|it| it.waits < 4));
        table.assert_agree(2400);
        assert!(table.machines.iter().all(|it| it.events.len() == 1));
    }
}

#[test]
fn a_machine_that_leaves_or_falls_silent_is_gone_at_one_tick() {
    for round in 0..12 {
        let mut table = Table::playing(bad_link(), &[1, 2, 1, 1]);
        table.run(5 + 13 * round);
        let leaver = table.machines.remove(1);
        let _silent = (round % 2 == 0).then_some(leaver);
        table.run(1500);
        table.assert_agree(500);
        let inputs = table.machines[1].session.timeline().unwrap().advance();
        assert_eq!(inputs.iter().flatten().count(), 3);
    }
}

#[test]
fn a_client_is_told_that_the_host_has_gone() {
    for (is_silent, closure) in [(false, Closure::Ended), (true, Closure::TimedOut)] {
        let mut table = Table::playing(bad_link(), &[1, 1]);
        table.run(100);
        let _host = is_silent.then_some(table.machines.remove(0));
        table.run(1100);
        assert_eq!(table.machines[0].ending(), Some(&Ending::Closed(closure)));
    }
}

#[test]
fn a_machine_that_does_not_fit_is_told_why() {
    type Change = fn(&mut Terms);
    let cases: [(Change, &str); 5] = [
        (|it| it.game = "other\u{1b}[2J".into(), r#"it plays "other [2J", and the host "game""#),
        (|it| it.version = "2".into(), r#"it has version "2", and the host "1""#),
        (|it| it.step *= 2, "it takes 30 steps a second, and the host 60"),
        (|it| it.own_players = 8, "it brings 8, and 1 of the 8 seats are taken"),
        (|_| {}, "the match has begun"),
    ];
    for (change, why) in cases {
        let mut table = Table::new(bad_link());
        table.add(|_| {});
        if why.contains("begun") {
            table.machines[0].session.start(Vec::new(), None, 12);
        }
        table.add(change);
        table.run(120);
        assert_eq!(table.machines[1].ending(), Some(&Ending::Refused(why.into())));
        assert!(table.machines[0].events.contains(&Event::Refused(why.into())));
    }
}

#[test]
fn a_wrong_asset_puts_one_machine_out_whoever_reads_it_first() {
    for order in [[0, 1, 2], [2, 1, 0]] {
        let mut table = Table::playing(bad_link(), &[1; 3]);
        for machine in order {
            table.run(40);
            table.machines[machine].session.add_asset("level.tmx", u32::from(machine == 2));
        }
        table.run(200);
        let why = r#"its asset "level.tmx" differs from the host's"#;
        assert_eq!(table.machines.pop().unwrap().ending(), Some(&Ending::Refused(why.into())));
        table.assert_agree(250);
    }
}

#[test]
fn a_desync_is_traced_to_its_first_tick_and_told_to_all() {
    let mut table = Table::playing(bad_link(), &[1; 3]);
    table.run(200);
    let last = table.machines[2].confirmed().len() - 1;
    table.machines[2].games[last..].iter_mut().for_each(|game| *game ^= 1);
    table.run(60);
    assert_eq!(table.machines[2].events[1], Event::Describe(last as u32));
    table.machines[2].session.describe(vec![3; 40_000]);
    table.run(100);
    let expected = Event::Differs { tick: last as u32, player: 2, details: vec![3; 40_000] };
    assert!(table.machines[0].events[1] == expected);
    table.machines[0].session.end_in_desync("they differ".into());
    table.run(200);
    assert!(
        table.machines.iter().all(|it| it.ending() == Some(&Ending::Desync("they differ".into())))
    );
}

#[test]
fn repeated_packets_and_floods_change_nothing() {
    let mut table = Table::playing(bad_link(), &[1; 3]);
    table.machines[1].tamper = |_, traffic| *traffic = vec![traffic.clone(); 40].concat();
    table.run(600);
    table.assert_agree(520);
}

#[test]
fn damaged_packets_never_panic_either_end() {
    for round in 0..60 {
        let mut table = Table::playing(Link::new(), &[1, 2, 1]);
        let liar = &mut table.machines[round % 2];
        liar.rng = Rng::with_seed(round as u64);
        liar.tamper = |rng, traffic| {
            for traffic in traffic {
                let Traffic::Packet(_, packet) = traffic else { continue };
                let at = rng.usize(..packet.len());
                match rng.u8(..12) {
                    0 => packet[at] = rng.u8(..),
                    1 => packet.truncate(at),
                    2 => drop(packet.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
                    3 => *packet = std::iter::repeat_with(|| rng.u8(..3)).take(at * 9).collect(),
                    _ => {}
                }
            }
        };
        table.run(300);
        assert!(table.machines[0].games.len() > 1);
    }
}
