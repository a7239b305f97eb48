//! The rules that were corrected after recordings of format 1 were made. This file is frozen.

use crate::wire::FORMAT;
use bluetick_scene::Step;

/// The network format that a server expects. Those recordings hold hellos of format 1.
pub(crate) fn format(step: &Step) -> u32 {
    if step.has_format_1_rules() { 1 } else { FORMAT }
}

/// A new scene's objects were taken for the old one's, where their handles were the same.
pub(crate) fn tells_scenes_apart(step: &Step) -> bool {
    !step.has_format_1_rules()
}

/// Of a client that had gone, only one step's share of messages was read.
pub(crate) fn reads_last_messages(step: &Step) -> bool {
    !step.has_format_1_rules()
}

/// Only the scene that was shared just then went offline with the game.
pub(crate) fn frees_every_scene(step: &Step) -> bool {
    !step.has_format_1_rules()
}

/// A struct was sent whole, however little of it had changed.
pub(crate) fn sends_blocks(step: &Step) -> bool {
    !step.has_format_1_rules()
}
