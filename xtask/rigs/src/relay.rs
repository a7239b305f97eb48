use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The bytes of an IPv4 and a UDP header.
const HEADERS: usize = 28;

/// Passes one client's datagrams to a host on loopback and back, late, out of order or not at all.
#[derive(Debug)]
pub struct Relay {
    address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<[usize; 2]>>,
}

impl Relay {
    /// Each datagram takes half of `round_trip`, give or take half of `jitter`.
    pub fn start(host: SocketAddr, round_trip: Duration, jitter: Duration, loss: f32) -> Self {
        assert!(host.ip().is_loopback(), "a relay leads only to loopback");
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).expect("cannot bind the relay");
        socket.set_read_timeout(Some(Duration::from_millis(1))).expect("cannot set a timeout");
        let (address, is_stopped) =
            (socket.local_addr().expect("an address"), Arc::<AtomicBool>::default());
        let stop = is_stopped.clone();
        let thread = thread::spawn(move || {
            let (mut rng, mut waiting) = (fastrand::Rng::with_seed(1), BTreeMap::new());
            let (mut client, mut sent, mut buffer) = (None, [0; 2], [0; 2048]);
            while !stop.load(Ordering::Relaxed) {
                if let Ok((size, from)) = socket.recv_from(&mut buffer) {
                    client = Some(from).filter(|&from| from != host).or(client);
                    let to = if from == host { client } else { Some(host) };
                    sent[usize::from(from == host)] += size + HEADERS;
                    let due =
                        Instant::now() + (round_trip - jitter) / 2 + jitter.mul_f32(rng.f32());
                    let kept = to.filter(|_| rng.f32() >= loss);
                    waiting.extend(kept.map(|to| ((due, sent), (to, buffer[..size].to_vec()))));
                }
                while let Some(next) =
                    waiting.first_entry().filter(|it| it.key().0 <= Instant::now())
                {
                    let (to, datagram) = next.remove();
                    _ = socket.send_to(&datagram, to);
                }
            }
            sent
        });
        Self { address, is_stopped, thread: Some(thread) }
    }

    /// What the client is to join.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Stops it, and gives the bytes that the client and the host sent, with all headers.
    pub fn finish(mut self) -> [usize; 2] {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.thread.take().and_then(|thread| thread.join().ok()).expect("the relay failed")
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}
