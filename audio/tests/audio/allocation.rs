use crate::harness::*;
use allocation_counter::measure;
use bluetick_audio::{Audio, Mixer, SavedAudio};

/// A step that starts, changes, steals and stops voices, and is rolled back.
fn busy_step(audio: &mut Audio, saved: &mut SavedAudio) {
    audio.save_into(saved);
    audio.play(RISE);
    audio.restore(saved);
    for n in 0..40 {
        let voice = audio.play(LEVEL.pitch(1.0 + n as f32 / 10.0).volume(0.1));
        match n % 8 {
            0 => audio.stop(voice),
            1 => audio.fade_out(voice, 3 * STEP),
            _ => {}
        }
    }
    audio.set_master_volume(1.5 - audio.master_volume());
    audio.update(STEP);
}

#[test]
fn once_warm_a_step_allocates_nothing_whatever_the_mixer_does() {
    for (attached, running) in [(false, false), (true, false), (true, true)] {
        let (mut audio, mut saved, mut block) = (audio(), SavedAudio::default(), [0.0; 1600]);
        let mut mixer = attached.then(|| Mixer::new(&mut audio, RATE, 2).unwrap());
        let mut steps = |count| {
            for _ in 0..count {
                busy_step(&mut audio, &mut saved);
                mixer.iter_mut().filter(|_| running).for_each(|mixer| mixer.fill(&mut block));
            }
        };
        steps(20);
        assert_eq!(measure(|| steps(60)).count_total, 0);
        assert!(audio.voice_count() > 200);
    }
}

#[test]
fn the_mixer_never_allocates_or_frees() {
    let Harness { mut audio, mut mixer } = Harness::new();
    let mut fill = || {
        let mut block = [0.0; 1600];
        let counts = measure(|| mixer.fill(&mut block));
        assert_eq!((counts.count_total, counts.count_current), (0, 0));
        block[1599]
    };
    #[cfg(feature = "decode")]
    {
        let music = audio.stream("music", crate::files::path("tones.ogg")).unwrap();
        let voice = audio.play(music.looping());
        audio.update(STEP);
        bluetick_rigs::wait_for("the stream", || fill() != 0.0);
        audio.stop(voice);
    }
    for _ in 0..20 {
        busy_step(&mut audio, &mut SavedAudio::default());
        assert_ne!(fill(), 0.0);
    }

    // The mixer now holds the last reference to the samples.
    drop(audio);
    assert_eq!(fill(), 0.0);
}
