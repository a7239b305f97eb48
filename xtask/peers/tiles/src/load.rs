//! Loading a Tiled map of one full layer. Bluetick also decodes its picture.

use crate::level::{self, CELL};
use crate::measure::Sim;
use base64::prelude::*;
use bluetick_render::AssetFolder;
use bluetick_scene::prelude::*;
use bluetick_tiles::{Cell, Import, Level};
use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;
use tempfile::TempDir;

fn places(n: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..n).flat_map(move |y| (0..n).map(move |x| (x, y)))
}

fn write(encoding: &str, n: i32) -> Option<TempDir> {
    let numbers = places(n).map(|(x, y)| level::kind(x, y) + 1);
    let data = match encoding {
        "csv" => {
            format!(r#""csv">{}"#, numbers.map(|it| it.to_string()).collect::<Vec<_>>().join(","))
        }
        "zlib" => {
            let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
            packer.write_all(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
            let text = BASE64_STANDARD.encode(packer.finish().unwrap());
            format!(r#""base64" compression="zlib">{text}"#)
        }
        _ => return None,
    };
    let (size, side) = (format!(r#"tilewidth="{CELL}" tileheight="{CELL}""#), 16 * CELL);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{n}" height="{n}" {size}>
<tileset firstgid="1" name="sheet" {size} tilecount="256" columns="16">
<image source="sheet.png" width="{side}" height="{side}"/></tileset>
<layer id="1" name="ground" width="{n}" height="{n}"><data encoding={data}</data></layer></map>"#
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    level::image().save_png(folder.path().join("sheet.png")).unwrap();
    Some(folder)
}

struct Ours(TempDir, i32, Option<Level>);

impl Sim for Ours {
    fn tick(&mut self) {
        let mut step = Step::default();
        step.assets_mut().set_folder(AssetFolder::at(self.0.path()));
        self.2 = Some(step.load_level("map.tmx").unwrap());
    }

    fn check(&mut self) -> u64 {
        let map = self.2.take().unwrap().tiles();
        places(self.1).map(|(x, y)| map.get(Cell::new(0, x, y)).unwrap().index() as u64).sum()
    }
}

struct Theirs(TempDir, i32, Option<tiled::Map>);

impl Sim for Theirs {
    fn tick(&mut self) {
        self.2 = Some(tiled::Loader::new().load_tmx_map(self.0.path().join("map.tmx")).unwrap());
    }

    fn check(&mut self) -> u64 {
        let map = self.2.take().unwrap();
        let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
        places(self.1).map(|(x, y)| u64::from(layer.get_tile(x, y).unwrap().id())).sum()
    }
}

pub fn new(encoding: &str, name: &str, n: i32) -> Option<Box<dyn Sim>> {
    match name {
        "bluetick" => Some(Box::new(Ours(write(encoding, n)?, n, None))),
        "tiled" => Some(Box::new(Theirs(write(encoding, n)?, n, None))),
        _ => None,
    }
}
