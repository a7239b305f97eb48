//! `survivors` with avian2d and bevy_enoki. With `--grid`, a grid of its own takes avian's place.

#[path = "../../common.rs"]
mod common;
mod grid;
#[path = "../../survivors.rs"]
mod rules;

use avian2d::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use bevy_enoki::prelude::*;
use common::{HEIGHT, SpriteMeter, WIDTH};
use rules::*;
use std::time::Duration;

const STEP: Duration = Duration::from_nanos(16_666_667);
const DT: f32 = 1.0 / 60.0;
const ENEMIES: u32 = 1;
const SHOTS: u32 = 2;

#[derive(Resource)]
struct Meter(SpriteMeter);

#[derive(Resource, Default)]
struct Game {
    enemies: usize,
    has_physics: bool,
    steps: u32,
    player: Vec2,
    hits: u32,
    kills: u32,
    enemy: Handle<Image>,
    shot: Handle<Image>,
    pop: Handle<AudioSource>,
    burst: Handle<Particle2dEffect>,
}

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Enemy(i32);

#[derive(Component)]
struct Shot {
    velocity: Vec2,
    age: u32,
    ready_at: u32,
    /// An enemy that it overlaps.
    target: Option<Entity>,
}

#[derive(Component)]
struct Number(u32);

fn main() -> AppExit {
    let (enemies, frames) = common::size_and_frames("survivors");
    let has_physics = !common::flag("--grid");
    let resolution = WindowResolution::new(WIDTH, HEIGHT).with_scale_factor_override(1.0);
    let window = Window { resolution, present_mode: PresentMode::AutoNoVsync, ..default() };
    let plugins = DefaultPlugins
        .set(ImagePlugin::default_nearest())
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins((plugins, EnokiPlugin))
        .insert_resource(WinitSettings::continuous())
        // One step for each frame, however slow the driver is.
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(Meter(SpriteMeter::new(enemies, frames)))
        .insert_resource(Game { enemies, has_physics, ..default() })
        .add_systems(Startup, start)
        .add_systems(First, measure)
        .add_systems(FixedUpdate, (hurt, play, fly, rise).chain());
    if has_physics {
        app.add_plugins(PhysicsPlugins::default().with_length_unit(12.0))
            .insert_resource(Gravity::ZERO)
            .insert_resource(SubstepCount(1))
            .add_systems(FixedUpdate, (steer.after(play), find_targets.before(hurt)));
    } else {
        app.add_systems(FixedUpdate, grid::chase_and_collide.after(fly));
    }
    app.run()
}

fn image((side, pixels): (u32, Vec<u8>), layers: u32) -> Image {
    let size = Extent3d { width: side, height: side, depth_or_array_layers: layers };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default())
}

