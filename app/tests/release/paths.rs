//! Every path that the release exported. `cargo xtask semver` checks the items behind them, but
//! cannot follow a re-export from another crate.
#![expect(unused_imports, reason = "a path that has gone does not compile")]

mod root {
    use bluetick::{
        Answer, App, Context, Error, Harness, Outcome, PausedClock, Poster, Result, SavedGame,
        State, WindowControl, WindowEvent, glam, math,
    };
}

mod math {
    use bluetick::math::{
        acos, asin, atan, atan2, cos, exp, ln, log2, log10, pow, sin, tan, tanh, turn,
    };
}

mod audio {
    use bluetick::audio::{Audio, AudioError, Bus, Mixer, Playback, Sound, SoundName, Voice};
}

mod clock {
    use bluetick::clock::{CatchUp, ClockError, Rate, Stats, Tick, Timer};
}

mod collision {
    use bluetick::collision::{Body, CollisionError, Found, QueryFilter, Slide, SlideOptions};
}

mod input {
    use bluetick::input::{
        Action, Actions, Binding, BindingTable, Bindings, Button, Input, InputError, InputEvent,
        Key, MAX_PADS, MAX_PLAYERS, MouseButton, Pad, PadButton, Rumble, Side,
    };
}

mod render {
    use bluetick::render::{
        Align, Animation, AssetFolder, AssetName, Assets, Blend, Camera, Canvas, Circle, Color,
        Drawable, Filter, Follow, Font, Image, Item, ItemKind, Line, Paint, Polygon, Rect,
        Rectangle, RenderError, Resolution, Screen, Sprite, SpriteSheet, Text, Texture, View,
        Viewport,
    };
}

mod scene {
    use bluetick::scene::{
        Behaviour, Checksum, Contact, Draw, Event, Frame, Handle, Matches, Me, Node, NodeMut,
        Object, ObjectId, Objects, Placed, PlacedMut, RandomRange, RayHit, Rng, Scene, SceneError,
        Services, Step, Transform,
    };
}

mod sync {
    use bluetick::sync::{
        DisconnectReason, FromPlayer, MAX_MESSAGE_BYTES, MAX_OBJECTS, MAX_OWNED, MAX_WORLD_BYTES,
        NetEvent, Online, OnlineStatus, Protocol, SyncError,
    };
}

mod prelude {
    use bluetick::prelude::{
        Action, Actions, Affine2, Align, Animation, Answer, App, Behaviour, Binding, Bindings,
        Blend, Body, Bus, Camera, Checksum, Circle, Color, Contact, Context, DisconnectReason,
        Draw, Duration, Error, Event, ExitCode, Filter, Follow, Font, Frame, FromPlayer, Handle,
        Harness, IVec2, Image, Input, Key, Line, Me, MouseButton, NetEvent, Object, ObjectId,
        Objects, Online, OnlineStatus, PadButton, Paint, PausedClock, Placed, PlacedMut, Playback,
        Polygon, Protocol, QueryFilter, Rect, Rectangle, Resolution, Result, Rng, Rumble, Scene,
        SceneError, Services, Side, SlideOptions, Sound, Sprite, SpriteSheet, State, Step, Text,
        Texture, Tick, Timer, Transform, Vec2, View, Viewport, Voice, WindowEvent, ivec2, math,
        vec2,
    };
}

mod clock_crate {
    use bluetick_clock::{
        CatchUp, Clock, ClockError, Pacer, Rate, Schedule, Smoother, Stats, Tick, Timer,
    };
}

mod input_crate {
    #[cfg(feature = "gamepads")]
    use bluetick_input::Gamepads;
    #[cfg(feature = "window")]
    use bluetick_input::WinitAdapter;
    use bluetick_input::{
        Action, Actions, Binding, BindingTable, Bindings, Button, Change, Input, InputError,
        InputEvent, InputQueue, Key, MAX_PADS, MAX_PLAYERS, MouseButton, Pad, PadButton, Rumble,
        Script, Side, glam,
    };
}

mod replay_crate {
    use bluetick_replay::{
        Ending, FORMAT_VERSION, Header, MAX_NOTE_BYTES, Note, Reader, ReplayError, Step, Summary,
        Writer,
    };
}

mod render_crate {
    use bluetick_render::{
        Align, Animation, AssetFolder, AssetName, Assets, Blend, Camera, Canvas, Circle, Color,
        DrawList, Drawable, Filter, Follow, Font, Image, Item, ItemKind, Line, Paint, Polygon,
        Rect, Rectangle, RenderError, Resolution, Screen, Sprite, SpriteSheet, Text, Texture, View,
        Viewport, glam,
    };
    #[cfg(feature = "window")]
    use bluetick_render::{Fault, Rendered, Renderer};
}

mod audio_crate {
    #[cfg(feature = "audio")]
    use bluetick_audio::Output;
    use bluetick_audio::{
        Audio, AudioError, Bus, Mixer, Playback, SavedAudio, Sound, SoundName, Voice,
    };
}

mod collision_crate {
    use bluetick_collision::{
        Body, BodyId, CollisionError, Contact, Found, QueryFilter, RayHit, Slide, SlideOptions,
        Space, Vec2, glam,
    };
}

mod sync_crate {
    use bluetick_sync::{
        DisconnectReason, FromPlayer, MAX_MESSAGE_BYTES, MAX_OBJECTS, MAX_OWNED, MAX_PACKET_BYTES,
        MAX_WORLD_BYTES, NetEvent, Online, OnlineStatus, Protocol, Session, SyncError, Traffic,
        Udp,
    };
}

mod scene_crate {
    use bluetick_scene::{
        Behaviour, Checksum, Contact, Draw, Event, Frame, Handle, Matches, Me, Node, NodeMut,
        Object, ObjectId, Objects, Placed, PlacedMut, RandomRange, RayHit, Rng, SavedStep, Scene,
        SceneError, Services, Step, Transform, glam, math,
    };
}

mod scene_crate_prelude {
    use bluetick_scene::prelude::{
        Action, Actions, Affine2, Align, Animation, Behaviour, Binding, Bindings, Blend, Body, Bus,
        Camera, Checksum, Circle, Color, Contact, Draw, Duration, Event, Filter, Follow, Font,
        Frame, Handle, IVec2, Image, Input, Key, Line, Me, MouseButton, Object, ObjectId, Objects,
        PadButton, Paint, Placed, PlacedMut, Playback, Polygon, QueryFilter, Rect, Rectangle,
        Resolution, Rng, Rumble, Scene, SceneError, Services, Side, SlideOptions, Sound, Sprite,
        SpriteSheet, Step, Text, Texture, Tick, Timer, Transform, Vec2, View, Viewport, Voice,
        ivec2, math, vec2,
    };
}

/// A name that the prelude gained would be ambiguous in a game that has its own.
#[test]
fn the_prelude_leaves_common_nouns_to_the_game() {
    mod game {
        pub struct Map;
        pub struct Menu;
        pub struct Level;
        pub struct Light;
        pub struct Material;
        pub struct Effects;
        pub struct Mode;
        pub struct History;
    }
    use bluetick::prelude::*;
    use game::*;
    assert_eq!(size_of_val(&(Map, Menu, Level, Light, Material, Effects, Mode, History)), 0);
    assert_eq!(size_of::<(Map, Menu, Level, Light, Material, Effects, Mode, History)>(), 0);
}
