#!/bin/sh
# Makes the sound files in this folder, with sox, lame and opusenc.
set -e
cd "$(dirname "$0")"

# 1.5 s at half height: 440 Hz on the left and 660 Hz on the right.
sox -D -r 22050 -c 2 -n -b 16 tones.wav synth 1.5 sine 440 sine 660 vol 0.5
sox tones.wav --comment "" -C 8 tones.flac
sox tones.wav --comment "" -C 0 tones.ogg
lame --quiet -V 7 --resample 22.05 --add-id3v2 --tt Tones tones.wav tones.mp3

# A variable bit rate with no header. The start is dense, so a length guessed from it is too short.
sox -R -D -r 22050 -n -b 16 noise.wav synth 0.5 whitenoise vol 0.5 pad 0 2.5
sox -D -r 22050 -n -b 16 tone.wav synth 0.5 sine 440 vol 0.5
sox noise.wav tone.wav both.wav
lame --quiet -V 7 --resample 22.05 -t both.wav headless.mp3

sox tone.wav short.wav trim 0 0.05
opusenc --quiet --serial 1 --bitrate 8 --padding 0 short.wav opus.ogg
sox -D short.wav -e ima-adpcm adpcm.wav
rm tones.wav noise.wav tone.wav both.wav short.wav
