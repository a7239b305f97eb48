use std::fmt;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::process::output;

/// A screenshot, as sRGB pixels counted from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Reads a PNG file, leaving out its alpha.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::printed_by(Command::new("convert").arg(path.as_ref()))
    }

    /// Runs an ImageMagick command that lacks only its output.
    pub(crate) fn printed_by(command: &mut Command) -> Self {
        let ppm = output(command.args(["-strip", "-depth", "8", "ppm:-"]));
        let parts: Vec<_> = ppm.splitn(5, u8::is_ascii_whitespace).collect();
        let [b"P6", width, height, b"255", data] = parts[..] else { panic!("not an 8-bit PPM") };
        let number = |digits| String::from_utf8_lossy(digits).parse().expect("a size");
        Self { width: number(width), height: number(height), pixels: data.as_chunks().0.to_vec() }
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) {
        let folder = crate::scratch();
        let raw = folder.path().join("picture.rgb");
        fs::write(&raw, self.pixels.as_flattened()).expect("cannot write the pixels");
        let size = format!("{}x{}", self.width, self.height);
        let mut convert = Command::new("convert");
        let png = output(convert.args(["-size", &size, "-depth", "8"]).arg(raw).arg("png24:-"));
        fs::write(path, png).expect("cannot write the picture");
    }

    /// Its width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// One pixel.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {self:?}");
        self.pixels[(y * self.width + x) as usize]
    }

    /// How many pixels are `wanted`.
    pub fn count(&self, wanted: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| wanted(pixel)).count()
    }

    /// The mean position of the pixels that are `wanted`, if there are any.
    pub fn center_of(&self, wanted: impl Fn([u8; 3]) -> bool) -> Option<(f32, f32)> {
        let (mut x, mut y, mut count) = (0.0, 0.0, 0.0);
        for (index, _) in (0..).zip(&self.pixels).filter(|&(_, &pixel)| wanted(pixel)) {
            x += f64::from(index % self.width) + 0.5;
            y += f64::from(index / self.width) + 0.5;
            count += 1.0;
        }
        (count > 0.0).then(|| ((x / count) as f32, (y / count) as f32))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a {}x{} picture", self.width, self.height)
    }
}
