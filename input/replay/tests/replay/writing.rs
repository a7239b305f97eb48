use std::cell::RefCell;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use bluetick_replay::{Ending, Note, Reader, ReplayError, Writer};

use crate::{checksum, header, play, read, recording, space_down};

/// Keeps only what was flushed, as the disk of a killed process does, and has only so much room.
struct Disk<'a> {
    flushed: &'a RefCell<Vec<u8>>,
    buffer: Vec<u8>,
    room: usize,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let fits = bytes.len().min(self.room);
        self.buffer.extend(&bytes[..fits]);
        self.room -= fits;
        if self.room == 0 {
            // Somebody frees space just after the failure.
            self.room = usize::MAX;
            self.flush()?;
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(fits)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed.borrow_mut().append(&mut self.buffer);
        Ok(())
    }
}

fn disk(flushed: &RefCell<Vec<u8>>, room: usize) -> Disk<'_> {
    Disk { flushed, buffer: Vec::new(), room }
}

fn kinds(notes: &[Note]) -> Vec<u8> {
    notes.iter().map(Note::kind).collect()
}

#[test]
fn every_step_comes_back_with_its_checksum() {
    for length in [0, 1, 59, 60, 61, 200] {
        let (steps, ending) = read(&recording(length));
        assert_eq!((steps.len() as u64, ending.unwrap()), (length, Ending::Finished));
        for (tick, step) in (0..).zip(steps) {
            assert_eq!((step.tick(), step.changes().len()), (tick, usize::from(tick % 7 == 0)));
            assert_eq!(step.notes().len(), usize::from(tick % 11 == 0));
            assert!(step.matches(checksum(tick)) && !step.matches(checksum(tick) ^ 1 << 40));
            let is_full = tick % 60 == 59 || tick == length - 1;
            assert_eq!(step.full_checksum(), is_full.then_some(checksum(tick)));
            assert_eq!(step.matches(checksum(tick) ^ 0x1_0001), !is_full);
        }
    }
}

#[test]
fn notes_go_with_the_start_or_with_their_step() {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    for kinds in [[1, 2], [3, 4]] {
        writer.note(kinds[0], b"before").unwrap();
        writer.flush().unwrap();
        writer.begin_step(&space_down()).unwrap();
        writer.note(kinds[1], b"").unwrap();
        writer.flush().unwrap();
        writer.end_step(0).unwrap();
    }
    writer.note(5, b"no step sees this").unwrap();
    let file = writer.finish().unwrap();
    assert_eq!(kinds(Reader::new(&file[..]).unwrap().start_notes()), [1]);
    let steps: Vec<_> = read(&file).0.iter_mut().map(|step| kinds(&step.take_notes())).collect();
    assert_eq!(steps, [vec![2], vec![3, 4]]);
}

#[test]
fn a_kill_loses_less_than_a_second_at_any_rate() {
    for (numerator, denominator, a_second) in [(1, 60, 60), (1, 1000, 1000), (3, 10, 3), (5, 1, 1)]
    {
        let file = RefCell::default();
        let header = header().with_step_length(numerator, denominator);
        let mut writer = Writer::new(disk(&file, usize::MAX), &header).unwrap();
        for tick in 0..3 * a_second - 1 {
            writer.begin_step(&[]).unwrap();
            writer.end_step(checksum(tick)).unwrap();
        }
        let (steps, ending) = read(&file.borrow());
        assert_eq!((steps.len() as u64, ending.unwrap()), (2 * a_second, Ending::Truncated));
        writer.flush().unwrap();
        assert_eq!(read(&file.borrow()).0.len() as u64, 3 * a_second - 1);
    }
}

#[test]
fn the_last_step_has_its_full_checksum_even_after_a_flush() {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    play(&mut writer, 0..5);
    writer.flush().unwrap();
    assert_eq!(read(&writer.finish().unwrap()).0[4].full_checksum(), Some(checksum(4)));
}

#[test]
fn a_panic_leaves_the_step_that_panicked() {
    let mut file = Vec::new();
    let game = AssertUnwindSafe(|| {
        let mut writer = Writer::new(&mut file, &header()).unwrap();
        play(&mut writer, 0..70);
        writer.begin_step(&space_down()).unwrap();
        writer.note(1, b"the save file").unwrap();
        panic!("the game's own bug");
    });
    assert!(catch_unwind(game).is_err());
    let (steps, ending) = read(&file);
    assert_eq!((steps.len(), ending.unwrap()), (71, Ending::Unfinished));
    assert!(steps[69].is_finished() && !steps[70].is_finished() && steps[70].matches(123));
    assert_eq!((steps[70].changes(), kinds(steps[70].notes())), (&space_down()[..], vec![1]));
}

#[test]
fn a_writer_dropped_before_the_first_step_leaves_the_start_notes() {
    let mut file = Vec::new();
    Writer::new(&mut file, &header()).unwrap().note(1, b"init").unwrap();
    let reader = Reader::new(&file[..]).unwrap();
    assert_eq!(kinds(reader.start_notes()), [1]);
    let summary = reader.check().unwrap();
    assert_eq!((summary.steps(), summary.ending()), (0, Ending::Truncated));
}

#[test]
fn a_full_disk_is_reported_and_leaves_a_file_that_plays() {
    let file = RefCell::default();
    let mut writer = Writer::new(disk(&file, 400), &header()).unwrap();
    play(&mut writer, 0..119);
    writer.begin_step(&[]).unwrap();
    assert!(matches!(writer.end_step(0), Err(ReplayError::Io(_))));
    play(&mut writer, 120..130);
    assert!(writer.finish().is_err());
    let (steps, ending) = read(&file.borrow());
    assert_eq!((steps.len(), ending.unwrap()), (60, Ending::Truncated));
}
