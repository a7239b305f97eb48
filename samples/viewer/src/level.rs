//! A level, with its bodies and a walker that finds its way.

use crate::{corners, outline};
use bluetick::prelude::*;
use bluetick::tiles::{Level, ObjectShape, PathOptions, SortByY, TileMap};
use std::sync::Arc;

#[derive(Clone)]
pub struct LevelView {
    levels: Arc<[Level]>,
    choice: usize,
    pub scene: Scene,
    /// LDtk's own pictures have the level's background, and Tiled's do not.
    always_has_background: bool,
}

impl LevelView {
    pub fn new(levels: Vec<Level>, ctx: &mut Context, always_has_background: bool) -> Result<Self> {
        let mut view =
            Self { levels: levels.into(), choice: 0, scene: Scene::new(), always_has_background };
        view.fill(ctx).map(|()| view)
    }

    fn level(&self) -> &Level {
        &self.levels[self.choice]
    }

    pub fn next(&mut self, ctx: &mut Context) -> Result {
        self.choice = (self.choice + 1) % self.levels.len();
        self.fill(ctx)
    }

    /// The level, with room for Tiled's layers that are shifted out of it.
    pub fn area(&self) -> Rect {
        let (map, bounds) = (self.level().tiles(), self.level().bounds());
        let layers = (0..map.layer_count()).filter(|_| !self.always_has_background);
        let shifts = layers.map(|layer| map.style(layer).offset);
        let (min, max) = shifts.fold((Vec2::ZERO, Vec2::ZERO), |(a, b), it| (a.min(it), b.max(it)));
        Rect::from_corners(bounds.min() + min.floor(), bounds.max() + max.ceil())
    }

    fn fill(&mut self, ctx: &mut Context) -> Result {
        let (level, mut scene) = (self.level(), Scene::new());
        let mut map = level.tiles();
        // The picture alone has no camera to follow.
        for layer in 0..map.layer_count() {
            map.style_mut(layer).parallax = Vec2::ONE;
        }
        scene.add(map, Vec2::ZERO);
        for thing in level.objects().iter().filter(|thing| thing.is_visible()) {
            let added = thing.picture().map(|picture| scene.add(picture, thing.transform()));
            added
                .and_then(|it| scene.node_mut(it))
                .iter_mut()
                .for_each(|it| it.set_depth(thing.depth()));
        }
        scene.camera_mut(0).move_by(self.area().min());
        self.scene = scene;
        Ok(self.scene.end_tick(ctx)?)
    }

    pub fn update(&mut self, ctx: &mut Context, camera: Camera, goal: Option<Vec2>) -> Result {
        *self.scene.camera_mut(0) = camera;
        let loaded = self.level().tiles();
        if let Some((_, map)) = self.scene.first_mut::<TileMap>() {
            (0..loaded.layer_count())
                .for_each(|layer| *map.style_mut(layer) = *loaded.style(layer));
        }
        // The grid that is finest is the one to walk on.
        let width = |&layer: &usize| loaded.layer(layer).size().x;
        if let Some((goal, layer)) = goal.zip((0..loaded.layer_count()).max_by_key(width)) {
            self.send_walker(&loaded, layer, goal);
        }
        Ok(self.scene.tick(ctx)?)
    }

    fn send_walker(&mut self, map: &TileMap, layer: usize, goal: Vec2) {
        let (to, walker) =
            (map.cell_at(layer, goal), self.scene.first::<Walker>().map(|(it, _)| it));
        let Some(at) = walker.and_then(|it| self.scene.position_of(it)) else {
            let walker = self.scene.add(Walker(Vec::new()), map.center_of(to));
            self.scene.attach(walker, SortByY::new(0.0));
            return;
        };
        let path = map.find_path(map.cell_at(layer, at), to, PathOptions::new().diagonals(true));
        if let Some(((_, walker), path)) = self.scene.first_mut::<Walker>().zip(path) {
            walker.0 = path.into_iter().rev().map(|cell| map.center_of(cell)).collect();
        }
    }

    /// Gives a caption.
    pub fn draw(&self, frame: &mut Frame, is_alone: bool, shows_bodies: bool) -> String {
        let level = self.level();
        if let Some(color) = level.background().filter(|_| !is_alone || self.always_has_background)
        {
            frame.clear(color);
        }
        self.scene.draw(frame);
        if shows_bodies {
            self.draw_bodies(frame);
        }
        let (name, warnings) = (level.name(), level.warnings().join("\n"));
        format!("{name}. The right button places a walker, and sends it.\n{warnings}").trim().into()
    }

    fn draw_bodies(&self, frame: &mut Frame) {
        let view = self.scene.drawn_view(0, frame);
        let (zoom, visible) = (view.camera.zoom(), view.visible_area(frame.screen()));
        frame.world(view);
        for (_, points) in self.level().tiles().solids_in(visible) {
            outline(frame, &points, true, zoom, Color::GREEN);
        }
        for thing in self.level().objects() {
            let whole =
                corners(Rect::centered(Vec2::ZERO, thing.size().max(Vec2::splat(4.0 / zoom))));
            let (points, is_closed) = match thing.shape() {
                ObjectShape::Polygon(points) => (&points[..], true),
                ObjectShape::Polyline(points) => (&points[..], false),
                _ => (&whole[..], true),
            };
            let points: Vec<_> = points.iter().map(|&it| thing.transform().to_world(it)).collect();
            outline(frame, &points, is_closed, zoom, Color::GOLD);
            frame.draw(Text::new(thing.class()).at(thing.center()).centered().size(12.0 / zoom));
        }
    }
}

/// It has the places still to go to, the nearest last.
#[derive(Clone)]
pub struct Walker(Vec<Vec2>);

impl Object for Walker {
    fn update(&mut self, me: &mut Me<Self>) {
        let Some(&next) = self.0.last() else { return };
        me.set_position(me.position().move_towards(next, 160.0 * me.dt()));
        self.0.pop_if(|_| me.position() == next);
    }

    fn draw(&self, canvas: &mut Draw) {
        canvas.draw(
            Line::new(vec2(0.0, -4.0), vec2(0.0, -22.0))
                .width(12.0)
                .round_ends()
                .color(Color::hex(0xff5c5c)),
        );
    }
}
