use bluetick_input::Input;
use bluetick_replay::{Ending, Reader, ReplayError, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{HEADER, by_hand, read, recording};

/// Whether `steps` are the first of `all`. A cut may cost the last one its full checksum.
fn begins(all: &[Step], steps: &[Step]) -> bool {
    let same = |(a, b): (&Step, &Step)| (a.changes(), a.notes()) == (b.changes(), b.notes());
    steps.len() <= all.len() && all.iter().zip(steps).all(same)
}

fn message(file: &[u8]) -> String {
    Reader::new(file).and_then(|it| it.for_game("pong")?.check()).unwrap_err().to_string()
}

#[test]
fn a_cut_at_any_byte_is_truncation_and_plays_what_is_whole() {
    let file = recording(130);
    let (all, start) = (read(&file).0, by_hand(1, &[HEADER, b""]).len());
    let mut lengths = Vec::new();
    for cut in 1..file.len() {
        match read(&file[..cut]) {
            (_, Err(ReplayError::Truncated)) if cut < start => {}
            (steps, Ok(Ending::Truncated)) if begins(&all, &steps) => lengths.push(steps.len()),
            (_, other) => panic!("cut at {cut}: {other:?}"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 60, 120]);
}

#[test]
fn any_flipped_bit_is_damage_and_gives_no_wrong_step() {
    let file = recording(130);
    let all = read(&file).0;
    for bit in 0..file.len() * 8 {
        let mut file = file.clone();
        file[bit / 8] ^= 1 << (bit % 8);
        match read(&file) {
            (_, Err(ReplayError::NotARecording)) if bit < 64 => {}
            (steps, Err(ReplayError::Damaged { offset, .. })) => {
                assert!(all.starts_with(&steps) && offset as usize <= bit / 8);
            }
            (_, other) => panic!("bit {bit}: {other:?}"),
        }
    }
}

#[test]
fn a_missing_chunk_is_damage() {
    let step = b"\xC0\0\0";
    let mut file = by_hand(1, &[HEADER, b"", step, step, b"\x83"]);
    assert_eq!(read(&file).0.len(), 2);
    let start = by_hand(1, &[HEADER, b""]).len();
    file.drain(start..start + 12 + step.len());
    let expected = "the recording is damaged in the chunk at byte 53: its header fails its check";
    assert_eq!(message(&file), expected);
}

#[test]
fn each_refusal_says_why() {
    for file in [&b""[..], b"30 down Left\n45 up Left\n", b"\x89PNG\r\n\x1a\n"] {
        assert_eq!(message(file), "this is not a Bluetick recording");
    }
    assert!(message(&by_hand(3, &[b"anything"])).contains("format 3 and this build reads up to 2"));
    let other = by_hand(1, &[b"\x04golf\x00\x00\x01\x3C\x00", b""]);
    assert_eq!(message(&other), r#"the recording is of the game "golf", not "pong""#);
    assert!(message(&[recording(3), recording(3)].concat()).ends_with("follows the end mark"));
    let no_step_length = by_hand(1, &[b"\x04pong\x00\x00\x00\x3C\x00", b""]);
    assert!(message(&no_step_length).ends_with("make no sense"));
}

#[test]
fn damage_is_reported_once_and_ends_the_steps() {
    let mut file = recording(61);
    *file.last_mut().unwrap() ^= 1;
    let mut reader = Reader::new(&file[..]).unwrap();
    assert!((0..60).all(|_| reader.next_step().unwrap().is_some()));
    assert!(reader.next_step().is_err());
    assert_eq!((reader.next_step().unwrap(), reader.ending()), (None, None));
    assert!(reader.check().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_edited_file_never_passes_as_whole(
        edits in vec((any::<Index>(), 0..40_usize, vec(any::<u8>(), 0..8)), 1..4),
    ) {
        let whole = recording(130);
        let mut file = whole.clone();
        for (at, dropped, added) in edits {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + dropped), added);
        }
        let (steps, ending) = read(&file);
        prop_assert!(begins(&read(&whole).0, &steps));
        prop_assert_eq!(matches!(ending, Ok(Ending::Finished)), file == whole);
    }

    #[test]
    fn nonsense_with_good_checks_is_played_or_called_damage(
        bodies in vec(vec(prop_oneof![
            any::<u8>(),
            0..0x13_u8,
            select(&[0x80, 0x81, 0x82, 0x83, 0xC0, 0xC0, 0xC1, b'a'][..]),
        ], 0..12), 1..4),
    ) {
        let chunks = [HEADER, b""].into_iter().chain(bodies.iter().map(Vec::as_slice));
        let (steps, ending) = read(&by_hand(1, &chunks.collect::<Vec<_>>()));
        let mut input = Input::default();
        steps.iter().for_each(|step| input.apply(step.changes()));
        prop_assert!(input.direction().is_finite());
        prop_assert!(matches!(ending, Ok(_) | Err(ReplayError::Damaged { .. })), "{ending:?}");
    }
}
