use crate::{Context, Result};
use bluetick_audio::Bus;
use bluetick_input::{Binding, BindingTable, Button, Key};
use bluetick_scene::Services;
use bluetick_ui::Translations;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SLOT: &str = "settings";

/// What the [`Options`](super::Options) screen sets. Build one with the game's defaults, and
/// [`load`](Self::load) it once as the game starts.
///
/// ```no_run
/// # use bluetick::prelude::*;
/// # #[derive(Clone, Copy, Debug, PartialEq)] enum Act { Jump }
/// # impl Action for Act { const ALL: &[Self] = &[Self::Jump]; }
/// # fn init(ctx: &mut Context) -> Result {
/// let keys = Bindings::new().bind(Act::Jump, Key::Space);
/// bluetick::ui::Settings::new().bindings(keys).translations("lang", "en").load(ctx)
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "call `load`"]
pub struct Settings {
    pub(super) chosen: Chosen,
    pub(super) default_bindings: BindingTable,
    pub(super) starts_fullscreen: bool,
    translations: Option<[String; 2]>,
}

/// Only what the player has changed, so that a game's new defaults reach the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Chosen {
    pub volume: Option<f32>,
    pub music_volume: Option<f32>,
    pub effects_volume: Option<f32>,
    pub fullscreen: Option<bool>,
    pub vsync: Option<bool>,
    /// 0 is none.
    pub frame_limit: Option<u32>,
    pub language: Option<String>,
    /// For each player, by the action's name.
    bindings: Vec<BTreeMap<String, Vec<Binding>>>,
    key_labels: BTreeMap<String, char>,
}

impl Settings {
    /// With no bindings and one language.
    pub fn new() -> Self {
        Self::default()
    }

    /// The game's default bindings, which the player can then change.
    pub fn bindings(self, defaults: impl Into<BindingTable>) -> Self {
        Self { default_bindings: defaults.into(), ..self }
    }

    /// Has it [load translations](Translations::load), and use the player's language or the system's.
    pub fn translations(self, folder: &str, fallback: &str) -> Self {
        Self { translations: Some([folder.into(), fallback.into()]), ..self }
    }

    /// Tells the options screen that the game's [window](crate::App::fullscreen) starts so.
    pub fn fullscreen(self, starts_fullscreen: bool) -> Self {
        Self { starts_fullscreen, ..self }
    }

    /// Applies the defaults, and over them what the player has chosen, from the slot `settings`. It
    /// stays as game-wide data. Stored settings that cannot be read get only a warning.
    ///
    /// A rollback match can call it too. There it reads no slot: each player keeps the choices that
    /// they came with.
    pub fn load(mut self, ctx: &mut Context) -> Result {
        if ctx.is_shared_by_match() {
            return self.load_defaults(ctx);
        }
        match ctx.load(SLOT) {
            Ok(chosen) => self.chosen = chosen.unwrap_or_default(),
            Err(error) => ctx.effect(move || log::warn!("the default settings are used: {error}")),
        }
        if let Some([folder, fallback]) = &self.translations {
            let mut translations = Translations::load(ctx.assets_mut(), folder, fallback)?;
            translations
                .choose(self.chosen.language.clone().into_iter().chain(ctx.system_languages()));
            ctx.set_data(translations);
        }
        for (key, &label) in &self.chosen.key_labels {
            if let Ok(Button::Key(key)) = key.parse() {
                ctx.suggest_key_label(key, label);
            }
        }
        if !self.default_bindings.action_names().is_empty() {
            ctx.set_bindings(self.table());
        }
        self.apply(ctx, &Chosen::default());
        Ok(())
    }

    fn load_defaults(self, ctx: &mut Context) -> Result {
        if let Some([folder, fallback]) = &self.translations {
            let mut translations = Translations::load(ctx.assets_mut(), folder, fallback)?;
            translations.choose(ctx.try_data().map(Translations::language));
            ctx.set_data(translations);
        }
        if !self.default_bindings.action_names().is_empty() {
            ctx.set_bindings(self.default_bindings);
        }
        Ok(())
    }

    /// Makes the changes since `old` to the sound and the window.
    pub(super) fn apply(&self, ctx: &mut Context, old: &Chosen) {
        fn changed<T: Copy + PartialEq>(new: Option<T>, old: Option<T>) -> Option<T> {
            new.filter(|_| new != old)
        }
        // Squared, so that equal steps sound about equal.
        let (new, audio, gain) = (&self.chosen, ctx.audio_mut(), |share: f32| {
            share.clamp(0.0, 1.0) * share.clamp(0.0, 1.0)
        });
        changed(new.volume, old.volume).inspect(|&it| audio.set_master_volume(gain(it)));
        changed(new.music_volume, old.music_volume)
            .inspect(|&it| audio.set_bus_volume(Bus::MUSIC, gain(it)));
        changed(new.effects_volume, old.effects_volume)
            .inspect(|&it| audio.set_bus_volume(Bus::EFFECTS, gain(it)));
        let window = ctx.window_mut();
        changed(new.fullscreen, old.fullscreen).inspect(|&it| window.set_fullscreen(it));
        changed(new.vsync, old.vsync).inspect(|&it| window.set_vsync(it));
        // A lower limit would leave no way to work the menu that lifts it.
        changed(new.frame_limit, old.frame_limit)
            .inspect(|&it| window.set_frame_limit((it > 0).then_some(it.max(10))));
        ctx.set_data(self.clone());
    }

    pub(super) fn store(&mut self, ctx: &mut Context) -> Result {
        let labels = Key::ALL.iter().filter_map(|&key| Some((key, ctx.input().label_of(key)?)));
        let foreign = labels.filter(|(key, label)| {
            !key.name().trim_start_matches("Digit").eq_ignore_ascii_case(&label.to_string())
        });
        self.chosen.key_labels = foreign.map(|(key, label)| (key.name().into(), label)).collect();
        ctx.store(SLOT, &self.chosen)
    }

    /// The defaults with the player's changes, but for any action that the game no longer has.
    fn table(&self) -> BindingTable {
        let mut table = self.default_bindings.clone();
        for (player, actions) in self.chosen.bindings.iter().enumerate() {
            for (action, name) in self.default_bindings.action_names().iter().enumerate() {
                if let Some(bindings) = actions.get(name).filter(|it| !it.is_empty()) {
                    _ = table.set_bindings_of(player, action, bindings.iter().copied());
                }
            }
        }
        table
    }

    pub(super) fn set_bindings(&mut self, ctx: &mut Context, table: BindingTable) {
        let changes = |player| {
            let actions = table.action_names().iter().enumerate();
            let changed = actions.filter(|&(it, _)| {
                !table.bindings_of(player, it).eq(self.default_bindings.bindings_of(player, it))
            });
            changed
                .map(|(action, name)| (name.clone(), table.bindings_of(player, action).collect()))
                .collect()
        };
        self.chosen.bindings = (0..table.player_count()).map(changes).collect();
        ctx.set_bindings(table);
    }
}
