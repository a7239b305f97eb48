//! A jitter buffer for a client's inputs, which arrive in bunches and are played one a tick.

use crate::wire::{ClientInput, OwnedTransform};
use bluetick_clock::Rate;
use bluetick_input::Actions;
use std::collections::BTreeMap;

pub(super) struct InputBuffer {
    waiting: BTreeMap<u64, ClientInput>,
    last_played: u64,
    /// This tick's.
    pub actions: Actions,
    pub owned_transforms: Vec<OwnedTransform>,
    /// How many ticks in a row have had no input.
    starved: usize,
    /// The ticks in half a second.
    window: usize,
    ticks: usize,
    /// The fewest that were left waiting in this window. Those only add delay.
    fewest: usize,
    to_skip: usize,
}

impl InputBuffer {
    pub fn new(rate: Rate) -> Self {
        let window = (rate.ticks_in(0.5) as usize).max(8);
        let (waiting, actions, owned_transforms) = Default::default();
        let [starved, ticks, fewest, to_skip] = [0; 4];
        Self {
            waiting,
            last_played: 0,
            actions,
            owned_transforms,
            starved,
            window,
            ticks,
            fewest,
            to_skip,
        }
    }

    /// Takes inputs that are numbered down from `latest`.
    pub fn insert(&mut self, latest: u64, inputs: Vec<ClientInput>) {
        for (number, input) in (self.last_played..latest).rev().map(|before| before + 1).zip(inputs)
        {
            self.waiting.entry(number).or_insert(input);
        }
        while self.waiting.len() > self.window {
            self.pop();
        }
    }

    fn pop(&mut self) -> Option<ClientInput> {
        let (number, input) = self.waiting.pop_first()?;
        self.last_played = number;
        Some(input)
    }

    /// Moves on to this tick's input. With none, the last actions hold for half a second.
    pub fn advance(&mut self) {
        if self.to_skip > 0 && self.next_can_be_skipped() {
            self.to_skip -= 1;
            self.pop();
        }
        self.owned_transforms.clear();
        match self.pop() {
            Some(input) => {
                (self.actions, self.owned_transforms, self.starved) =
                    (input.actions, input.owned_transforms, 0)
            }
            None if self.starved < self.window => self.starved += 1,
            None => self.actions = Actions::default(),
        }

        self.fewest = self.fewest.min(self.waiting.len());
        self.ticks += 1;
        if self.ticks == self.window {
            (self.to_skip, self.fewest, self.ticks) =
                (self.fewest.saturating_sub(1), usize::MAX, 0);
        }
    }

    /// Only an input that presses and releases nothing can go unnoticed.
    fn next_can_be_skipped(&self) -> bool {
        let buttons = |actions| Actions::default().after(actions);
        self.waiting.len() > 1
            && self.waiting.values().next().is_some_and(|input| {
                buttons(input.actions) == buttons(self.actions)
                    && input.owned_transforms.iter().all(|owned| !owned.teleport)
            })
    }
}
