//! A 2D game engine built round a fixed step.
