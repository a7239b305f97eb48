//! Every widget, a HUD and a dialogue box.

use crate::{Page, art, landscape};
use bluetick::prelude::*;
use bluetick::ui::{MenuAction, MenuControls, Prompt, Theme, Ui};

const SPEECH: &str = "Welcome, traveller! Every word here is typed out a letter at a time, and cut into pages \
    that fit the box in any font or language.\n\nPress once to see the rest of a page, and again to turn it. \
    How do you feel?";
const MOODS: [&str; 3] = ["Wobbly", "Sleepy", "Brave"];

#[derive(Clone, Default)]
pub struct Showroom(Ui);

impl Page for Showroom {
    const CAPTION: &str = "Menus: for keys, pads, the mouse and touch";

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut hud = self.0.hud(ctx);
        hud.row(|hud| {
            hud.picture(art::pixel_art(art::GEM, 1.0), Vec2::splat(24.0));
            hud.progress("", 0.7);
        });
        let prompt = Prompt::of_menu(ctx.input(), &MenuControls::new(), MenuAction::Confirm);
        hud.anchored(vec2(1.0, 0.0), |hud| hud.prompt(prompt, "Open the menu"));
        let confirms =
            MenuControls::new().get(MenuAction::Confirm).iter().any(|&it| ctx.input().pressed(it));
        if confirms || ctx.input().pressed(MouseButton::Left) {
            ctx.push(Widgets { name: "Pudding".into(), size: 0.6, ..Widgets::default() });
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        landscape::draw(frame, Viewport::FULL);
        self.0.draw(frame);
    }
}

#[derive(Clone, Default)]
struct Widgets {
    ui: Ui,
    tab: usize,
    name: String,
    size: f32,
    mood: usize,
    is_blocky: bool,
    row: usize,
    gems: [bool; 8],
    is_talking: bool,
    is_leaving: bool,
}

impl State for Widgets {
    fn init(&mut self, ctx: &mut Context) -> Result {
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.is_talking {
            if let Some(mood) = self.ui.hud(ctx).question(&self.name, SPEECH, MOODS) {
                (self.mood, self.is_talking) = (mood, false);
            }
            return Ok(());
        }
        let mut menu = self.ui.menu(ctx, "Your slime");
        menu.tabs(&mut self.tab, ["Looks", "Bag", "Scores"]);
        match self.tab {
            0 => {
                menu.picture(
                    art::pixel_art(art::SLIME, 1.0),
                    Vec2::splat(if self.is_blocky { 32.0 } else { 80.0 }),
                );
                menu.text_field("Name", &mut self.name, 24);
                menu.slider("Size", &mut self.size, 0.0..=1.0);
                menu.choice("Mood", &mut self.mood, MOODS);
                if menu.toggle("Pixel art", &mut self.is_blocky) {
                    ctx.set_data(if self.is_blocky { Theme::pixel_art() } else { Theme::new() });
                }
            }
            1 => {
                menu.grid(4, |menu| {
                    for (place, is_polished) in self.gems.iter_mut().enumerate() {
                        let gem = art::pixel_art(art::GEM, 1.0).tint(if *is_polished {
                            Color::WHITE
                        } else {
                            Color::GRAY
                        });
                        *is_polished ^=
                            menu.picture_button(gem, format_args!("Ruby {}", place + 1));
                    }
                });
                menu.progress("Polished", self.gems.iter().filter(|&&it| it).count() as f32 / 8.0);
            }
            _ => {
                _ = menu.list(&mut self.row, 10_000, 7, |row| {
                    format!("Slime {}\t{}", row + 1, 50_000 - 5 * row)
                })
            }
        }
        menu.row(|menu| {
            menu.enabled(!self.name.is_empty(), |menu| self.is_talking = menu.button("Talk"));
            self.is_leaving |= menu.button("Leave") || menu.cancelled();
        });
        if self.is_leaving
            && let Some(leaves) = menu.confirm("Leave your slime?")
        {
            self.is_leaving = false;
            leaves.then(|| ctx.pop());
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        landscape::draw(frame, Viewport::FULL);
        self.ui.draw(frame);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
