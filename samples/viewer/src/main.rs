//! Shows a level from Tiled or LDtk, or a sprite from Aseprite: `--file PATH`, anywhere on disk.
//!
//! Its first frame is the picture alone, at its own size. So `--headless --ticks 1 --screenshot
//! OUT.png` makes a picture of the file.

mod level;
mod sprite;

use bluetick::prelude::*;
use level::LevelView;
use sprite::SpriteView;
use std::path::{Path, PathBuf};

const KEYS: &str = "Drag or the arrows pan, the wheel zooms, Tab shows the next, and B the bodies.";

fn main() -> ExitCode {
    app().command_line().run(Viewer::default)
}

fn app() -> App {
    App::new("Viewer").flag::<PathBuf>("file", "PATH", "a file from Tiled, LDtk or Aseprite")
}

#[derive(Clone)]
enum Subject {
    Level(Box<LevelView>),
    Sprite(SpriteView),
}

#[derive(Clone, Default)]
struct Viewer {
    subject: Option<Subject>,
    /// `None` until the picture has been shown alone.
    camera: Option<Camera>,
    shows_bodies: bool,
    mouse: Vec2,
}

impl Subject {
    fn load(ctx: &mut Context, file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        // Tiled and Aseprite both write JSON.
        let is_sheet =
            extension == "json" && ctx.assets_mut().load_text(file)?.contains("\"sourceSize\"");
        Ok(match is_sheet || extension == "aseprite" || extension == "ase" {
            true => Self::Sprite(SpriteView::new(ctx.load_sprite(file)?)),
            false => Self::Level(
                LevelView::new(ctx.load_levels(file)?, ctx, extension == "ldtk")?.into(),
            ),
        })
    }

    fn area(&self) -> Rect {
        match self {
            Self::Level(view) => view.area(),
            Self::Sprite(view) => view.area(),
        }
    }
}

impl State for Viewer {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let file = ctx.flag::<PathBuf>("file").unwrap_or("yard.tmx".into());
        // A path that leads nowhere from here is taken to be in the asset folder.
        let file = ctx
            .outside(|| std::path::absolute(&file).ok().filter(|it| it.exists()))?
            .unwrap_or(file);
        ctx.assets_mut().set_default_filter(Filter::Nearest);
        let subject = self.subject.insert(Subject::load(ctx, &file)?);
        ctx.window_mut().set_screenshot_size(subject.area().size().ceil().as_uvec2().to_array());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let Some(subject) = self.subject.as_mut().filter(|_| ctx.tick().count() > 0) else {
            return Ok(());
        };
        let (screen, goes_on) = (ctx.screen(), ctx.input().pressed(Key::Tab));
        match subject {
            Subject::Level(view) if goes_on => view.next(ctx)?,
            Subject::Sprite(view) => view.update(goes_on),
            Subject::Level(_) => {}
        }
        if self.camera.is_none() || goes_on {
            let fit = 0.85 * (screen.size() / subject.area().size()).min_element();
            let zoom = if fit > 1.0 { fit.floor().min(32.0) } else { fit };
            self.camera = Some(Camera::at(subject.area().center()).with_zoom(zoom));
            ctx.window_mut().set_screenshot_size(None);
        }
        let (camera, input) = (self.camera.get_or_insert_default(), ctx.input());
        let under_mouse =
            |camera: Camera| View::from(camera).screen_to_world(input.mouse_position(), screen);
        let (pointed, drags) = (
            under_mouse(*camera),
            input.held(MouseButton::Left) && !input.pressed(MouseButton::Left),
        );
        camera.set_zoom((camera.zoom() * math::pow(1.2, input.wheel().y)).clamp(0.05, 64.0));
        let dragged = if drags { input.mouse_position() - self.mouse } else { Vec2::ZERO };
        let keyed = input.direction() * 600.0 * ctx.dt();
        camera.move_by(pointed - under_mouse(*camera) + (keyed - dragged) / camera.zoom());
        self.mouse = input.mouse_position();
        self.shows_bodies ^= input.pressed(Key::B);

        let goal = Some(pointed).filter(|_| input.pressed(MouseButton::Right));
        match subject {
            Subject::Level(view) => view.update(ctx, *camera, goal),
            Subject::Sprite(_) => Ok(()),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(subject) = &self.subject else { return };
        if self.camera.is_some() {
            frame.clear(Color::hex(0x20242c));
        }
        let caption = match subject {
            Subject::Level(view) => view.draw(frame, self.camera.is_none(), self.shows_bodies),
            Subject::Sprite(view) => {
                view.draw(frame, self.camera.unwrap_or_default(), self.shows_bodies)
            }
        };
        if self.camera.is_some() {
            let (text, width) = (format!("{KEYS}\n{caption}"), frame.size().x);
            let text = Text::new(&text).at(vec2(8.0, 6.0)).size(15.0).wrap(width - 16.0);
            let bar = Rect::new(0.0, 0.0, width, frame.assets().measure(&text).y + 12.0);
            frame.overlay(Viewport::FULL).rect(bar, Color::BLACK.with_alpha(0.7));
            frame.draw(text);
        }
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// One pixel wide, at any zoom.
fn outline(frame: &mut Frame, corners: &[Vec2], is_closed: bool, zoom: f32, color: Color) {
    let ends = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
    corners.iter().zip(ends).for_each(|(&from, &to)| frame.line(from, to, 1.0 / zoom, color));
}

fn corners(rect: Rect) -> [Vec2; 4] {
    [rect.min(), rect.max().with_y(rect.min().y), rect.max(), rect.min().with_y(rect.max().y)]
}

#[test]
fn the_walker_goes_round_the_walls_and_behind_them() {
    let mut game = Harness::start(app(), Viewer::default).unwrap();
    assert!(!game.step(1).shows("Drag") && game.step(1).check_rollback().shows("yard.tmx"));
    let walker = |game: &Harness| {
        let Some(Subject::Level(view)) = &game.state::<Viewer>().subject else { panic!() };
        let node = view.scene.node(view.scene.first::<level::Walker>()?.0)?;
        Some((node.position(), node.depth()))
    };
    // The yard is 640 by 320, in the middle of the window.
    game.move_mouse(vec2(640.0, 216.0)).tap(MouseButton::Right).step(2);
    assert_eq!(walker(&game), Some((vec2(320.0, 16.0), 16.0)));
    game.move_mouse(vec2(640.0, 280.0)).tap(MouseButton::Right).step(40);
    assert!(walker(&game).unwrap().0.distance(vec2(320.0, 80.0)) > 60.0);
    assert_eq!(walker(game.step(200)), Some((vec2(320.0, 80.0), 80.0)));
}
