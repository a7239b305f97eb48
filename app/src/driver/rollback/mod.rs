//! Feeds a match from this machine's devices and from guesses at the others', and goes back when a
//! guess was wrong. What cannot be taken back waits until its tick is confirmed.

mod desync;

use super::{Driver, Live, Pending};
use crate::game::{Effects, Game, MatchStatus, Mode, Request, SharedSnapshot, StepInput};
use crate::record::{MatchLog, Noted, Start, StepRecord};
use crate::{Error, Result};
use bluetick_input::{Actions, Rumble};
use bluetick_rollback::{Session, Timeline};
use bluetick_scene::Services;
use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

/// A snapshot of every so many ticks outlives its confirming, so that a desync can be looked into.
const KEYFRAME_EVERY: u64 = 64;
const KEYFRAMES: usize = 3;

pub(crate) struct Match {
    live: Live,
    pub log: MatchLog,
    pub status: MatchStatus,
    /// Why it takes no more steps, once that is confirmed.
    pub finish: Option<Finish>,
    last_tick: u64,
    /// How many ticks have ever been run.
    reached: u64,
    /// The ticks that have been run and not confirmed.
    guesses: VecDeque<Guess>,
    keyframes: VecDeque<(u64, SharedSnapshot)>,
    /// The rumble that each of those ticks has already given.
    felt: BTreeMap<u64, Vec<Rumble>>,
    is_stopped: bool,
    has_warned_of_posts: bool,
}

pub(crate) enum Finish {
    /// It has reached its `--ticks`, or the game has quit.
    Quit,
    /// The game has left the match.
    Leave,
    Failed(Error),
}

struct Guess {
    /// One whose inputs were all known needs none.
    before: Option<SharedSnapshot>,
    record: StepRecord,
    held: Result<Effects>,
}

impl Guess {
    fn is_last(&self) -> bool {
        self.held.as_ref().map_or(true, |effects| effects.quit || leaves(effects))
    }
}

fn leaves(effects: &Effects) -> bool {
    effects.has_popped || effects.requests.iter().any(|it| matches!(it, Request::Leave))
}

/// What came of one turn of the loop.
#[derive(Default)]
pub(crate) struct Turn {
    /// To be carried out, in order.
    pub effects: Vec<Effects>,
    /// The tick that was run for the first time, if one was.
    pub stepped: Option<u64>,
    /// The tick that it went back to, and by how many.
    pub rollback: Option<(u64, u64)>,
    /// Each with its state checksum.
    pub confirmed: Vec<(u64, u64)>,
    /// Whether a local state has asked to leave.
    pub leaves: bool,
}

impl Match {
    /// For a game that has just started with `live`'s outside.
    pub fn new(
        live: Live,
        (start, status): (Start, MatchStatus),
        (record, last_tick): (Option<&Path>, u64),
        session: &mut Session,
    ) -> Result<Self> {
        let assets = live.journal().borrow_mut().take_noted().assets;
        assets.iter().for_each(|(name, hash)| session.add_asset(name, *hash));
        Ok(Self {
            live,
            log: MatchLog::new(start, Noted { assets, ..Noted::default() }, record)?,
            status,
            finish: None,
            last_tick,
            reached: 0,
            guesses: VecDeque::new(),
            keyframes: VecDeque::new(),
            felt: BTreeMap::new(),
            is_stopped: false,
            has_warned_of_posts: false,
        })
    }

    pub fn turn(
        &mut self,
        game: &mut Game,
        session: &mut Session,
        pending: &mut Pending,
    ) -> Result<Turn> {
        let (mut turn, ping) = (Turn::default(), session.ping());
        let Some(timeline) = session.timeline().filter(|_| !self.is_stopped) else {
            self.status.is_waiting = true;
            return Ok(turn);
        };
        self.correct(game, timeline, &mut turn)?;
        let advances = self.goes_on(game) && timeline.can_advance();
        let rollback_depth = turn.rollback.map_or(0, |(_, depth)| depth as u32);
        self.status =
            MatchStatus { ping, rollback_depth, is_waiting: !advances, ..self.status.clone() };
        game.step_mut().set_data(self.status.clone());

        // While it waits, presses stay queued for the next tick.
        let was_covered = game.is_covered();
        if advances || was_covered {
            self.step_devices(game, pending, &mut turn)?;
        }
        if advances {
            let own = |player| {
                if was_covered { Actions::default() } else { game.devices().player(player) }
            };
            timeline.add_input(|player| own(player).pack());
            turn.stepped = Some(game.ticks());
            self.run(game, timeline, None, &mut turn)?;
            turn.effects.push(game.open_asked_states()?);
            self.live.journal().borrow_mut().take_noted();
        }
        self.confirm(session, &mut turn)?;
        turn.effects.iter_mut().try_for_each(|effects| self.live.finish_step(game, effects))?;
        Ok(turn)
    }

    /// Takes the game back to its last confirmed tick, and completes the recording.
    pub fn end(&mut self, game: &mut Game) -> Result {
        if let Some(before) = self.guesses.drain(..).next().and_then(|guess| guess.before) {
            game.restore_shared(&before)?;
        }
        self.log.finish()
    }

