//! One end of the way between the host and a client: its packets, round trip and silence.

use crate::mail::Mail;
use crate::stream::Stream;
use crate::wire::{CHECKSUMS, Message, Packet, Run};
use bluetick_transport::{MAX_PACKET_BYTES, Traffic};
use std::time::Duration;

/// How long the other end may be silent, or may keep the match waiting.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// The packets that are read for each step's length of time, and at most at once.
const RATE: f64 = 16.0;
const BURST: f64 = 512.0;
/// The bytes of runs in a packet. One entry more, and the other fields, still fit.
const ROOM: usize = 1000;
const FRAGMENTS_IN_A_STEP: usize = 4;
/// Checksums are in no hurry, so they go in only one step of so many.
const CHECKSUM_EVERY: u32 = 4;

#[derive(Debug)]
pub(crate) struct Connection {
    pub number: u64,
    pub mail: Mail,
    pub round_trip: Option<Duration>,
    pub silence: Duration,
    /// How many ticks of each stream the other end has.
    pub acknowledged: [u32; CHECKSUMS + 1],
    /// The other end's latest tick, if a packet has just brought one.
    pub their_tick: Option<u32>,
    pub is_faulty: bool,
    /// The last stamp that came, and when.
    stamp: Option<(u16, Duration)>,
    /// The shortest round trip of the packets that have just come. The others may have been waiting
    /// for this machine.
    sample: Option<Duration>,
    allowance: f64,
    sends: u32,
}

fn millis(time: Duration) -> u16 {
    time.as_millis() as u16
}

impl Connection {
    pub fn new(number: u64) -> Self {
        Self {
            number,
            mail: Mail::default(),
            round_trip: None,
            silence: Duration::ZERO,
            acknowledged: [0; _],
            their_tick: None,
            is_faulty: false,
            stamp: None,
            sample: None,
            allowance: BURST,
            sends: 0,
        }
    }

    /// `waited` is the part of the time in which this machine was listening.
    pub fn pass(&mut self, steps: f64, waited: Duration) {
        self.allowance = (self.allowance + RATE * steps).min(BURST);
        self.silence += waited;
        self.is_faulty |= self.mail.is_overflowing();
    }

    /// Reads a packet, unless it is damaged or one too many, and adds the messages that it completes.
    pub fn read<'a>(
        &mut self,
        bytes: &'a [u8],
        now: Duration,
        messages: &mut Vec<Message>,
    ) -> Option<Packet<'a>> {
        if self.allowance < 1.0 || bytes.len() > MAX_PACKET_BYTES {
            return None;
        }
        self.allowance -= 1.0;
        let packet: Packet = postcard::from_bytes(bytes).ok()?;
        (self.silence, self.stamp) = (Duration::ZERO, Some((packet.stamp, now)));
        let trip = packet.echo.map(|echo| millis(now).wrapping_sub(echo) as i16);
        let trip = trip.map(|it| Duration::from_millis(it.max(0) as u64));
        self.sample = self.sample.into_iter().chain(trip).min();
        self.their_tick = self.their_tick.max(packet.tick);
        self.mail.acknowledge(packet.mail_heard);
        if let Some(fragment) = &packet.mail {
            self.is_faulty |= self.mail.take(fragment, messages).is_none();
        }
        Some(packet)
    }

    /// `sent` gives the number and length of each stream that this end sends, in order.
    pub fn acknowledge(&mut self, packet: &Packet, sent: impl Iterator<Item = (usize, u32)>) {
        for ((stream, len), &heard) in sent.zip(&packet.heard) {
            self.acknowledged[stream] = self.acknowledged[stream].max(heard.min(len));
        }
    }

    /// Makes a step's packets, with what the other end lacks of some streams.
    pub fn write<'a>(
        &mut self,
        now: Duration,
        (tick, heard): (Option<u32>, Vec<u32>),
        streams: impl Iterator<Item = (usize, &'a Stream)>,
        traffic: &mut Vec<Traffic>,
    ) {
        if let Some(sample) = self.sample.take() {
            let old = self.round_trip.unwrap_or(sample);
            self.round_trip = Some((old * 7 + sample.min(2 * old + Duration::from_millis(50))) / 8);
        }
        self.sends = self.sends.wrapping_add(1);
        let due =
            streams.filter(|it| it.0 != CHECKSUMS || self.sends.is_multiple_of(CHECKSUM_EVERY));
        let encoded = Vec::from_iter(due.map(|(number, stream)| {
            let from = self.acknowledged[number];
            (number as u8, from, stream.encode(from, ROOM))
        }));

        let (number, mail_heard) = (self.number, self.mail.heard);
        let echo = self.stamp.map(|(stamp, at)| stamp.wrapping_add(millis(now.saturating_sub(at))));
        let mut send = |mail, runs| {
            let packet = Packet {
                stamp: millis(now),
                echo,
                mail_heard,
                mail,
                tick,
                heard: heard.clone(),
                runs,
            };
            let bytes = postcard::to_allocvec(&packet).expect("a packet is plain data");
            traffic.push(Traffic::Packet(number, bytes));
        };
        let (mut runs, mut size) = (Vec::new(), 0);
        for &(stream, from, ref bytes) in encoded.iter().filter(|it| !it.2.is_empty()) {
            if size + bytes.len() > ROOM && !runs.is_empty() {
                send(None, std::mem::take(&mut runs));
                size = 0;
            }
            size += bytes.len();
            runs.push(Run { stream, from, bytes });
        }
        send(None, runs);
        let patience = self.round_trip.unwrap_or_default() + Duration::from_millis(60);
        for fragment in self.mail.due(now, patience).take(FRAGMENTS_IN_A_STEP) {
            send(Some(fragment), Vec::new());
        }
    }
}
