//! The recording format, through its public API.

mod damage;
mod layout;
mod limits;
mod writing;

use bluetick_input::{Change, InputEvent, InputQueue, Key};
use bluetick_replay::{Ending, Header, Reader, ReplayError, Step, Writer};

fn header() -> Header {
    Header::new("pong", "1.0").with_seed(7)
}

fn checksum(tick: u64) -> u64 {
    (tick + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn space_down() -> Vec<Change> {
    let mut queue = InputQueue::default();
    queue.push(InputEvent::down(Key::Space));
    queue.step().to_vec()
}

/// Every seventh step has a change, and every eleventh a note.
fn play<W: std::io::Write>(writer: &mut Writer<W>, ticks: std::ops::Range<u64>) {
    for tick in ticks {
        writer.begin_step(&if tick % 7 == 0 { space_down() } else { vec![] }).unwrap();
        if tick % 11 == 0 {
            writer.note(3, &tick.to_le_bytes()).unwrap();
        }
        writer.end_step(checksum(tick)).unwrap();
    }
}

fn recording(steps: u64) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    play(&mut writer, 0..steps);
    writer.finish().unwrap()
}

/// The steps that can be read, and why there are no more.
fn read(file: &[u8]) -> (Vec<Step>, Result<Ending, ReplayError>) {
    let mut steps = Vec::new();
    let ending = Reader::new(file).and_then(|mut reader| {
        while let Some(step) = reader.next_step()? {
            steps.push(step);
        }
        Ok(reader.ending().expect("a reader with no more steps knows why"))
    });
    (steps, ending)
}

/// Builds a file as the documentation describes it, without the writer.
fn by_hand(version: u32, bodies: &[&[u8]]) -> Vec<u8> {
    let mut checked = [&b"\x89BTK\r\n\x1a\n"[..], &version.to_le_bytes()].concat();
    let mut file = [&checked[..], &crc32fast::hash(&checked).to_le_bytes()].concat();
    for body in bodies {
        let head = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes).concat();
        checked.extend(&head);
        file.extend([&head[..], &crc32fast::hash(&checked).to_le_bytes(), body].concat());
    }
    file
}

const HEADER: &[u8] = b"\x04pong\x031.0\x07\x01\x3C\x00";
