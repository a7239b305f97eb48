//! Names, text and limits. Finding files is tested through the textures of `bluetick-render`.

use bluetick_files::{AssetFile, MAX_DATA_BYTES, Source, hash, normalize};

fn file_of(bytes: &[u8]) -> (tempfile::TempDir, AssetFile) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.txt"), bytes).unwrap();
    let file = Source::at(folder.path()).find("./level.txt").unwrap();
    (folder, file)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_name_has_one_spelling() {
    for spelling in ["art/a.png", "./art//a.png", "art\\a.png", "x/../art/./a.png"] {
        assert_eq!(normalize(spelling), "art/a.png");
    }
    assert_eq!(normalize("../../a"), "../../a");
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    for saved in [
        "é #\n@\n".into(),
        "é #\r\n@\r\n".into(),
        "é #\r@\r".into(),
        "\u{feff}é #\n@\n".into(),
        utf16("\u{feff}é #\r\n@\r\n", u16::to_le_bytes),
        utf16("\u{feff}é #\n@\n", u16::to_be_bytes),
    ] {
        assert_eq!(file_of(&saved).1.read_text().unwrap(), "é #\n@\n", "{saved:?}");
    }
}

#[test]
fn another_encoding_is_refused_with_the_line() {
    for (saved, line) in [(b"a\r\ncaf\xe9".to_vec(), 2), (utf16("a\nb", u16::to_le_bytes), 1)] {
        let message = file_of(&saved).1.read_text().unwrap_err().to_string();
        assert!(message.contains(&format!("level.txt: line {line} is not UTF-8")), "{message}");
    }
}

#[test]
fn data_past_the_limit_is_refused_unread() {
    let (_folder, file) = file_of(b"");
    std::fs::File::create(file.path()).unwrap().set_len(MAX_DATA_BYTES + 1).unwrap();
    for error in [file.read_data().unwrap_err(), file.read_text().unwrap_err()] {
        assert!(error.to_string().contains("over the limit of 256 MiB"), "{error}");
    }
}

#[test]
fn the_hash_is_the_published_crc_32() {
    assert_eq!(hash(b"123456789"), 0xCBF4_3926);
    let long = b"123456789".repeat(20_000);
    let (_folder, file) = file_of(&long);
    assert_eq!((file.name(), file.hash().unwrap()), ("level.txt", hash(&long)));
}
