//! Device events in, one snapshot a step out.
