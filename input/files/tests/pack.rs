//! A program of its own, since what is mounted stays so.

use bluetick_files::{AssetFile, Pack, Source, hash};
use std::io::{Read, Seek, SeekFrom};

fn pack(files: &[(&str, &str)]) -> Pack {
    let mut pack = Pack::new();
    files.iter().for_each(|(path, text)| pack.insert(path, text.as_bytes().into()));
    pack
}

#[test]
fn a_mounted_pack_is_found_listed_searched_and_read_like_a_folder() {
    let files = [(r"game\art\é.txt", "one\r\ntwo"), ("game/empty", ""), ("games/other", "no")];
    Pack::from_bytes(pack(&files).to_bytes()).unwrap().mount();
    let source = Source::at("./game/");
    assert_eq!(source.names(), ["art/é.txt", "empty"]);
    assert_eq!(source.find("empty").unwrap().read().unwrap(), b"");

    let file = source.search(|name| name.ends_with(".txt")).unwrap();
    assert_eq!((file.name(), &*file.read_text().unwrap()), ("art/é.txt", "one\ntwo"));
    assert_eq!(file.hash().unwrap(), hash(b"one\r\ntwo"));
    let (mut reader, mut end) = (file.open().unwrap(), String::new());
    reader.seek(SeekFrom::End(-3)).unwrap();
    reader.read_to_string(&mut end).unwrap();
    assert_eq!((reader.size(), &*end), (Some(8), "two"));

    assert!(source.find("art").is_err());
    assert!(source.find("Empty").unwrap_err().to_string().contains("\"Empty\""));
    assert_eq!(AssetFile::at("games/other").read().unwrap(), b"no");
}

#[test]
fn a_pack_that_is_cut_short_or_is_something_else_is_refused() {
    let bytes = pack(&[("name", "contents")]).to_bytes();
    let cause = |bytes: &[u8]| Pack::from_bytes(bytes.into()).unwrap_err().to_string();
    for length in 9..bytes.len() {
        assert_eq!(cause(&bytes[..length]), "the asset pack is cut short");
    }
    assert_eq!(cause(&[&bytes[..8], &[0xff; 16]].concat()), "the asset pack is cut short");
    assert!(cause(b"<!doctype html>").starts_with("it is not an asset pack"));
}
