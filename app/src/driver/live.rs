use super::{Devices, Driver, Pace, Pending, Socket};
use crate::Result;
use crate::game::{
    Control, Effects, Game, HostEvent, Machine, Outside, Question, RecordedValue, StepInput,
};
use crate::record::SharedJournal;
use bluetick_input::Script;
use bluetick_scene::Services;
use std::rc::Rc;

/// Feeds the game from the devices, a script, other threads and the network.
#[derive(Clone)]
pub(crate) struct Live {
    script: Option<Script>,
    outside: LiveOutside,
}

impl Live {
    pub fn new(socket: Socket, machine: Machine, journal: SharedJournal) -> Self {
        Self { script: None, outside: LiveOutside { socket, machine: machine.into(), journal } }
    }

    pub fn with_script(self, script: Option<Script>) -> Self {
        Self { script, ..self }
    }

    /// A driver for another game on the same machine, with no socket and a journal of its own.
    #[cfg(feature = "rollback")]
    pub fn sibling(&self, script: Option<Script>) -> Self {
        let (socket, machine) = (Socket::default(), self.outside.machine.clone());
        Self { script, outside: LiveOutside { socket, machine, journal: SharedJournal::default() } }
    }

    #[cfg(feature = "rollback")]
    pub fn machine(&self) -> &Machine {
        &self.outside.machine
    }

    pub(super) fn journal(&self) -> &SharedJournal {
        &self.outside.journal
    }

    pub(super) fn has_socket(&self) -> bool {
        self.outside.socket.is_open()
    }

    pub(super) fn push_script(&self, tick: u64, devices: &mut Devices) {
        let events = self.script.iter().flat_map(|script| script.events(tick));
        events.for_each(|event| devices.push(event));
    }
}

impl Driver for Live {
    fn outside(&self) -> Box<dyn Outside> {
        Box::new(self.outside.clone())
    }

    fn receive(&mut self, event: HostEvent, _: &Game, pending: &mut Pending) -> Option<Control> {
        pending.events.push(event);
        None
    }

    fn gather(&mut self, game: &mut Game, pending: &mut Pending, input: &mut StepInput) -> Result {
        self.push_script(game.ticks(), &mut pending.devices);
        pending.devices.step(&mut input.changes);
        input.events.append(&mut pending.events);
        input.tunings.append(&mut pending.tunings);
        let scale = game.clock_settings().time_scale();
        if std::mem::replace(&mut pending.time_scale, scale) != scale {
            input.events.push(HostEvent::TimeScale(scale));
        }
        game.collect_posts(&mut input.posts);
        input.packets = self.outside.socket.receive();
        Ok(())
    }

    fn finish_step(&mut self, game: &Game, effects: &mut Effects) -> Result {
        self.outside.socket.send(&effects.packets);
        effects.writes.drain(..).for_each(|write| write.send_to(&self.outside.machine.store));
        if !game.is_online() {
            self.outside.socket.close(effects.unsent.take());
        }
        Ok(())
    }

    fn finish(&mut self, game: &mut Game) -> Result {
        self.outside.socket.close(game.take_unsent());
        self.outside.socket.wait_until_closed();
        Ok(self.outside.machine.store.wait()?)
    }

    fn read_controls(
        &mut self,
        game: &Game,
        devices: &mut Devices,
        paused: bool,
    ) -> Option<Control> {
        if !paused {
            devices.stop_reading_aside();
            return None;
        }
        game.on_clock_paused(devices.read_aside(game.context().input()))
    }

    fn pace(&self, game: &Game, _: &Pending) -> Pace {
        let offline = || Pace::Scaled(game.clock_settings().time_scale());
        game.network_pace().map_or_else(offline, Pace::RealTime)
    }
}

/// Asks the world, unless the step has been run before and what it was told then still fits.
#[derive(Clone)]
struct LiveOutside {
    socket: Socket,
    machine: Rc<Machine>,
    journal: SharedJournal,
}

impl Outside for LiveOutside {
    fn answer(&mut self, question: Question) -> Result<RecordedValue> {
        let earlier = {
            let earlier = &mut self.journal.borrow_mut().earlier;
            let first = earlier.iter().position(|answer| answer.kind == question.kind());
            first.and_then(|index| earlier.remove(index))
        };
        let answer = match (earlier.filter(|answer| question.accepts(answer)), question) {
            (Some(answer), _) => answer,
            (None, Question::Value { read, .. }) => read(&self.machine)?,
            #[cfg(feature = "net")]
            (None, Question::Connect(endpoint)) => self.socket.open(&endpoint)?,
        };
        self.journal.borrow_mut().note_answer(answer)
    }

    fn note_asset(&mut self, name: String, hash: u32) -> Result {
        self.journal.borrow_mut().note_asset(name, hash)
    }
}
