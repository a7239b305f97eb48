//! These bytes are in people's recordings. If a test here fails, change the code.

use bluetick_replay::{Ending, Reader, Writer};

use crate::{by_hand, header, read, space_down};

#[test]
fn format_1_keeps_its_bytes() {
    let header = header().with_seed(300).with_step_length(1, 3).with_extra(*b"hi");
    let mut writer = Writer::new(Vec::new(), &header).unwrap();
    writer.note(9, b"init").unwrap();
    for tick in 0..4 {
        writer.begin_step(&if tick == 0 { space_down() } else { vec![] }).unwrap();
        if tick == 3 {
            writer.note(1, b"x").unwrap();
        }
        writer.end_step(0x0001_0020_0300_4000 + tick).unwrap();
    }
    let pinned = by_hand(
        1,
        &[
            b"\x04pong\x031.0\xAC\x02\x01\x03\x02hi",
            b"\x80\x09\x04init",
            b"\x01\x2C\xC2\x21\x43\x20\x43\x23\x43\x81\x02\x40\x00\x03\x20\x00\x01\x00",
            b"\x80\x01\x01x\xC0\x22\x43\x81\x03\x40\x00\x03\x20\x00\x01\x00\x83",
        ],
    );
    assert_eq!(writer.finish().unwrap(), pinned);

    let reader = Reader::new(&pinned[..]).unwrap();
    assert_eq!((reader.header(), reader.start_notes()[0].bytes()), (&header, &b"init"[..]));
    let (steps, ending) = read(&pinned);
    assert_eq!((steps.len(), ending.unwrap()), (4, Ending::Finished));
    assert_eq!(steps[0].changes(), space_down());
}

#[test]
fn an_unfinished_step_keeps_its_bytes() {
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    writer.begin_step(&space_down()).unwrap();
    assert_eq!(writer.finish().unwrap(), by_hand(1, &[crate::HEADER, b"", b"\x01\x2C\x82"]));
}

#[test]
fn format_2_adds_the_engines_version_to_the_header() {
    let header = header().with_engine_version("9.8");
    let pinned = by_hand(2, &[&[crate::HEADER, b"\x039.8"].concat(), b"", b"\x83"]);
    assert_eq!(Writer::new(Vec::new(), &header).unwrap().finish().unwrap(), pinned);
    assert_eq!(Reader::new(&pinned[..]).unwrap().header(), &header);
    assert!(Reader::new(&by_hand(2, &[crate::HEADER, b""])[..]).is_err());
}
