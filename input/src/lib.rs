//! Device events in, one snapshot a step out.
//!
//! Push [`InputEvent`]s into an [`InputQueue`] whenever they arrive. Once a step, ask the queue for
//! that step's [`Change`]s and apply them to an [`Input`], which the game reads. The snapshot
//! depends on nothing but the changes, so storing them is enough to replay a game.
//!
//! ```
//! use bluetick_input::{Input, InputEvent, InputQueue, Key};
//!
//! let (mut queue, mut input) = (InputQueue::default(), Input::default());
//! queue.push(InputEvent::down(Key::Space));
//! queue.push(InputEvent::up(Key::Space));
//!
//! input.apply(queue.step());
//! assert!(input.pressed(Key::Space));
//! input.apply(queue.step());
//! assert!(input.released(Key::Space));
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `winit-030` | `WinitAdapter`, for the keyboard, mouse and touch events of winit 0.30 |
//! | `gamepads` | `Gamepads`, which reads pads and plays rumble through gilrs |

mod actions;
mod button;
mod change;
mod devices;
mod difference;
mod error;
mod event;
#[cfg(feature = "gamepads")]
mod gamepads;
mod input;
mod pad;
mod queue;
mod recency;
mod rumble;
mod script;
mod sealed;
mod text_file;
mod touch;
mod typing;
mod units;
#[cfg(feature = "winit-030")]
mod winit_030;

pub use glam;

pub use actions::{Action, Actions, Binding, BindingTable, Bindings};
pub use button::{Button, Key, MouseButton, PadButton};
pub use change::Change;
pub use error::InputError;
pub use event::InputEvent;
#[cfg(feature = "gamepads")]
pub use gamepads::Gamepads;
pub use input::Input;
pub use pad::{Pad, Side};
pub use queue::InputQueue;
pub use recency::Device;
pub use rumble::Rumble;
pub use script::{Script, ScriptWriter};
pub use touch::{Touch, TouchControl, TouchControlKind, TouchControls, TouchTarget};
#[cfg(feature = "winit-030")]
pub use winit_030::WinitAdapter;

/// The number of gamepad slots.
pub const MAX_PADS: usize = 8;

/// The number of fingers that are followed at once.
pub const MAX_TOUCHES: usize = 10;

/// The number of players that have [`Actions`].
pub const MAX_PLAYERS: usize = 32;