    /// Takes no more steps, so that nothing more is confirmed.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    fn goes_on(&self, game: &Game) -> bool {
        self.finish.is_none()
            && game.ticks() < self.last_tick
            && !self.guesses.back().is_some_and(Guess::is_last)
    }

    fn correct(&mut self, game: &mut Game, timeline: &mut Timeline, turn: &mut Turn) -> Result {
        let Some(tick) = timeline.rewind() else { return Ok(()) };
        turn.rollback = Some((tick.into(), game.ticks() - u64::from(tick)));
        let wrong = self.guesses.drain((tick - timeline.confirmed()) as usize..).next();
        let mut before = wrong.and_then(|guess| guess.before);
        game.restore_shared(before.as_ref().expect("a tick that was guessed at has a snapshot"))?;
        while game.ticks() < self.reached && self.goes_on(game) {
            self.run(game, timeline, before.take(), turn)?;
        }
        Ok(())
    }

    fn step_devices(&mut self, game: &mut Game, pending: &mut Pending, turn: &mut Turn) -> Result {
        let mut input = StepInput::default();
        self.live.gather(game, pending, &mut input)?;
        input.events.clear();
        if input.posts.iter().any(|post| !post.is_local)
            && !std::mem::replace(&mut self.has_warned_of_posts, true)
        {
            log::warn!(
                "an event was posted to a match, and is dropped, since no other machine has it"
            );
        }
        let effects = game.step_devices(&input)?;
        self.live.journal().borrow_mut().take_noted();
        turn.leaves |= leaves(&effects);
        turn.effects.push(effects);
        Ok(())
    }

    /// Runs the next tick. `before` is the game as it is now, if that is at hand.
    fn run(
        &mut self,
        game: &mut Game,
        timeline: &mut Timeline,
        before: Option<SharedSnapshot>,
        turn: &mut Turn,
    ) -> Result {
        let tick = game.ticks();
        let is_needed = tick >= timeline.known().into() || tick.is_multiple_of(KEYFRAME_EVERY);
        let before =
            before.map(Ok).or_else(|| is_needed.then(|| game.save_shared())).transpose()?;
        let actions = timeline.advance().into_iter().map(|input| input.map(Actions::unpack));
        let input = StepInput { players: game.changed_players(actions), ..StepInput::default() };
        let mode = if tick < self.reached { Mode::Rerun } else { Mode::Live };
        self.reached = self.reached.max(tick + 1);

        let mut held = game.step_match(&input, mode);
        if let Ok(held) = &mut held {
            let rumbles = self.new_rumbles(game, tick, std::mem::take(&mut held.rumbles));
            turn.effects.push(Effects {
                rumbles,
                window: std::mem::take(&mut held.window),
                ..Effects::default()
            });
        }
        let noted = self.live.journal().borrow_mut().take_noted();
        let record =
            StepRecord { input, noted, checksum: game.state_checksum().unwrap_or_default() };
        self.guesses.push_back(Guess { before, record, held });
        Ok(())
    }

    /// Of those for this machine's players, the ones that this tick has not given before, each on the
    /// pad that its player has here.
    fn new_rumbles(&mut self, game: &Game, tick: u64, mut rumbles: Vec<Rumble>) -> Vec<Rumble> {
        let own = &self.status.local_players;
        rumbles.retain(|it| {
            own.contains(&it.slot()) && !self.felt.get(&tick).is_some_and(|felt| felt.contains(it))
        });
        if !rumbles.is_empty() {
            self.felt.entry(tick).or_default().extend(&rumbles);
        }
        let here = |it: Rumble| {
            let slot = game.devices().pad_of(it.slot() - own.start)?;
            Some(Rumble::new(slot, it.strong(), it.seconds()).with_weak(it.weak()))
        };
        rumbles.into_iter().filter_map(here).collect()
    }

    fn confirm(&mut self, session: &mut Session, turn: &mut Turn) -> Result {
        while let Some(tick) = session.timeline().and_then(Timeline::confirm).map(u64::from)
            && let Some(Guess { before, record, held }) = self.guesses.pop_front()
        {
            record.noted.assets.iter().for_each(|(name, hash)| session.add_asset(name, *hash));
            session.add_checksum(record.checksum);
            turn.confirmed.push((tick, record.checksum));
            self.log.push(record)?;
            self.felt.remove(&tick);
            self.keyframes.extend(
                before.filter(|_| tick.is_multiple_of(KEYFRAME_EVERY)).map(|it| (tick, it)),
            );
            self.keyframes.drain(..self.keyframes.len().saturating_sub(KEYFRAMES));
            match held {
                Ok(mut effects) => {
                    let quits = std::mem::take(&mut effects.quit).then_some(Finish::Quit);
                    self.finish = leaves(&effects).then_some(Finish::Leave).or(quits);
                    turn.effects.push(effects);
                }
                Err(error) => {
                    self.finish = Some(Finish::Failed(
                        error.context(format_args!("the match failed at tick {tick}")),
                    ));
                }
            }
        }
        self.status.confirmed = self.log.len();
        if self.log.len() >= self.last_tick {
            self.finish.get_or_insert(Finish::Quit);
        }
        Ok(())
    }
}
