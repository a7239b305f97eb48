use super::Harness;
use crate::config::Arguments;
use crate::game::{Entry, MatchStatus};
use crate::{App, Error, Result, State};
use bluetick_scene::Services;
use bluetick_transport::{Link, Network};
use std::ops::{Index, IndexMut};
use std::time::Duration;

/// How many steps' time a match may take to begin.
const START_TIMEOUT: u32 = 20_000;

/// [`Harness`]es that play each other in one test, over a simulated link and with no wall clock.
/// Index it for a machine's harness, and give that input as usual.
///
/// ```
/// # use bluetick::prelude::*;
/// use bluetick::rollback::{Link, Peers, Rollback};
/// # #[derive(Clone, Default)] struct Match;
/// # impl State for Match { fn save(&self) -> Option<Box<dyn State>> { Some(Box::new(Match)) } }
///
/// let app = App::new("Duel").rollback(Rollback::players(2..=2));
/// let link = Link::new().round_trip(Duration::from_millis(150)).loss(0.1);
/// let mut peers = Peers::start(2, link, app, Match::default)?;
/// peers[1].press(Key::Space);
/// assert!(peers.step(120)[0].ticks() > 100);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Peers {
    network: Network,
    machines: Vec<Machine>,
    step: Duration,
}

#[derive(Debug)]
struct Machine {
    harness: Harness,
    clock_speed: f64,
    owed_steps: f64,
    failure: Option<Error>,
}

impl Peers {
    /// So many machines with a player each, whose match has just begun. Each one's player has its
    /// number. Any [arguments](App::arguments) go to them all.
    pub fn start<S: State>(
        count: usize,
        link: Link,
        app: App,
        first: impl Fn() -> S,
    ) -> Result<Self> {
        let mut peers = Self::new(link);
        for machine in 0..count {
            let mut app = app.clone();
            let flags = match machine {
                0 => vec!["--host=test".into(), format!("--players={count}").into()],
                _ => vec!["--join=test".into()],
            };
            app.arguments.get_or_insert_default().extend(flags);
            peers.add(app, &first)?;
            peers.wait(|peers| peers[machine].runner.is_in_lobby())?;
        }
        peers.wait(|peers| peers.machines.iter().all(|it| it.harness.context().is_in_match()))?;
        Ok(peers)
    }

    /// A network with no machines yet.
    pub fn new(link: Link) -> Self {
        Self { network: Network::new(link), machines: Vec::new(), step: Duration::ZERO }
    }

    /// Adds a machine, which hosts or joins by its flags or its menus. Any address leads to the host.
    pub fn add<S: State>(&mut self, app: App, first: impl FnOnce() -> S) -> Result<&mut Harness> {
        let arguments = Arguments::parse(app.arguments.clone().unwrap_or_default(), &app.flags)?;
        let arguments = Arguments { network: Some(self.network.clone()), ..arguments };
        let harness = Harness::start_with(app, arguments, || Entry::new(first()))?;
        if self.machines.is_empty() {
            self.step = harness.context().tick().rate().duration_of(1);
        }
        let machine = Machine { harness, clock_speed: 1.0, owed_steps: 0.0, failure: None };
        Ok(&mut self.machines.push_mut(machine).harness)
    }

    /// Lets the time of so many steps pass. Each machine takes those that its clock gives it.
    ///
    /// # Panics
    /// If a machine fails.
    #[track_caller]
    pub fn step(&mut self, steps: u64) -> &mut Self {
        self.try_step(steps);
        if let Some((machine, error)) =
            (0..self.machines.len()).find_map(|it| Some((it, self.failure(it)?)))
        {
            panic!("machine {machine} failed: {error}");
        }
        self
    }

    /// The same, but a machine that fails only stops, and has a [`failure`](Self::failure).
    pub fn try_step(&mut self, steps: u64) -> &mut Self {
        for _ in 0..steps {
            self.network.advance(self.step);
            for Machine { harness, clock_speed, owed_steps, failure } in &mut self.machines {
                *owed_steps += *clock_speed * harness.runner.network_pace().unwrap_or(1.0);
                let due = owed_steps.floor();
                *owed_steps -= due;
                *failure = failure.take().or(harness.try_step(due as u64).err());
            }
        }
        self
    }

    /// What ended a machine's game, if it failed.
    pub fn failure(&self, machine: usize) -> Option<&Error> {
        self.machines[machine].failure.as_ref()
    }

    /// How a machine's match is going, if it is in one.
    pub fn status(&self, machine: usize) -> Option<&MatchStatus> {
        self[machine].context().try_data()
    }

    /// Changes the link for the packets that are sent from now on.
    pub fn set_link(&mut self, link: Link) -> &mut Self {
        self.network.set_link(link);
        self
    }

    /// Makes a machine's clock run so many times as fast. At 0 it stalls.
    pub fn set_clock_speed(&mut self, machine: usize, speed: f64) -> &mut Self {
        self.machines[machine].clock_speed = speed;
        self
    }

    /// Takes a machine away, and renumbers those after it. It leaves its match when it is finished or
    /// dropped, and until then is silent.
    pub fn remove(&mut self, machine: usize) -> Harness {
        self.machines.remove(machine).harness
    }

    fn wait(&mut self, is_done: impl Fn(&Self) -> bool) -> Result {
        for _ in 0..START_TIMEOUT {
            if let Some(error) = self.machines.iter_mut().find_map(|it| it.failure.take()) {
                return Err(error);
            } else if is_done(self) {
                return Ok(());
            }
            self.try_step(1);
        }
        Err(Error::new("the match never began"))
    }
}

impl Index<usize> for Peers {
    type Output = Harness;

    fn index(&self, machine: usize) -> &Harness {
        &self.machines[machine].harness
    }
}

impl IndexMut<usize> for Peers {
    fn index_mut(&mut self, machine: usize) -> &mut Harness {
        &mut self.machines[machine].harness
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;
    use crate::input::{Action, Bindings, InputEvent, PadButton, Rumble};
    use crate::rollback::Rollback;

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Hit;

    impl Action for Hit {
        const ALL: &[Self] = &[Self];
    }

    /// Each player's press shakes the other's pad.
    #[derive(Clone)]
    struct Duel;

    impl State for Duel {
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.set_bindings(Bindings::new().bind(Hit, PadButton::South));
            Ok(())
        }

        fn update(&mut self, ctx: &mut Context) -> Result {
            for player in 0..2 {
                if ctx.input().player(player).pressed(Hit)
                    && let Some(pad) = ctx.input().pad_of(1 - player)
                {
                    ctx.rumble(Rumble::new(pad, 0.5, 0.1));
                }
            }
            Ok(())
        }

        fn save(&self) -> Option<Box<dyn State>> {
            Some(Box::new(Self))
        }
    }

    #[test]
    fn only_that_players_pad_shakes_and_once_however_often_the_tick_is_run() {
        let app = App::new("Duel").rollback(Rollback::players(2..=2).input_delay(1));
        let link = Link::new().round_trip(Duration::from_millis(200));
        let mut peers = Peers::start(2, link, app, || Duel).unwrap();
        for machine in 0..2 {
            peers[machine].send(InputEvent::PadConnected(0));
        }
        peers.step(200)[0].tap(PadButton::South);
        peers.step(2)[1].tap(PadButton::South);
        peers.step(60)[0].tap(PadButton::South);
        let felt = [0, 1].map(|machine| peers.step(60)[machine].host.rumbles.clone());
        let one = Rumble::new(0, 0.5, 0.1);
        assert_eq!(felt, [vec![one], vec![one, one]]);
    }
}
