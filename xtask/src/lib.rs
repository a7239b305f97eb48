//! Runs, tests, lints and measures Bluetick.
