//! Two cameras on one world, in a winit window. F toggles fullscreen.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use bluetick_render::glam::{Vec2, vec2};
use bluetick_render::{
    Assets, Blend, Camera, Circle, Color, DrawList, Filter, Image, Paint, Rect, Rectangle,
    RenderError, Renderer, Screen, Sprite, Text, Texture, View, Viewport,
};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::KeyCode;
use winit::window::{Fullscreen, Window, WindowId};

const TILE: Texture = Texture::named("tile");
const PLAYERS: [Color; 2] = [Color::ORANGE, Color::SKY_BLUE];

fn main() -> Result<(), Box<dyn Error>> {
    run(EventLoop::new()?)
}

pub(crate) fn run(events: EventLoop<()>) -> Result<(), Box<dyn Error>> {
    let mut app =
        App { assets: art()?, list: DrawList::new(), start: Instant::now(), open: Ok(None) };
    events.run_app(&mut app)?;
    app.open.map(drop)
}

fn art() -> Result<Assets, RenderError> {
    let shade = |x, y| Color::hex(if (x < 4) == (y < 4) { 0x24453a } else { 0x2d5547 });
    let mut assets = Assets::new();
    assets.texture_from_image("tile", Image::from_fn(8, 8, shade))?;
    assets.set_default_filter(Filter::Nearest);
    Ok(assets)
}

fn draw(list: &mut DrawList, time: f32) {
    let places = [Vec2::from_angle(time * 0.5) * 120.0, Vec2::from_angle(-time * 0.3) * 70.0];
    let cameras = [Camera::at(places[0]), Camera::at(places[1]).with_zoom(2.0).with_rotation(0.2)];
    for (player, camera) in cameras.into_iter().enumerate() {
        let viewport = Viewport::split(2, player);
        let world = list.world(View::new(viewport, camera));
        for cell in 0..400 {
            let place = vec2((cell % 20) as f32, (cell / 20) as f32) - 9.5;
            world.draw(Sprite::new(TILE).at(place * 64.0).scale(8.0));
        }
        world.draw(Text::new("Bluetick").size(40.0).centered());
        for (place, color) in places.into_iter().zip(PLAYERS) {
            world
                .draw(Circle::new(place, 30.0).color(color.with_alpha(0.2)).blend(Blend::Additive));
            world.circle(place, 16.0, color);
        }

        let border = Rect::from_corners(Vec2::ZERO, viewport.area(list.screen()).size());
        let hud = list.overlay(viewport);
        hud.draw(
            Rectangle::new(border.grown(-4.0)).rounded(10.0).outline(2.0).color(PLAYERS[player]),
        );
        hud.text(["Player 1", "Player 2"][player], vec2(16.0, 12.0), 20.0, PLAYERS[player]);
    }
}

type Open = (Arc<Window>, Renderer);

struct App {
    assets: Assets,
    list: DrawList,
    start: Instant,
    open: Result<Option<Open>, Box<dyn Error>>,
}

fn open(events: &ActiveEventLoop) -> Result<Open, Box<dyn Error>> {
    let window =
        Arc::new(events.create_window(Window::default_attributes().with_title("Split screen"))?);
    let mut renderer = Renderer::for_window(window.clone())?;
    let notified = window.clone();
    renderer.set_present_hook(move || notified.pre_present_notify());
    Ok((window, renderer))
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.open = open(events).map(Some).inspect_err(|_| events.exit());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some((window, renderer))) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested => {
                // The renderer must go while the connection to the display is still there.
                self.open = Ok(None);
                events.exit();
            }
            WindowEvent::KeyboardInput { event, .. }
                if event.physical_key == KeyCode::KeyF && event.state.is_pressed() =>
            {
                window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
            }
            WindowEvent::RedrawRequested => {
                let (size, factor) = (window.inner_size(), window.scale_factor() as f32);
                self.list.begin(Screen::new(size.width, size.height).with_scale_factor(factor));
                draw(&mut self.list, self.start.elapsed().as_secs_f32());
                renderer.render(&self.list, &self.assets);
                window.request_redraw();
            }
            _ => {}
        }
    }
}
