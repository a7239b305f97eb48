//! The rules that were corrected after recordings of format 1 were made, for replaying those.
//!
//! This file is frozen: a rule is added when it is corrected, and never changed.

use crate::Audio;

/// The one switch between the old rules and today's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Rules {
    #[default]
    Current,
    Format1,
}

impl Audio {
    /// Sounds that are loaded from now on follow the rules under which recordings of format 1
    /// were made.
    #[doc(hidden)]
    pub fn use_format_1_rules(&mut self) {
        self.rules = Rules::Format1;
    }
}

#[cfg(feature = "decode")]
impl Rules {
    /// Ogg Vorbis was never trimmed at its start, and was trimmed at the end of any page. It was
    /// damaged if that left fewer frames than its last granule position. A corrupt page near
    /// the end was left out, with no error.
    pub fn corrects_vorbis_length(self) -> bool {
        self == Self::Current
    }

    /// A FLAC file was refused if its block sizes did not fit its blocking strategy.
    pub fn repairs_flac_block_sizes(self) -> bool {
        self == Self::Current
    }

    /// The error for a file of another format was the decoder's own, and could be `Damaged`.
    pub fn names_other_formats(self) -> bool {
        self == Self::Current
    }
}
