use bluetick_render::{AssetFolder, DrawList, Screen};
pub use bluetick_scene::prelude::*;
pub use bluetick_tiles::*;
use std::fs;

pub const CELL: Vec2 = Vec2::splat(16.0);

/// A step with an asset folder of its own, which has a sheet of four by two tiles: `tiles.png`.
pub struct Rig {
    pub step: Step,
    pub scene: Scene,
    pub folder: tempfile::TempDir,
}

impl Rig {
    pub fn new() -> Self {
        let (folder, mut step) = (tempfile::tempdir().unwrap(), Step::default());
        step.assets_mut().set_folder(AssetFolder::at(folder.path()));
        step.set_screen(Screen::new(320, 240));
        let rig = Self { step, scene: Scene::new(), folder };
        rig.picture("tiles.png", 64, 32);
        rig
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn picture(&self, name: &str, width: u32, height: u32) {
        self.write(name, "");
        let image = Image::from_fn(width, height, |x, y| Color::rgb(x as u8, y as u8, 255));
        image.save_png(self.folder.path().join(name)).unwrap();
    }

    pub fn load(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<Level, String> {
        self.write(name, contents);
        self.step.load_level(name).map_err(|error| error.to_string())
    }

    pub fn place<T: Object>(&mut self, object: T, at: impl Into<Transform>) -> Handle<T> {
        let handle = self.scene.add(object, at);
        self.scene.end_tick(&mut self.step).unwrap();
        handle
    }

    pub fn tick(&mut self) {
        self.step.begin(self.step.tick().next());
        self.scene.tick(&mut self.step).unwrap();
    }

    /// Each sprite in view from the bottom up: where it is on the screen, and its source's corner.
    pub fn drawn(&self) -> Vec<(Rect, Vec2)> {
        self.items(|item| Some((item.bounds(), item.source()?.min())))
    }

    pub fn items<T>(&self, read: impl Fn(&bluetick_render::Item) -> Option<T>) -> Vec<T> {
        let mut list = DrawList::new();
        list.begin(self.step.screen());
        self.scene.draw(&mut Frame::new(&mut list, &self.step, 1.0));
        list.items(self.step.assets()).iter().filter_map(read).collect()
    }

    pub fn holds(&mut self, x: f32, y: f32) -> bool {
        self.scene.find_at_point(vec2(x, y), QueryFilter::new()).len() > 0
    }

    /// A map of 16-unit cells from rows of letters: `#` is full, `/` and `\` are slopes, `-` is
    /// one-way, and `.` has no shape. Each shows the cell of `tiles.png` of its place in that list.
    pub fn map(&mut self, rows: &[&str]) -> TileMap {
        let art = self.step.assets_mut().load_texture("tiles.png").unwrap();
        let (sheet, mut set) = (SpriteSheet::new(art, 16, 16, 4), TileSet::new());
        let slopes = [TileShape::slope(0.0, 1.0), TileShape::slope(1.0, 0.0)];
        let shapes = [TileShape::full()]
            .into_iter()
            .chain(slopes)
            .chain([TileShape::full().one_way(), TileShape::NONE]);
        let kinds =
            (0..).zip(shapes).map(|(cell, it)| TileType::new(art, sheet.cell(cell)).with_shape(it));
        let tiles: Vec<_> = kinds.map(|kind| set.add(kind).unwrap()).collect();
        let mut map = TileMap::new(set);
        map.add_layer(Layer::new("ground", rows[0].len() as u32, rows.len() as u32, CELL)).unwrap();
        for (y, row) in (0..).zip(rows) {
            for (x, letter) in (0..).zip(row.chars()) {
                assert!(
                    map.set(Cell::new(0, x, y), "#/\\-.".find(letter).map(|index| tiles[index]))
                );
            }
        }
        map
    }
}

pub fn tile(map: &TileMap, index: usize) -> Tile {
    map.tile_set().iter().nth(index).unwrap().0
}

pub fn at(x: i32, y: i32) -> Cell {
    Cell::new(0, x, y)
}

pub const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
<image source="tiles.png"/></tileset>"#;

/// A Tiled map of 3 by 2 cells of 16 pixels.
pub fn tmx(attributes: &str, contents: &str) -> String {
    format!(
        "<map width=\"3\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{contents}</map>"
    )
}

pub fn csv(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer width="3" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_says<T>(outcome: Result<T, impl ToString>, parts: &[&str]) {
    let Err(error) = outcome.map_err(|error| error.to_string()) else {
        panic!("no error: {parts:?}")
    };
    assert!(parts.iter().all(|part| error.contains(part)), "{error:?} lacks one of {parts:?}");
}
