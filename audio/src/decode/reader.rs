use super::{Encoded, flac, vorbis};
use crate::AudioError;
use crate::sound::{Frame, check_rate, write_frames};
use std::io::{BufReader, ErrorKind::UnexpectedEof, Seek};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

/// Frames that are decoded and thrown away after a seek, as Vorbis and MP3 packets depend on the
/// ones before them.
const PRE_ROLL: u64 = 16_384;

/// An open sound file.
pub(super) struct Reader {
    encoded: Encoded,
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: Track,
    rate: u32,
    /// False for an open-ended WAV, and for an MP3 with no encoder's header, whose length may be a
    /// guess that symphonia would trim it to.
    knows_length: bool,
    open_ended: bool,
    mp3_packet_frames: Option<u64>,
    seekable: bool,
    corrects_vorbis: bool,
    /// The time of the next packet, in a patched FLAC file, whose own times are not to be trusted.
    counted_time: Option<Timestamp>,
    /// After a seek, the time of the first frame that is wanted.
    wanted_from: Option<i64>,
    samples: Vec<f32>,
}

impl Reader {
    fn open(encoded: &Encoded) -> Result<Self, AudioError> {
        Self::new(encoded, encoded.open()?)
    }

    pub fn new(encoded: &Encoded, mut file: Box<dyn MediaSource>) -> Result<Self, AudioError> {
        let (seekable, mut counted_time) = (file.is_seekable(), None);
        if encoded.rules.repairs_flac_block_sizes() && seekable {
            let patch = flac::Patch::find(&mut *file);
            file.rewind().map_err(|why| encoded.unreadable(why))?;
            // If the file could not be read that far, symphonia says why.
            if let Ok(Some(patch)) = patch {
                (file, counted_time) = (patch.apply(file), Some(Timestamp::ZERO));
            }
        }
        let source = MediaSourceStream::new(file, Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(|error| encoded.explain(error))?;
        let no_sound = || encoded.unsupported("it has no sound in a known codec");
        let track = format.default_track(TrackType::Audio).ok_or_else(no_sound)?.clone();
        let params =
            track.codec_params.as_ref().and_then(|all| all.audio()).ok_or_else(no_sound)?;

        let rate = params.sample_rate.unwrap_or(0);
        check_rate(&encoded.name, rate)?;
        let channels = params.channels.as_ref().map_or(0, |channels| channels.count());
        if !matches!(channels, 1 | 2) {
            return Err(encoded.unsupported(format!("it has {channels} channels")));
        }

        let is_mp3 = params.codec == CODEC_ID_MP3;
        let corrects_vorbis =
            params.codec == CODEC_ID_VORBIS && encoded.rules.corrects_vorbis_length();
        let frame_bits = u64::from(params.bits_per_sample.unwrap_or(0)) * channels as u64;
        let open_ended = is_open_ended(&*format, &track, frame_bits);
        let knows_length = !open_ended && (!is_mp3 || track.delay.is_some());
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(params, &AudioDecoderOptions::default().gapless(knows_length))
            .map_err(|error| encoded.explain(error))?;
        Ok(Self {
            encoded: encoded.clone(),
            format,
            decoder,
            track,
            rate,
            knows_length,
            open_ended,
            mp3_packet_frames: is_mp3.then_some(if rate < 32_000 { 576 } else { 1152 }),
            seekable,
            corrects_vorbis,
            counted_time,
            wanted_from: None,
            samples: Vec::new(),
        })
    }

    /// Opens the file so that the first frame decoded is number `first`.
    pub fn open_at(encoded: &Encoded, first: u64) -> Result<Self, AudioError> {
        let mut reader = Self::open(encoded)?;
        if first == 0 {
            return Ok(reader);
        }
        let start = reader.start_time()?;
        let wanted_from = Some(start.saturating_add_unsigned(first));
        let target =
            start.saturating_add_unsigned(first.saturating_sub(PRE_ROLL)).min(reader.latest_seek());
        if target > start {
            let to = SeekTo::Timestamp { ts: Timestamp::new(target), track_id: reader.track.id };
            if reader.format.seek(SeekMode::Accurate, to).is_err() {
                // Past a guessed length, the only way there is from the start.
                reader = Self::open(encoded)?;
            }
        }
        Ok(Self { wanted_from, ..reader })
    }

    /// The time of the first frame.
    fn start_time(&self) -> Result<i64, AudioError> {
        let start = match self.corrects_vorbis {
            // The track's own start is wrong if all its sound is on one page.
            true => Self::open(&self.encoded)?.next_packet()?.as_ref().map_or(0, start_of),
            false => self.track.start_ts.get(),
        };
        Ok(start.max(0))
    }

    /// The latest time that a seek may ask for. Packets after it are skipped one by one.
    fn latest_seek(&self) -> i64 {
        match self.track.num_frames {
            _ if self.counted_time.is_some() => 0,
            // After a seek to the last page, symphonia takes its padding for sound.
            Some(end) if self.corrects_vorbis => end.saturating_sub(vorbis::MAX_PAGE_FRAMES) as i64,
            _ => i64::MAX,
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Ogg Vorbis states only the time of its end.
    pub fn stated_frames(&self) -> Option<u64> {
        self.track.num_frames.filter(|_| self.knows_length && !self.corrects_vorbis)
    }

    /// Damaged packets are passed over in silence, and only show as frames that are missing.
    pub fn check_whole(&self, found: u64) -> Result<(), AudioError> {
        if self.corrects_vorbis && self.seekable && self.track.num_frames != Some(found) {
            return self.check_pages();
        }
        match self.stated_frames() {
            Some(stated) if found < stated => {
                Err(self.encoded.damaged(format!("only {found} of its {stated} frames are there")))
            }
            _ => Ok(()),
        }
    }

    fn check_pages(&self) -> Result<(), AudioError> {
        match vorbis::has_every_page(BufReader::new(self.encoded.open()?), self.track.id) {
            Ok(true) => Ok(()),
            Ok(false) => Err(self.encoded.damaged("a page of it is missing or corrupt")),
            Err(error) => Err(self.encoded.explain(error.into())),
        }
    }

    /// Reads to the end, decoding only if the packets' own lengths cannot be trusted.
    pub fn count_frames(&mut self) -> Result<u64, AudioError> {
        let (mut count, mut frames) = (0, Vec::new());
        if self.open_ended {
            while self.decode_into(&mut frames)? {
                count += frames.drain(..).len() as u64;
            }
            return Ok(count);
        }
        while let Some(packet) = self.next_packet()? {
            count += self.frames_in(&packet);
        }
        Ok(count)
    }

    /// Appends the next packet's frames, which may be none. Returns false at the end.
    pub fn decode_into(&mut self, out: &mut Vec<Frame>) -> Result<bool, AudioError> {
        let Some(packet) = self.next_packet()? else { return Ok(false) };
        let end = start_of(&packet).saturating_add_unsigned(self.frames_in(&packet));
        let wanted = self.wanted_from.map_or(i64::MAX, |from| end.saturating_sub(from));
        if wanted < -(PRE_ROLL as i64) {
            return Ok(true);
        }

        let decoded = match self.decoder.decode(&packet) {
            Ok(decoded) => decoded,
            Err(_) if wanted <= 0 => return Ok(true),
            Err(error) => return Err(self.encoded.explain(error)),
        };
        if wanted > 0 {
            self.wanted_from = None;
            decoded.copy_to_vec_interleaved(&mut self.samples);
            let early = decoded.frames().saturating_sub(wanted.try_into().unwrap_or(usize::MAX));
            let (start, channels) = (out.len(), decoded.num_planes());
            out.resize(start + decoded.frames() - early, [0.0; 2]);
            write_frames(&self.samples[early * channels..], channels, &mut out[start..]);
        }
        Ok(true)
    }

    fn frames_in(&self, packet: &Packet) -> u64 {
        // An MP3 packet's `dur` takes no account of its trims, whatever symphonia's manual says.
        let Some(frames) = self.mp3_packet_frames else { return packet.dur.get() };
        let trims = packet.trim_start.saturating_add(packet.trim_end).get();
        if self.knows_length { frames.saturating_sub(trims) } else { frames }
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, AudioError> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(Some(packet)) if self.overruns(&packet) => return Err(self.encoded.joined()),
                Err(Error::IoError(error)) if error.kind() == UnexpectedEof && self.open_ended => {
                    return Ok(None);
                }
                Err(error) => return Err(self.encoded.explain(error)),
                Ok(packet) => return Ok(packet.map(|packet| self.correct(packet))),
            }
        }
    }

    fn correct(&mut self, mut packet: Packet) -> Packet {
        if self.corrects_vorbis {
            vorbis::correct_trims(&mut packet, self.track.num_frames);
        }
        if let Some(time) = &mut self.counted_time {
            packet.pts = *time;
            *time = time.saturating_add(packet.dur);
        }
        packet
    }

    /// An MP3 that goes on past the end that its header states, and the padding after that.
    fn overruns(&self, packet: &Packet) -> bool {
        let padding = u64::from(self.track.padding.unwrap_or(0));
        self.knows_length
            && self.mp3_packet_frames.is_some_and(|one| packet.trim_end.get() > padding + 2 * one)
    }
}

/// The time of a packet's first frame that is not trimmed.
fn start_of(packet: &Packet) -> i64 {
    packet.pts.saturating_add(packet.trim_start).get()
}

/// A WAV that was written to a pipe ends where the file does. It states no length or, from some
/// programs, one of about 2 GB.
fn is_open_ended(format: &dyn FormatReader, track: &Track, frame_bits: u64) -> bool {
    format.format_info().format == FORMAT_ID_WAVE
        && track
            .num_frames
            .is_none_or(|frames| frames.saturating_mul(frame_bits) / 8 >= 0x7fff_0000)
}
