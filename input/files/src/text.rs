use std::borrow::Cow;

/// The text in bytes of UTF-8, or of UTF-16 with a byte-order mark, without the mark. Also says
/// whether any was malformed, which then reads as U+FFFD.
///
/// `encoding_rs` does the same, but links its tables for every other encoding: 150 kB of a page's
/// download.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let text = str::from_utf8(rest).map(|text| (text.into(), false));
            return text.unwrap_or_else(|_| (String::from_utf8_lossy(rest), true));
        }
    };
    // Half a unit at the end is as malformed as half a pair.
    let whole = |bytes: &[u8]| bytes.try_into().map_or(0xd800, unit);
    let units: Vec<_> = rest.chunks(2).map(whole).collect();
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), false),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}
