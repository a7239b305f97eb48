//! A tile map in a whole game: online, in a replay and under the rollback check.

use super::online::{address, until};
use super::*;
use bluetick::render::AssetFolder;
use bluetick::tiles::{Cell, TileMap};
use std::path::{Path, PathBuf};

const SIDE: i32 = 200;

fn folder() -> tempfile::TempDir {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    let cells: Vec<_> = (0..SIDE * SIDE).map(|_| rng.range(1..=64).to_string()).collect();
    let (size, tile) = (format!("width='{SIDE}' height='{SIDE}'"), "tilewidth='8' tileheight='8'");
    let map = format!(
        "<map {size} {tile}><tileset firstgid='1' name='all' {tile}><image source='all.png'/></tileset>
        <layer {size}><properties><property name='solid' type='bool' value='true'/></properties>
        <data encoding='csv'>{}</data></layer></map>",
        cells.join(",")
    );
    std::fs::write(folder.path().join("mine.tmx"), map).unwrap();
    Image::from_fn(64, 64, |_, _| Color::RED).save_png(folder.path().join("all.png")).unwrap();
    folder
}

/// While Space is held, it digs out a cell in each tick.
#[derive(Clone)]
struct Mine {
    folder: PathBuf,
    scene: Scene,
    dug: i32,
}

fn mine(folder: &Path) -> impl FnOnce() -> Mine {
    || Mine { folder: folder.into(), scene: Scene::new(), dug: 0 }
}

fn dug(index: i32) -> Cell {
    Cell::new(0, index * 7 % SIDE, index % SIDE)
}

impl State for Mine {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.assets_mut().set_folder(AssetFolder::at(&self.folder));
        self.scene.add(ctx.load_level("mine.tmx")?.tiles(), Vec2::ZERO);
        Ok(self.scene.end_tick(ctx)?)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().held(Key::Space) {
            self.scene.first_mut::<TileMap>().unwrap().1.set(dug(self.dug), None);
            self.dug += 1;
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn shared_scene(&mut self) -> Option<&mut Scene> {
        Some(&mut self.scene)
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn app(arguments: &[&str]) -> App {
    App::new("mine").online(Protocol::new().object::<TileMap>()).arguments(arguments)
}

fn map(game: &Harness) -> Option<&TileMap> {
    Some(game.state::<Mine>().scene.first::<TileMap>()?.1)
}

fn is_dug(game: &Harness, index: i32) -> bool {
    map(game).is_some_and(|map| map.contains(dug(index)) && map.get(dug(index)).is_none())
}

fn blocks(game: &mut Harness, index: i32) -> bool {
    let middle = map(game).unwrap().center_of(dug(index));
    game.state_mut::<Mine>().scene.find_at_point(middle, QueryFilter::new()).len() > 0
}

#[test]
fn digging_rolls_back_and_a_restore_fills_the_holes() {
    let folder = folder();
    let mut game = Harness::start(app(&[]), mine(folder.path())).unwrap();
    let saved = game.step(1).save().unwrap();
    game.check_rollback().press(Key::Space).step(30);
    assert!(is_dug(&game, 29) && !blocks(&mut game, 29) && blocks(&mut game, 30));
    game.restore(&saved);
    assert!(!is_dug(&game, 0) && blocks(&mut game, 0));
}

#[test]
fn a_client_is_sent_only_the_cells_that_changed_before_and_after_it_joined() {
    let folder = folder();
    let recording = folder.path().join("client.btr");
    let mut host = Harness::start(app(&["--host", "0"]), mine(folder.path())).unwrap();
    host.press(Key::Space).step(100).release(Key::Space);
    let joining = app(&["--join", &address(&host)]);
    let mut client = Harness::record(joining, mine(folder.path()), &recording).unwrap();
    until(&mut host, &mut client, |_, client| is_dug(client, 99));

    host.press(Key::Space);
    until(&mut host, &mut client, |host, _| is_dug(host, 149));
    host.release(Key::Space);
    until(&mut host, &mut client, |_, client| is_dug(client, 149));
    let all = Rect::new(0.0, 0.0, 1600.0, 1600.0);
    assert!(map(&host).unwrap().tiles_in(all) == map(&client).unwrap().tiles_in(all));
    assert!(!blocks(&mut client, 149) && blocks(&mut client, 150));

    // The recording has every packet. The map would take 30,000 bytes, and each list of changes 900.
    let (ticks, outcome) = (client.ticks(), client.finish().unwrap());
    let bytes = std::fs::metadata(&recording).unwrap().len();
    assert!(bytes < 8000 + 40 * ticks, "{bytes} bytes in {ticks} ticks");
    let replay = Harness::replay(app(&[]), mine(folder.path()), &recording).unwrap();
    assert_eq!(replay.finish().unwrap(), outcome);
}
