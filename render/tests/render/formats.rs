//! GIF, BMP, WebP and TGA files, sound and damaged.

use bluetick_render::{Assets, Color, Image, RenderError};

const R: Color = Color::rgb(255, 0, 0);
const G: Color = Color::rgb(0, 255, 0);
const B: Color = Color::rgb(0, 0, 255);
const CLEAR: Color = Color::rgba(0, 0, 0, 0);
/// Three by two, so that rows need padding, and no turn or flip leaves it the same.
const PICTURE: [Color; 6] = [R, R, G, B, G, G];
const TOP: [u8; 3] = [0, 0, 1];
const BOTTOM: [u8; 3] = [2, 1, 1];

fn decode(bytes: &[u8]) -> Result<Image, RenderError> {
    let mut assets = Assets::new();
    assets.set_max_texture_size(64);
    let texture = assets.texture_from_bytes("art", bytes)?;
    Ok(assets.texture_image(texture).unwrap().clone())
}

fn pixels(bytes: &[u8]) -> Vec<Color> {
    decode(bytes).unwrap().pixels().collect()
}

/// A row of indices as the given values for red, green and blue, `width` bytes each.
fn packed(row: [u8; 3], values: [u32; 3], width: usize) -> Vec<u8> {
    row.map(|index| values[usize::from(index)].to_le_bytes()[..width].to_vec()).concat()
}

const RGB_888: [u32; 3] = [0xff_0000, 0xff00, 0xff];
const RGB_555: [u32; 3] = [0x7c00, 0x3e0, 0x1f];
const RGB_565: [u32; 3] = [0xf800, 0x7e0, 0x1f];

/// `table` is the palette or the masks.
fn bmp(
    [width, height]: [i32; 2],
    bits: u32,
    compression: u32,
    table: &[u32],
    data: &[u8],
) -> Vec<u8> {
    let start = 54 + 4 * table.len() as u32;
    let header = [0, 0, start, 40, width as u32, height as u32, bits << 16 | 1, compression];
    let words = [&header[..], &[0; 5], table].concat().into_iter().flat_map(u32::to_le_bytes);
    [b"BM".to_vec(), words.collect(), data.to_vec()].concat()
}

fn bmps() -> Vec<Vec<u8>> {
    let rows = |order: [[u8; 3]; 2], values, width: usize| {
        let padding = vec![0; (3 * width).next_multiple_of(4) - 3 * width];
        order.map(|row| [packed(row, values, width), padding.clone()].concat()).concat()
    };
    let oldest = b"BM\0\0\0\0\0\0\0\0\x23\0\0\0\x0c\0\0\0\x03\0\x02\0\x01\0\x08\0";
    let indices = rows([BOTTOM, TOP], [0, 1, 2], 1);
    vec![
        bmp([3, 2], 24, 0, &[], &rows([BOTTOM, TOP], RGB_888, 3)),
        bmp([3, -2], 24, 0, &[], &rows([TOP, BOTTOM], RGB_888, 3)),
        bmp([3, 2], 32, 0, &[], &rows([BOTTOM, TOP], RGB_888, 4)),
        bmp([3, 2], 16, 0, &[], &rows([BOTTOM, TOP], RGB_555, 2)),
        bmp([3, 2], 16, 3, &RGB_565, &rows([BOTTOM, TOP], RGB_565, 2)),
        bmp([3, 2], 8, 0, &RGB_888, &indices),
        bmp([3, 2], 4, 0, &RGB_888, &[0x21, 0x10, 0, 0, 0x00, 0x10, 0, 0]),
        bmp([3, 2], 8, 1, &RGB_888, &[0, 3, 2, 1, 1, 0, 0, 0, 2, 0, 1, 1, 0, 1]),
        bmp([3, 2], 4, 2, &RGB_888, &[2, 0x21, 1, 0x10, 0, 0, 0, 3, 0x00, 0x10, 0, 1]),
        [&oldest[..], &packed([0, 1, 2], RGB_888, 3), &indices].concat(),
    ]
}

/// A palette, if `kind` needs one, starts at index 5.
fn tga([width, height]: [u16; 2], kind: u8, bits: u8, flags: u8, data: &[u8]) -> Vec<u8> {
    let (map, palette) = match kind & 7 {
        1 => ([2, 1, kind, 5, 0, 3, 0, 24], packed([0, 1, 2], RGB_888, 3)),
        _ => ([2, 0, kind, 0, 0, 0, 0, 0], Vec::new()),
    };
    let size = [0, 0, width, height].map(u16::to_le_bytes);
    [&map, size.as_flattened(), &[bits, flags], b"id", &palette, data].concat()
}

fn tgas() -> Vec<Vec<u8>> {
    let rows =
        |order: [[u8; 3]; 2], values, width| order.map(|it| packed(it, values, width)).concat();
    vec![
        tga([3, 2], 2, 24, 0, &rows([BOTTOM, TOP], RGB_888, 3)),
        tga([3, 2], 2, 24, 0x30, &rows([[1, 0, 0], [1, 1, 2]], RGB_888, 3)),
        tga([3, 2], 2, 32, 0x20, &rows([TOP, BOTTOM], RGB_888, 4)),
        tga([3, 2], 2, 16, 0x20, &rows([TOP, BOTTOM], RGB_555, 2)),
        tga([3, 2], 1, 8, 0x20, &rows([TOP, BOTTOM], [5, 6, 7], 1)),
        tga([3, 2], 9, 8, 0x20, &[0x81, 5, 1, 6, 7, 0x81, 6]),
    ]
}

