//! A live match steps its two parts apart: the shared one any number of times for each tick, or not
//! at all while it waits, and the local one once.

use crate::Result;
use crate::game::post::Origin;
use crate::game::{Context, Effects, Game, Mode, StepInput};
use bluetick_audio::Bus;
use bluetick_clock::Tick;
use bluetick_input::{Actions, Input};
use bluetick_scene::Services;

impl Game {
    /// This machine's devices.
    pub fn devices(&self) -> &Input {
        self.shared.ctx.match_state.devices.as_deref().unwrap_or(self.shared.ctx.input())
    }

    /// Those of these players whose actions differ from the last step's.
    pub fn changed_players(
        &self,
        all: impl Iterator<Item = Option<Actions>>,
    ) -> Vec<(usize, Option<Actions>)> {
        all.enumerate()
            .filter(|&(seat, now)| self.shared.ctx.match_state.seats[seat] != now)
            .collect()
    }

    /// Gives a match's local states the data and the volumes of the game that it was entered from.
    pub fn inherit(&mut self, outer: &Self, volumes: [f32; 3]) {
        let local = self.local.get_or_insert_with(|| self.shared.new_local(self.next).into());
        local.ctx.step.follow_data(&outer.shared.ctx.step);
        share_language(&local.ctx, &mut self.shared.ctx);
        local.ctx.step.follow_data(&self.shared.ctx.step);
        let audio = local.ctx.audio_mut();
        audio.set_master_volume(volumes[0]);
        audio.set_bus_volume(Bus::MUSIC, volumes[1]);
        audio.set_bus_volume(Bus::EFFECTS, volumes[2]);
    }

    /// Moves the devices on, and steps the local states.
    pub fn step_devices(&mut self, input: &StepInput) -> Result<Effects> {
        let (size, is_covered) = (self.screen().size(), self.is_covered());
        let tick = Tick::new(self.local_ticks, self.next.rate());
        self.local_ticks += 1;
        let outcome = Origin::Step.run(|| self.step_local_states(tick, input, Mode::Live));
        self.note_reads(outcome)?;
        self.local.iter().for_each(|local| share_language(&local.ctx, &mut self.shared.ctx));
        if let Some(devices) = &mut self.shared.ctx.match_state.devices {
            devices.set_screen_size(size);
            devices.apply(&input.changes);
            if let Some(local) = self.local.as_ref().filter(|_| is_covered) {
                devices.ignore_held();
                if devices.bindings() != local.ctx.input().bindings() {
                    devices.set_bindings(local.ctx.input().bindings().clone());
                }
            }
        }
        let mut effects = std::mem::take(&mut self.shared.ctx.effects);
        effects.rumbles.extend(self.local.iter().flat_map(|local| local.ctx.step.rumbles()));
        Ok(effects)
    }

    /// Opens the local states that the last step of the match asked for.
    pub fn open_asked_states(&mut self) -> Result<Effects> {
        let outcome = self.open_local_states(Tick::new(self.local_ticks, self.next.rate()));
        self.note_reads(outcome)?;
        Ok(std::mem::take(&mut self.shared.ctx.effects))
    }

    /// Gives all of the step's effects, even in a rerun. A step that fails still counts, since it may
    /// be rolled back.
    pub fn step_match(&mut self, input: &StepInput, mode: Mode) -> Result<Effects> {
        let tick = self.next;
        self.next = tick.next();
        // A rollback has brought back the language of its time.
        self.local.iter().for_each(|local| share_language(&local.ctx, &mut self.shared.ctx));
        let origin = if mode == Mode::Live { Origin::Step } else { Origin::RepeatedStep };
        let outcome = origin.run(|| self.shared.step(tick, input));
        if mode == Mode::Rerun || outcome.is_err() || self.is_covered() {
            self.shared.ctx.opened.clear();
        }
        self.shared.finish(mode);
        let mut effects = std::mem::take(&mut self.shared.ctx.effects);
        effects.rumbles.extend_from_slice(self.shared.ctx.step.rumbles());
        self.note_reads(outcome).map(|()| effects)
    }
}

/// A match is shown in each player's own language, which is in no checksum.
#[cfg(feature = "ui")]
fn share_language(local: &Context, shared: &mut Context) {
    use bluetick_ui::Translations;
    let Some(chosen) = local.try_data::<Translations>() else { return };
    match shared.try_data::<Translations>().map(|own| own.language() == chosen.language()) {
        Some(true) => {}
        Some(false) => shared.data_mut::<Translations>().choose([chosen.language()]),
        None => shared.set_data(chosen.clone()),
    }
}

#[cfg(not(feature = "ui"))]
fn share_language(_: &Context, _: &mut Context) {}
