use super::Settings;
use super::rebinding::Rebinding;
use super::settings::Chosen;
use crate::{Context, Result, State};
use bluetick_clock::Timer;
use bluetick_scene::{Frame, Services};
use bluetick_ui::{Menu, Translate, Translations, Ui};
use std::fmt;

const FRAME_LIMITS: [u32; 6] = [0, 30, 60, 120, 144, 240];
/// The ticks from the last change to its being stored.
const SETTLING: u32 = 30;

/// An options screen: volumes, fullscreen, vsync, the frame limit, the language and rebinding. Push
/// it over any state. It changes and stores the game's [`Settings`].
#[derive(Clone, Debug, Default)]
pub struct Options {
    ui: Ui,
    settings: Settings,
    /// As they were last applied.
    applied: Chosen,
    tab: usize,
    rebinding: Rebinding,
    unstored: Timer,
}

impl Options {
    /// On its first tab.
    pub fn new() -> Self {
        Self::default()
    }

    fn store(&mut self, ctx: &mut Context) -> Result {
        if std::mem::take(&mut self.unstored).is_finished() {
            Ok(())
        } else {
            self.settings.store(ctx)
        }
    }
}

impl State for Options {
    fn init(&mut self, ctx: &mut Context) -> Result {
        if ctx.try_data::<Settings>().is_none() {
            Settings::new().load(ctx)?;
        }
        self.settings = ctx.data::<Settings>().clone();
        self.applied = self.settings.chosen.clone();
        self.rebinding.open(ctx);
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.rebinding.listen(ctx, &mut self.settings) {
            self.ui.ignore_input();
        }
        let title = ctx.phrase("ui-options").or("Options");
        let mut menu = self.ui.menu(ctx, title);
        if !self.settings.default_bindings.action_names().is_empty() {
            menu.tabs(
                &mut self.tab,
                [ctx.phrase("ui-general").or("General"), ctx.phrase("ui-controls").or("Controls")],
            );
        }
        match self.tab {
            0 => general(&mut menu, ctx, &mut self.settings),
            _ => self.rebinding.widgets(&mut menu, ctx, &mut self.settings),
        }
        let leaves = menu.button(ctx.phrase("ui-back").or("Back")) || menu.cancelled();

        if self.settings.chosen != self.applied {
            self.settings.apply(ctx, &self.applied);
            (self.applied, self.unstored) = (self.settings.chosen.clone(), Timer::after(SETTLING));
        }
        if leaves {
            ctx.pop();
        }
        if leaves || self.unstored.remaining() == 1 {
            self.store(ctx)?;
            self.applied.clone_from(&self.settings.chosen);
        }
        self.unstored.tick();
        Ok(())
    }

    fn on_close(&mut self, ctx: &mut Context) -> Result {
        ctx.quit();
        self.store(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

/// Has a widget work on a setting, which stays unset until the player changes it.
fn edit<T: Copy>(setting: &mut Option<T>, default: T, widget: impl FnOnce(&mut T) -> bool) {
    let mut value = setting.unwrap_or(default);
    if widget(&mut value) {
        *setting = Some(value);
    }
}

fn general(menu: &mut Menu, ctx: &mut Context, settings: &mut Settings) {
    let (chosen, word) = (&mut settings.chosen, |id, english| ctx.phrase(id).or(english));
    edit(&mut chosen.volume, 1.0, |it| menu.slider(word("ui-volume", "Volume"), it, 0.0..=1.0));
    edit(&mut chosen.music_volume, 1.0, |it| menu.slider(word("ui-music", "Music"), it, 0.0..=1.0));
    edit(&mut chosen.effects_volume, 1.0, |it| {
        menu.slider(word("ui-effects", "Effects"), it, 0.0..=1.0)
    });
    edit(&mut chosen.fullscreen, settings.starts_fullscreen, |it| {
        menu.toggle(word("ui-fullscreen", "Fullscreen"), it)
    });
    edit(&mut chosen.vsync, true, |it| menu.toggle(word("ui-vsync", "Vsync"), it));
    edit(&mut chosen.frame_limit, 0, |limit| {
        let mut place = FRAME_LIMITS.iter().rposition(|it| it <= limit).unwrap_or(0);
        let name = |limit: u32| {
            fmt::from_fn(move |f| {
                if limit == 0 {
                    write!(f, "{}", word("ui-no-limit", "None"))
                } else {
                    write!(f, "{limit}")
                }
            })
        };
        let has_changed = menu.choice(
            word("ui-frame-limit", "Frame limit"),
            &mut place,
            FRAME_LIMITS.into_iter().map(name),
        );
        *limit = FRAME_LIMITS[place];
        has_changed
    });

    let Some(mut translations) = ctx.try_data::<Translations>().cloned() else { return };
    let mut place =
        translations.languages().position(|(tag, _)| tag == translations.language()).unwrap_or(0);
    if menu.choice(
        word("ui-language", "Language"),
        &mut place,
        translations.languages().map(|(_, name)| name),
    ) {
        chosen.language = translations.languages().nth(place).map(|(tag, _)| tag.into());
        translations.choose(&chosen.language);
        ctx.set_data(translations);
    }
}
