//! A client's turns, which arrive in bunches and are played one a tick.

use crate::wire::{Claim, Turn};
use bluetick_clock::Rate;
use bluetick_input::Actions;
use std::collections::BTreeMap;

pub(super) struct Turns {
    waiting: BTreeMap<u64, Turn>,
    last_played: u64,
    /// This tick's.
    pub actions: Actions,
    pub claims: Vec<Claim>,
    /// How many ticks in a row have had no turn.
    starved: usize,
    /// The ticks in half a second.
    window: usize,
    ticks: usize,
    /// The fewest that were left waiting in this window. Those only add delay.
    fewest: usize,
    to_skip: usize,
}

impl Turns {
    pub fn new(rate: Rate) -> Self {
        let window = (rate.ticks_in(0.5) as usize).max(8);
        let (waiting, actions, claims) = Default::default();
        let [starved, ticks, fewest, to_skip] = [0; 4];
        Self { waiting, last_played: 0, actions, claims, starved, window, ticks, fewest, to_skip }
    }

    /// Takes turns that are numbered down from `latest`.
    pub fn insert(&mut self, latest: u64, turns: Vec<Turn>) {
        for (number, turn) in (self.last_played..latest).rev().map(|before| before + 1).zip(turns) {
            self.waiting.entry(number).or_insert(turn);
        }
        while self.waiting.len() > self.window {
            self.pop();
        }
    }

    fn pop(&mut self) -> Option<Turn> {
        let (number, turn) = self.waiting.pop_first()?;
        self.last_played = number;
        Some(turn)
    }

    /// Moves on to this tick's turn. With none, the last actions hold for half a second.
    pub fn advance(&mut self) {
        if self.to_skip > 0 && self.next_can_be_skipped() {
            self.to_skip -= 1;
            self.pop();
        }
        self.claims.clear();
        match self.pop() {
            Some(turn) => {
                (self.actions, self.claims, self.starved) = (turn.actions, turn.claims, 0)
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

    /// Only a turn that presses and releases nothing can go unnoticed.
    fn next_can_be_skipped(&self) -> bool {
        let buttons = |actions| Actions::default().after(actions);
        self.waiting.len() > 1
            && self.waiting.values().next().is_some_and(|turn| {
                buttons(turn.actions) == buttons(self.actions)
                    && turn.claims.iter().all(|claim| !claim.teleport)
            })
    }
}
