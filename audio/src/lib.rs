//! Sounds, and a mixer that fills a slice.
