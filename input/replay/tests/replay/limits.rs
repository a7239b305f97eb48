use allocation_counter::measure;
use bluetick_input::{InputEvent, InputQueue, Key};
use bluetick_replay::{Ending, MAX_NOTE_BYTES, Reader, ReplayError, Writer};

use crate::{HEADER, by_hand, checksum, header, play, read, space_down};

const HOUR: u64 = 60 * 60 * 60;

#[test]
fn an_hour_of_busy_keyboard_play_is_under_a_megabyte() {
    let (mut queue, mut writer) = (InputQueue::default(), Writer::new(vec![], &header()).unwrap());
    for tick in 0..HOUR {
        // Ten presses a second, and a key that repeats thirty times a second throughout.
        let key = Key::ALL[(tick / 6 % 26) as usize];
        match tick % 6 {
            0 => queue.extend([InputEvent::down(key), InputEvent::Text("x".into())]),
            3 => queue.push(InputEvent::up(key)),
            2 | 4 => queue.push(InputEvent::Text("x".into())),
            _ => {}
        }
        writer.begin_step(queue.step()).unwrap();
        writer.end_step(checksum(tick)).unwrap();
        // As a loop that also flushes by wall time would.
        if tick % 60 == 30 {
            writer.flush().unwrap();
        }
    }
    let file = writer.finish().unwrap();
    assert!(file.len() < 1_000_000, "{} bytes", file.len());

    let reading = measure(|| {
        assert_eq!(Reader::new(&file[..]).unwrap().check().unwrap().steps(), HOUR);
    });
    assert!(reading.bytes_max < 4096, "{reading:?}");
}

#[test]
fn a_warm_writer_allocates_nothing() {
    let (mut writer, changes) = (Writer::new(std::io::sink(), &header()).unwrap(), space_down());
    let mut second = || {
        for tick in 0..60 {
            writer.begin_step(&changes).unwrap();
            writer.note(1, b"note").unwrap();
            writer.end_step(tick).unwrap();
        }
    };
    second();
    assert_eq!(measure(second).count_total, 0);
}

#[test]
fn the_largest_step_reads_back_and_more_is_refused_without_harm() {
    let too_many = |result| matches!(result, Err(ReplayError::TooMany { .. }));
    let (big, change) = (vec![7; MAX_NOTE_BYTES + 1], space_down()[0]);
    assert!(Writer::new(vec![], &header().with_extra(&big[..1 << 20])).is_err());

    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    writer.begin_step(&[]).unwrap();
    writer.note(0, &big[..250 << 10]).unwrap();
    writer.end_step(0).unwrap();
    assert!(too_many(writer.begin_step(&vec![change; 8193])));
    writer.begin_step(&vec![change; 8192]).unwrap();
    assert!(too_many(writer.note(1, &big)));
    (0..4).for_each(|_| writer.note(1, &big[1..]).unwrap());
    assert!(too_many(writer.note(1, b"x")));
    (4..65_536).for_each(|_| writer.note(1, b"").unwrap());
    assert!(too_many(writer.note(1, b"")));
    writer.end_step(0).unwrap();
    play(&mut writer, 2..3);

    let (steps, ending) = read(&writer.finish().unwrap());
    assert_eq!((steps.len(), ending.unwrap()), (3, Ending::Finished));
    assert_eq!((steps[1].changes().len(), steps[1].notes().len()), (8192, 65_536));
    assert!(steps[1].notes()[3].bytes() == &big[1..]);
}

#[test]
fn a_length_that_is_only_claimed_costs_no_memory() {
    let cut = |length| {
        let mut file = by_hand(1, &[HEADER, b"", &vec![0; length]]);
        file.truncate(100);
        file
    };
    let long_note = by_hand(1, &[HEADER, b"", b"\x80\x00\xFF\xFF\xFF\xFF\x0F"]);
    for (file, is_damage) in [(cut(33 << 20), false), (cut(34 << 20), true), (long_note, true)] {
        let reading = measure(|| assert_eq!(read(&file).1.is_err(), is_damage));
        assert!(reading.bytes_max < 4096, "{reading:?}");
    }
}

#[test]
fn a_step_past_the_limits_is_damage() {
    for items in [b"a".repeat(8193), b"\x80\0\0".repeat(65_537)] {
        let file = by_hand(1, &[HEADER, b"", &[&items[..], b"\xC0\0\0"].concat()]);
        assert!(matches!(read(&file).1, Err(ReplayError::Damaged { .. })));
    }
}
