//! A fixed-step game clock that is handed the time.
