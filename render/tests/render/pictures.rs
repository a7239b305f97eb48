//! Every kind of PNG and JPEG, sound and damaged.

use bluetick_render::{Assets, Color, Image, RenderError};
use jpeg_encoder::ColorType as Samples;
use png::{BitDepth, ColorType};
use proptest::prelude::*;

fn png(
    kind: ColorType,
    depth: BitDepth,
    data: &[u8],
    prepare: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    prepare(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn plain_png() -> Vec<u8> {
    png(ColorType::Grayscale, BitDepth::Eight, &LEVELS, |_| {})
}

/// 32 by 16: red on the left and blue on the right.
fn jpeg(exif: &[u8]) -> Vec<u8> {
    let pixels: Vec<_> =
        (0..32 * 16).flat_map(|n| if n % 32 < 16 { [200, 0, 0] } else { [0, 0, 200] }).collect();
    jpeg_of(&pixels, Samples::Rgb, |jpeg| jpeg.add_exif_metadata(exif).unwrap())
}

fn jpeg_of(
    pixels: &[u8],
    samples: Samples,
    prepare: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    prepare(&mut encoder);
    encoder.encode(pixels, 32, 16, samples).unwrap();
    bytes
}

/// EXIF data with one entry.
fn orientation(code: u8) -> Vec<u8> {
    [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[code][..], &[0; 6]].concat()
}

fn decode(bytes: &[u8]) -> Result<Image, RenderError> {
    let mut assets = Assets::new();
    let texture = assets.texture_from_bytes("art.png", bytes)?;
    Ok(assets.texture_image(texture).unwrap().clone())
}

const LEVELS: [u8; 4] = [0, 85, 170, 255];

#[test]
fn every_png_colour_type_gives_the_same_picture() {
    let expected = Image::from_fn(4, 1, |x, _| Color::hex(0x555555 * x));
    let layouts = [
        (ColorType::Grayscale, 1, 0),
        (ColorType::GrayscaleAlpha, 1, 1),
        (ColorType::Rgb, 3, 0),
        (ColorType::Rgba, 3, 1),
    ];
    for (kind, colours, alphas) in layouts {
        for (depth, bytes) in [(BitDepth::Eight, 1), (BitDepth::Sixteen, 2)] {
            let pixel = |level| [vec![level; colours * bytes], vec![255; alphas * bytes]].concat();
            let file = png(kind, depth, &LEVELS.map(pixel).concat(), |_| {});
            assert_eq!(decode(&file).unwrap(), expected, "{kind:?} {depth:?}");
        }
    }
    let packed = [0b00_01_10_11];
    assert_eq!(
        decode(&png(ColorType::Grayscale, BitDepth::Two, &packed, |_| {})).unwrap(),
        expected
    );
    for (depth, data) in [
        (BitDepth::Two, &packed[..]),
        (BitDepth::Four, &[0x01, 0x23]),
        (BitDepth::Eight, &[0, 1, 2, 3]),
    ] {
        let file = png(ColorType::Indexed, depth, data, |png| {
            png.set_palette(LEVELS.map(|l| [l; 3]).concat())
        });
        assert_eq!(decode(&file).unwrap(), expected, "palette {depth:?}");
    }
}

#[test]
fn a_palette_keeps_its_transparency() {
    let file = png(ColorType::Indexed, BitDepth::One, &[0b0101_0000], |png| {
        png.set_palette(vec![9, 9, 9, 255, 0, 0]);
        png.set_trns(vec![40]);
    });
    assert!(decode(&file).unwrap().pixels().eq([Color::rgba(9, 9, 9, 40), Color::RED].repeat(2)));
}

#[test]
fn a_jpeg_loads_the_right_way_up_whatever_it_is_called() {
    let is_red = |color: Color| color.r().abs_diff(200) < 6 && color.b() < 6 && color.a() == 255;
    let plain = decode(&[jpeg(&[]), b"a phone's trailer".to_vec()].concat()).unwrap();
    assert!(is_red(plain.pixel(4, 8)) && !is_red(plain.pixel(28, 8)));
    let quarter_turn = orientation(6);
    let with_broken_link = [&quarter_turn[..22], &[0x7f; 4]].concat();
    for exif in [quarter_turn, with_broken_link] {
        let turned = decode(&jpeg(&exif)).unwrap();
        assert_eq!((turned.width(), turned.height()), (16, 32));
        assert!(is_red(turned.pixel(8, 4)));
    }
}

#[test]
fn every_orientation_is_obeyed() {
    let shown: [&[&[u8]]; 10] = [
        &[&[1, 2, 3], &[4, 5, 6]],
        &[&[1, 2, 3], &[4, 5, 6]],
        &[&[3, 2, 1], &[6, 5, 4]],
        &[&[6, 5, 4], &[3, 2, 1]],
        &[&[4, 5, 6], &[1, 2, 3]],
        &[&[1, 4], &[2, 5], &[3, 6]],
        &[&[4, 1], &[5, 2], &[6, 3]],
        &[&[6, 3], &[5, 2], &[4, 1]],
        &[&[3, 6], &[2, 5], &[1, 4]],
        &[&[1, 2, 3], &[4, 5, 6]],
    ];
    for (code, rows) in (0..).zip(shown) {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 3, 2).write_header().unwrap();
        writer.write_chunk(png::chunk::eXIf, &orientation(code)).unwrap();
        writer.write_image_data(&[1, 2, 3, 4, 5, 6]).unwrap();
        drop(writer);
        let image = decode(&file).unwrap();
        let levels: Vec<_> = image.pixels().map(|color| color.r()).collect();
        assert_eq!((image.height() as usize, levels), (rows.len(), rows.concat()), "code {code}");
    }
}

#[test]
fn every_kind_of_jpeg_gives_its_colour() {
    let kinds: [(Samples, &[u8], [u8; 4]); 4] = [
        (Samples::Luma, &[90], [90, 90, 90, 255]),
        (Samples::Rgb, &[200, 100, 0], [200, 100, 0, 255]),
        (Samples::Cmyk, &[55, 155, 255, 0], [200, 100, 0, 255]),
        (Samples::CmykAsYcck, &[55, 155, 255, 0], [200, 100, 0, 255]),
    ];
    for (samples, pixel, expected) in kinds {
        for progressive in [false, true] {
            let pixels = pixel.repeat(32 * 16);
            let file = jpeg_of(&pixels, samples, |jpeg| jpeg.set_progressive(progressive));
            let found = decode(&file).unwrap().pixel(31, 15).to_array();
            let near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 4);
            assert!(near, "{samples:?}, progressive {progressive}: {found:?}");
        }
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_whole() {
    for file in [plain_png(), jpeg(b"thumbnail \xff\xd9")] {
        let whole = decode(&file).unwrap();
        for end in 0..file.len() {
            match decode(&file[..end]) {
                Ok(image) => assert_eq!(image, whole, "cut at {end}"),
                Err(error) => assert!(error.to_string().contains("art.png"), "{error}"),
            }
        }
        assert!(decode(&file[..file.len() * 2 / 3]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn the_wrong_type_is_named() {
    let message = |bytes| decode(bytes).unwrap_err().to_string();
    assert_eq!(
        message(b"qoif........"),
        "cannot load the image art.png: its type is QOI; save it as a PNG or JPEG"
    );
    assert!(message(b"<html>").ends_with("not a PNG or JPEG file, nor a GIF, BMP, WebP or TGA"));
    assert!(message(b"").ends_with("it is empty"));
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut header = Vec::new();
    let mut writer = png::Encoder::new(&mut header, 16_385, 16_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    let mut photo = jpeg(&[]);
    let frame = photo.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    photo[frame + 5..][..4]
        .copy_from_slice(&[16_000u16.to_be_bytes(), 16_385u16.to_be_bytes()].concat());
    for file in [header, photo] {
        let memory = allocation_counter::measure(|| {
            let message = decode(&file).unwrap_err().to_string();
            assert_eq!(
                message,
                "the image art.png is 16385x16000 pixels, past the limit of 16384 a side"
            );
        });
        assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    }
}

#[test]
fn a_device_can_lower_the_limit() {
    let mut assets = Assets::new();
    assets.set_max_texture_size(3);
    let error = assets.texture_from_bytes("wide", &plain_png()).unwrap_err();
    assert!(matches!(error, RenderError::ImageTooLarge { width: 4, limit: 3, .. }));
}

#[test]
fn pixels_must_fill_their_size() {
    let mut assets = Assets::new();
    let mut message =
        |width, bytes| assets.texture_from_pixels("raw", width, 2, bytes).unwrap_err().to_string();
    assert!(message(2, &[0; 12]).ends_with("2x2 RGBA pixels are 16 bytes, not 12"));
    assert!(message(0, &[]).ends_with("it has no pixels"));
    assert!(message(u32::MAX, &[]).contains("past the limit"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn damage_is_an_error_that_names_the_file(photo: bool, at: prop::sample::Index, byte: u8) {
        let mut file = if photo { jpeg(&[]) } else { plain_png() };
        *at.get_mut(&mut file) = byte;
        if let Err(error) = decode(&file) {
            prop_assert!(error.to_string().contains("art.png"));
        }
    }
}
