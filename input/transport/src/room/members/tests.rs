use super::*;

/// Machines whose packets arrive in the next round, a tenth of a second later.
#[derive(Default)]
struct Mesh {
    machines: Vec<(Members, Vec<Heard>, Vec<Traffic>)>,
    now: Duration,
}

impl Mesh {
    fn enter(&mut self, role: Role, at_second: u64) {
        let own = Heard::OwnId(self.machines.len() as PeerId);
        self.machines.push((Members::new(role, Duration::from_secs(at_second)), vec![own], vec![]));
    }

    fn connect(&mut self, a: usize, b: usize) {
        self.machines[a].1.push(Heard::Arrived(b as PeerId));
        self.machines[b].1.push(Heard::Arrived(a as PeerId));
    }

    fn run(&mut self, rounds: usize) {
        for _ in 0..rounds {
            self.now += Duration::from_millis(100);
            for from in 0..self.machines.len() {
                let (members, heard, traffic) = &mut self.machines[from];
                traffic.extend(members.receive(self.now, std::mem::take(heard)));
                for (to, packet) in members.take_outgoing() {
                    if let Some((_, heard, _)) = self.machines.get_mut(to as usize) {
                        heard.push(Heard::Packet(from as PeerId, packet));
                    }
                }
            }
        }
    }

    fn hosts(&self) -> Vec<Option<PeerId>> {
        self.machines.iter().map(|(members, ..)| members.host).collect()
    }

    fn pair() -> Self {
        let mut mesh = Self::default();
        mesh.enter(Role::Host, 9);
        mesh.enter(Role::Client, 1);
        mesh.connect(0, 1);
        mesh.run(5);
        mesh.machines[1].0.send(&Traffic::Packet(0, vec![7]));
        mesh.run(2);
        assert_eq!(std::mem::take(&mut mesh.machines[0].2), [Traffic::Packet(1, vec![7])]);
        mesh
    }
}

#[test]
fn the_first_to_come_hosts_in_whatever_order_they_connect() {
    let pairs = [(0, 1), (0, 2), (1, 2)];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut mesh = Mesh::default();
        [7, 5, 5].into_iter().for_each(|second| mesh.enter(Role::Either, second));
        for (a, b) in order.map(|index| pairs[index]) {
            mesh.connect(a, b);
            mesh.run(5);
        }
        assert_eq!(mesh.hosts(), [Some(1), None, Some(1)]);
        assert_eq!(mesh.machines[0].0.take_news(), Some(News::NewHost { is_this_machine: false }));
        assert_eq!(mesh.machines[1].0.take_news(), None);
    }
}

#[test]
fn a_host_that_is_kept_stays_though_a_newcomer_has_a_slow_clock() {
    let mut mesh = Mesh::default();
    [5, 6].into_iter().for_each(|second| mesh.enter(Role::Either, second));
    mesh.connect(0, 1);
    mesh.run(5);
    mesh.machines.iter_mut().for_each(|(members, ..)| members.keep_host());
    mesh.enter(Role::Either, 1);
    mesh.connect(0, 2);
    mesh.connect(1, 2);
    mesh.run(5);
    assert_eq!(mesh.hosts(), [None, Some(0), None]);
}

#[test]
fn an_idle_connection_lasts_and_a_silent_one_is_closed() {
    let mut mesh = Mesh::pair();
    mesh.run(600);
    assert!(mesh.machines.iter().all(|(.., traffic)| traffic.is_empty()));
    mesh.machines.pop();
    mesh.run(105);
    assert_eq!(mesh.machines[0].2, [Traffic::Closed(1, Closure::TimedOut)]);
}

#[test]
fn a_client_that_is_put_out_is_told_once_and_is_heard_no_more() {
    let mut mesh = Mesh::pair();
    mesh.machines[0].0.send(&Traffic::Closed(1, Closure::Ended));
    mesh.machines[0].1.push(Heard::Packet(1, vec![DATA, 8]));
    mesh.run(400);
    assert_eq!(mesh.machines[0].2, []);
    assert_eq!(mesh.machines[1].2, [Traffic::Closed(0, Closure::Ended)]);
}

#[test]
fn a_client_in_a_room_with_no_host_gives_up() {
    let mut mesh = Mesh::default();
    [0; 2].into_iter().for_each(|second| mesh.enter(Role::Client, second));
    mesh.connect(0, 1);
    mesh.machines[0].1.push(Heard::Packet(1, vec![DATA, 8]));
    mesh.run(400);
    assert_eq!(mesh.machines[0].2, [Traffic::Closed(0, Closure::NoAnswer)]);
}

#[test]
fn noise_from_one_machine_leaves_another_connected() {
    let (mut mesh, mut rng) = (Mesh::pair(), fastrand::Rng::with_seed(1));
    for machine in 0..2 {
        for stranger in 100..400 {
            let noise = Vec::from_iter((0..rng.usize(..14)).map(|_| rng.u8(..3)));
            let heard = [Heard::Arrived(stranger), Heard::Packet(stranger, noise)];
            mesh.machines[machine].1.extend(heard);
        }
    }
    mesh.run(1);
    assert!(mesh.machines.iter().all(|(members, ..)| members.peers.len() == MAX_MEMBERS));
    mesh.machines[0].0.send(&Traffic::Packet(1, vec![9]));
    mesh.run(2);
    assert_eq!(mesh.machines[1].2, [Traffic::Packet(0, vec![9])]);
}
