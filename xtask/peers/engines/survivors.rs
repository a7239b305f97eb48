//! The rules and the art of `survivors`, shared by both engines. Times are in steps of 1/60 s.
#![allow(dead_code)]

/// The map's side in cells, and a cell's in units.
pub const CELLS: u32 = 256;
pub const CELL: u32 = 16;
pub const KINDS_OF_TILE: u32 = 4;
pub const ZOOM: f32 = 0.5;

pub const ENEMY_RADIUS: f32 = 6.0;
pub const ENEMY_SPEED: f32 = 40.0;
pub const HEALTH: i32 = 50;
/// How far from the player a new enemy comes in.
pub const EDGE: f32 = 800.0;

pub const SHOT_RADIUS: f32 = 3.0;
pub const SHOT_SPEED: f32 = 240.0;
pub const SHOT_LIFE: u32 = 200;
/// A shot goes on through the crowd, and hurts again after this long.
pub const COOLDOWN: u32 = 100;

pub const NUMBER_LIFE: u32 = 20;
pub const NUMBER_SIZE: f32 = 24.0;
pub const SPARKS: u32 = 16;
pub const SPARK_SECONDS: f32 = 0.5;

pub const SOUND_RATE: u32 = 48_000;

/// The unit vector of the nth thing in a spiral.
pub fn direction(index: u32) -> [f32; 2] {
    let (sin, cos) = (f64::from(index) * 2.399_963_229_728_653).sin_cos();
    [cos as f32, sin as f32]
}

/// They start as a crowd in which each nearly touches the next.
pub fn enemy_start(index: u32) -> [f32; 2] {
    direction(index).map(|it| it * 7.0 * (index as f32 + 1.0).sqrt())
}

pub fn player_at(step: u32) -> [f32; 2] {
    let (sin, cos) = (step as f32 / 120.0).sin_cos();
    [100.0 * sin, 100.0 - 100.0 * cos]
}

/// With this, a fifth as many shots fly as there are enemies.
pub fn shots_a_step(enemies: usize) -> u32 {
    (enemies as u32 / 5 / SHOT_LIFE).max(1)
}

/// From 1 to 99, for the nth hit.
pub fn damage(hit: u32) -> i32 {
    (hit * 37 % 99 + 1) as i32
}

pub fn tile(x: u32, y: u32) -> u32 {
    (x * 7 + y * 13 + x * y / 3) % KINDS_OF_TILE
}

/// RGBA: the tiles, one under another.
pub fn tile_pixels() -> Vec<u8> {
    let pixel = |index: u32| [20, 40 + (index / (CELL * CELL) * 6 + index % 5) as u8, 30, 255];
    (0..CELL * CELL * KINDS_OF_TILE).flat_map(pixel).collect()
}

/// RGBA: a disc that fills its square, with the square's side.
pub fn disc(radius: f32, [red, green, blue]: [u8; 3]) -> (u32, Vec<u8>) {
    let side = 2 * radius as u32;
    let pixel = |index: u32| {
        let [x, y] = [index % side, index / side].map(|it| it as f32 + 0.5 - radius);
        [red, green, blue, if x.hypot(y) <= radius { 255 } else { 0 }]
    };
    (side, (0..side * side).flat_map(pixel).collect())
}

pub const ENEMY_COLOR: [u8; 3] = [200, 60, 60];
pub const SHOT_COLOR: [u8; 3] = [120, 200, 255];
pub const PLAYER_COLOR: [u8; 3] = [255, 255, 255];

/// A tenth of a second, as a WAV file.
pub fn pop() -> Vec<u8> {
    let frames = SOUND_RATE / 10;
    let sample =
        |at: u32| ((at as f32 * 0.06).sin() * 600.0 * (1.0 - at as f32 / frames as f32)) as i16;
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
    // Mono PCM, of 2 bytes and 16 bits.
    let format = words(&[16, 0x1_0001, SOUND_RATE, 2 * SOUND_RATE, 0x10_0002]);
    let data = Vec::from_iter((0..frames).flat_map(|at| sample(at).to_le_bytes()));
    let [whole, length] = [36 + 2 * frames, 2 * frames].map(u32::to_le_bytes);
    [&b"RIFF"[..], &whole, b"WAVEfmt ", &format, b"data", &length, &data].concat()
}