/// The picture, and then a second frame.
fn gif([width, height]: [u16; 2], first: gif::Frame<'_>) -> Vec<u8> {
    let palette = [255, 0, 0, 0, 255, 0, 0, 0, 255];
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
    for (frame, indices) in [(first, [TOP, BOTTOM]), (gif::Frame::default(), [BOTTOM, TOP])] {
        let buffer = indices.concat().into();
        encoder.write_frame(&gif::Frame { width: 3, height: 2, buffer, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn webp(width: u32, samples: &[u8], kind: image_webp::ColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    image_webp::WebPEncoder::new(&mut bytes).encode(samples, width, 2, kind).unwrap();
    bytes
}

fn every_file() -> Vec<Vec<u8>> {
    let rgb = PICTURE.map(|color| [color.r(), color.g(), color.b()]).concat();
    let others = vec![gif([3, 2], Default::default()), webp(3, &rgb, image_webp::ColorType::Rgb8)];
    [bmps(), tgas(), others].concat()
}

#[test]
fn every_layout_gives_the_same_picture() {
    let expected = Image::from_fn(3, 2, |x, y| PICTURE[(y * 3 + x) as usize]);
    for (index, file) in every_file().iter().enumerate() {
        assert_eq!(decode(file).unwrap(), expected, "file {index}");
    }
    assert_eq!(pixels(&bmp([3, 1], 1, 0, &RGB_888[..2], &[0b0100_0000])), [R, G, R]);
}

#[test]
fn transparency_is_kept() {
    let (faint, bgra) = (Color::rgba(1, 2, 3, 40), [3, 2, 1, 40]);
    assert_eq!(pixels(&bmp([1, 1], 32, 0, &[], &bgra)), [faint]);
    assert_eq!(pixels(&bmp([1, 1], 32, 6, &[0xff_0000, 0xff00, 0xff, 0xff << 24], &bgra)), [faint]);
    assert_eq!(pixels(&bmp([2, 1], 8, 1, &RGB_888, &[0, 2, 1, 0, 1, 2, 0, 1])), [CLEAR, B]);
    assert_eq!(pixels(&tga([1, 1], 2, 32, 8, &bgra)), [faint]);
    assert_eq!(pixels(&tga([1, 1], 2, 32, 8, &[0; 4])), [CLEAR]);
    assert_eq!(pixels(&tga([2, 1], 2, 16, 1, &[0, 0, 0x1f, 0x80])), [CLEAR, B]);
    assert_eq!(pixels(&tga([1, 1], 3, 16, 8, &[9, 40])), [Color::rgba(9, 9, 9, 40)]);
    let rgba = faint.to_array().repeat(2);
    assert_eq!(pixels(&webp(1, &rgba, image_webp::ColorType::Rgba8)), [faint; 2]);

    let frame = gif::Frame { left: 1, top: 1, transparent: Some(2), ..Default::default() };
    let rows = [[CLEAR; 4], [CLEAR, R, R, G], [CLEAR, B.with_alpha(0.0), G, G]];
    assert_eq!(pixels(&gif([4, 3], frame)), rows.concat());
}

#[test]
fn a_file_cut_anywhere_is_refused_or_whole() {
    for (index, file) in every_file().iter().enumerate() {
        for end in 0..file.len() {
            match decode(&file[..end]) {
                Ok(image) => assert!(image.pixels().eq(PICTURE), "file {index} cut at {end}"),
                Err(error) => assert!(error.to_string().contains("image art:"), "{error}"),
            }
        }
    }
}

#[test]
fn damage_to_any_byte_is_an_error_or_a_picture_within_the_limit() {
    for file in every_file() {
        for (at, byte) in (0..file.len()).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))) {
            let mut damaged = file.clone();
            damaged[at] = byte;
            match decode(&damaged) {
                Ok(image) => assert!(image.size().max_element() <= 64),
                Err(error) => assert!(error.to_string().contains("image art"), "{error}"),
            }
        }
    }
}

fn chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [kind, &(body.len() as u32).to_le_bytes(), body].concat()
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let riff = |chunks: &[&[u8]]| chunk(b"RIFF", &[b"WEBP", &chunks.concat()[..]].concat());
    let lossy = chunk(b"VP8 ", b"\x10\0\0\x9d\x01\x2a\x80\x3e\x80\x3e");
    let canvas = |flags| chunk(b"VP8X", &[flags, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let frame = chunk(b"ANMF", &[&[0; 16][..], &chunk(b"ALPH", &[0; 2]), &lossy].concat());
    for (file, cause) in [
        (bmp([16_000, 16_000], 8, 1, &RGB_888, &[0, 1]), "16000x16000 pixels, past the limit"),
        (tga([16_000, 16_000], 10, 24, 0, &[]), "16000x16000 pixels, past the limit"),
        (gif([16_000, 16_000], Default::default()), "16000x16000 pixels, past the limit"),
        (gif([3, 2], gif::Frame { left: 15_997, ..Default::default() }), "16000x2 pixels, past"),
        (riff(&[&lossy]), "16000x16000 pixels, past the limit"),
        (riff(&[&canvas(0), &lossy]), "its sizes disagree"),
        (riff(&[&canvas(0x12), &chunk(b"ANIM", &[0; 6]), &frame]), "its sizes disagree"),
    ] {
        let memory = allocation_counter::measure(|| {
            let message = decode(&file).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        });
        assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    }
}

#[test]
fn in_format_1_none_of_them_loads() {
    let mut assets = Assets::new();
    assets.set_format_1_rules(true);
    for file in every_file() {
        let message = assets.texture_from_bytes("art", &file).unwrap_err().to_string();
        assert!(message.ends_with("a PNG or JPEG") || message.ends_with("a PNG or JPEG file"));
    }
}
