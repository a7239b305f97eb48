use crate::stream::Stream;
use crate::{INPUT_BYTES, Input, MAX_DELAY, MAX_PLAYERS, MAX_PREDICTION, Start};
use std::collections::VecDeque;
use std::ops::Range;

/// Each player's input in one tick: `None` for one who has left, or an empty seat.
pub type Inputs = [Option<Input>; MAX_PLAYERS];

/// The inputs of a match, and which ticks have been run with which.
#[derive(Debug)]
pub struct Timeline {
    pub(crate) seats: Vec<Seat>,
    pub(crate) own: Range<usize>,
    delay: u32,
    prediction: u32,
    confirmed: u32,
    /// What each tick since was run with.
    used: VecDeque<Inputs>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Seat {
    pub inputs: Stream,
    /// The first tick without its player.
    pub left_at: Option<u32>,
}

impl Seat {
    /// Whether its player has left, and every input before that has come.
    fn is_whole(&self) -> bool {
        self.left_at.is_some_and(|end| self.inputs.len() >= end)
    }
}

impl Timeline {
    pub(crate) fn new(start: &Start) -> Self {
        let mut seats = vec![Seat::default(); start.players];
        for seat in &mut seats {
            (0..start.delay).for_each(|_| seat.inputs.push([0; INPUT_BYTES]));
        }
        let Start { delay, prediction, .. } = *start;
        Self {
            seats,
            own: start.own.clone(),
            delay,
            prediction,
            confirmed: 0,
            used: VecDeque::new(),
        }
    }

    /// The tick that is to be run next.
    pub fn next(&self) -> u32 {
        self.confirmed + self.used.len() as u32
    }

    /// How many ticks have been confirmed.
    pub fn confirmed(&self) -> u32 {
        self.confirmed
    }

    /// How many ticks every input is known for. No rewind goes back into them once they are run.
    pub fn known(&self) -> u32 {
        let open = self.seats.iter().filter(|seat| !seat.is_whole());
        open.map(|seat| seat.inputs.len()).min().unwrap_or(u32::MAX)
    }

    /// If a tick was run with a wrong guess, makes the first such the next, and gives it.
    pub fn rewind(&mut self) -> Option<u32> {
        let mut ticks = (self.confirmed..).zip(&self.used);
        let (wrong, _) = ticks.find(|&(tick, used)| *used != self.best(tick))?;
        self.used.truncate((wrong - self.confirmed) as usize);
        Some(wrong)
    }

    /// Whether the next tick is within the limit of prediction.
    pub fn can_advance(&self) -> bool {
        let mut others = self.seats_outside(&self.own).map(|seat| &self.seats[seat]);
        others.all(|seat| seat.is_whole() || self.next() < seat.inputs.len() + self.prediction)
    }

    /// Takes what this machine's players do now, which the match sees after the delay. Call it before
    /// each tick that is run for the first time.
    pub fn add_input(&mut self, mut input_of: impl FnMut(usize) -> Input) {
        let tick = self.next() + self.delay;
        for (player, seat) in self.seats[self.own.clone()].iter_mut().enumerate() {
            while seat.inputs.len() <= tick {
                seat.inputs.push(input_of(player));
            }
        }
    }

    /// Counts the next tick as run, and gives its inputs. A late player is guessed to go on as before.
    pub fn advance(&mut self) -> Inputs {
        let inputs = self.best(self.next());
        self.used.push_back(inputs);
        inputs
    }

    /// Confirms the oldest tick that is not, if it was run with the true inputs, and gives it.
    pub fn confirm(&mut self) -> Option<u32> {
        let (tick, best) = (self.confirmed, self.best(self.confirmed));
        let is_known = tick < self.known();
        self.used.pop_front_if(|used| is_known && *used == best)?;
        self.confirmed += 1;
        Some(tick)
    }

    /// The numbers of the seats that are not one machine's.
    pub(crate) fn seats_outside(&self, own: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let own = own.clone();
        (0..self.seats.len()).filter(move |seat| !own.contains(seat))
    }

    /// No honest machine sends an input for this tick or a later one.
    pub(crate) fn horizon(&self) -> u32 {
        self.confirmed.saturating_add(4 * (MAX_DELAY + MAX_PREDICTION))
    }

    fn best(&self, tick: u32) -> Inputs {
        std::array::from_fn(|seat| {
            let Seat { inputs, left_at } = self.seats.get(seat)?;
            let input = inputs.get(tick).or(inputs.last()).unwrap_or(&[0; INPUT_BYTES]);
            left_at.is_none_or(|end| tick < end).then_some(*input)
        })
    }
}