fn start(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut images: ResMut<Assets<Image>>,
    mut sounds: ResMut<Assets<AudioSource>>,
    mut effects: ResMut<Assets<Particle2dEffect>>,
) {
    game.enemy = images.add(image(disc(ENEMY_RADIUS, ENEMY_COLOR), 1));
    game.shot = images.add(image(disc(SHOT_RADIUS, SHOT_COLOR), 1));
    game.pop = sounds.add(AudioSource { bytes: pop().into() });
    game.burst = effects.add(Particle2dEffect {
        spawn_rate: 0.0,
        spawn_amount: SPARKS,
        lifetime: Rval(SPARK_SECONDS, 0.0),
        linear_speed: Some(Rval(100.0, 0.5)),
        direction: Some(Rval(Vec2::Y, 1.0)),
        scale: Some(Rval(4.0, 0.0)),
        color: Some(LinearRgba::rgb(1.0, 0.68, 0.0)),
        ..default()
    });

    let cell =
        |index| Some(TileData::from_tileset_index(tile(index % CELLS, index / CELLS) as u16));
    commands.spawn((
        TilemapChunk {
            chunk_size: UVec2::splat(CELLS),
            tile_display_size: UVec2::splat(CELL),
            tileset: images.add(image((CELL, tile_pixels()), KINDS_OF_TILE)),
            alpha_mode: AlphaMode2d::Opaque,
        },
        TilemapChunkTileData((0..CELLS * CELLS).map(cell).collect()),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    for index in 0..game.enemies as u32 {
        add_enemy(&mut commands, &game, enemy_start(index).into());
    }
    for index in 0..shots_a_step(game.enemies) * SHOT_LIFE {
        add_shot(&mut commands, &game, index, index / shots_a_step(game.enemies));
    }
    let zoomed =
        OrthographicProjection { scale: 1.0 / ZOOM, ..OrthographicProjection::default_2d() };
    let look = Sprite::from_image(images.add(image(disc(ENEMY_RADIUS, PLAYER_COLOR), 1)));
    commands.spawn((Player, look)).with_child((Camera2d, Msaa::Off, Projection::from(zoomed)));
}

fn add_enemy(commands: &mut Commands, game: &Game, place: Vec2) {
    let (look, place) = (Sprite::from_image(game.enemy.clone()), place.extend(0.0));
    let mut enemy = commands.spawn((Enemy(HEALTH), look, Transform::from_translation(place)));
    if game.has_physics {
        let layers = CollisionLayers::new(ENEMIES, ENEMIES | SHOTS);
        let body = (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Friction::ZERO);
        enemy.insert((body, Collider::circle(ENEMY_RADIUS), layers));
    }
}

fn add_shot(commands: &mut Commands, game: &Game, index: u32, age: u32) {
    let velocity = Vec2::from(direction(index)) * SHOT_SPEED;
    let mut shot = commands.spawn((
        Shot { velocity, age, ready_at: age + age % COOLDOWN, target: None },
        Sprite::from_image(game.shot.clone()),
        Transform::from_translation((game.player + velocity * age as f32 * DT).extend(1.0)),
    ));
    if game.has_physics {
        let layers = CollisionLayers::new(SHOTS, ENEMIES);
        let body = (RigidBody::Kinematic, LinearVelocity(velocity), CollidingEntities::default());
        shot.insert((body, Collider::circle(SHOT_RADIUS), Sensor, layers));
    }
}

fn measure(mut meter: ResMut<Meter>, game: Res<Game>) {
    if let Some(fields) = meter.0.frame() {
        common::finish("the window's", &format!("{fields},\"kills\":{}", game.kills));
    }
}

fn play(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut meter: ResMut<Meter>,
    mut player: Single<&mut Transform, With<Player>>,
) {
    meter.0.step();
    game.player = player_at(game.steps).into();
    player.translation = game.player.extend(0.5);
    let count = shots_a_step(game.enemies);
    (0..count).for_each(|index| add_shot(&mut commands, &game, game.steps * count + index, 0));
    game.steps += 1;
}

fn steer(game: Res<Game>, mut enemies: Query<(&Position, &mut LinearVelocity), With<Enemy>>) {
    for (position, mut velocity) in &mut enemies {
        velocity.0 = (game.player - position.0).normalize_or_zero() * ENEMY_SPEED;
    }
}

fn find_targets(mut shots: Query<(&mut Shot, &CollidingEntities)>) {
    for (mut shot, touching) in &mut shots {
        shot.target = touching.iter().next().copied();
    }
}

fn fly(mut commands: Commands, game: Res<Game>, shots: Query<(Entity, &mut Shot, &mut Transform)>) {
    for (entity, mut shot, mut transform) in shots {
        if !game.has_physics {
            transform.translation += shot.velocity.extend(0.0) * DT;
        }
        shot.age += 1;
        if shot.age >= SHOT_LIFE {
            commands.entity(entity).despawn();
        }
    }
}

fn hurt(
    mut commands: Commands,
    mut game: ResMut<Game>,
    shots: Query<(&mut Shot, &Transform)>,
    mut enemies: Query<&mut Enemy>,
) {
    for (mut shot, transform) in shots {
        let Some(target) = shot.target.filter(|_| shot.age >= shot.ready_at) else { continue };
        let Some(mut enemy) = enemies.get_mut(target).ok().filter(|it| it.0 > 0) else { continue };
        shot.ready_at = shot.age + COOLDOWN;
        let at_depth = |depth| Transform::from_translation(transform.translation.with_z(depth));
        let hurt = damage(game.hits);
        game.hits += 1;
        let font = TextFont::from_font_size(NUMBER_SIZE);
        commands.spawn((Number(0), Text2d::new(hurt.to_string()), font, at_depth(3.0)));
        enemy.0 -= hurt;
        if enemy.0 <= 0 {
            commands.entity(target).despawn();
            let burst = ParticleEffectHandle(game.burst.clone());
            commands.spawn((ParticleSpawner::default(), burst, OneShot::Despawn, at_depth(2.0)));
            commands.spawn((AudioPlayer(game.pop.clone()), PlaybackSettings::DESPAWN));
            game.kills += 1;
            add_enemy(&mut commands, &game, game.player + Vec2::from(direction(game.kills)) * EDGE);
        }
    }
}

fn rise(mut commands: Commands, numbers: Query<(Entity, &mut Number, &mut Transform)>) {
    for (entity, mut number, mut transform) in numbers {
        transform.translation.y += 1.0;
        number.0 += 1;
        if number.0 >= NUMBER_LIFE {
            commands.entity(entity).despawn();
        }
    }
}
