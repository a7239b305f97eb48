#!/bin/sh
# Makes the sound files in this folder, with sox, lame, opusenc, ffmpeg and vorbis-tools.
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

ffmpeg="ffmpeg -y -v error"
exact="-fflags +bitexact -flags +bitexact"
mkdir -p vorbis other

# 440 Hz at half height from each encoder, named for its rate and its frames.
for size in 44100-1 8000-63 48000-1025 22050-22113; do
    sox -D -r "${size%-*}" -n -b 16 tone.wav synth "${size#*-}s" sine 440 vol 0.5
    $ffmpeg -i tone.wav -c:a libvorbis $exact "vorbis/ffmpeg-$size.ogg"
    oggenc --quiet --serial 1 tone.wav -o "vorbis/oggenc-$size.ogg"
    sox -R tone.wav --comment "" "vorbis/sox-$size.ogg"
done

# The last of those, with times that do not start at 0, or that WebM has rounded to milliseconds.
pages="-page_duration 100000"
$ffmpeg -i tone.wav -af asetpts=PTS+63 $pages $exact vorbis/late.ogg
$ffmpeg -i tone.wav -t 0.5 -output_ts_offset 200 $exact vorbis/late-one-page.ogg
$ffmpeg -i tone.wav -c:a libvorbis tone.webm
$ffmpeg -i tone.webm -c copy $pages $exact vorbis/rounded.ogg
vcut vorbis/late.ogg head.ogg vorbis/cut.ogg 5064

# Formats that are refused by name.
sox -D -r 32000 -n -b 16 tone.wav synth 0.005 sine 440 vol 0.5
for format in aac aiff au caf m4a mp4 spx tta w64 webm wv; do
    $ffmpeg -i tone.wav $exact "other/tone.$format"
done
for format in ac3 mp2 wma; do
    $ffmpeg -i tone.wav -b:a 32k $exact "other/tone.$format"
done
$ffmpeg -i tone.wav -write_id3v2 1 $exact other/tagged.aac
$ffmpeg -i tone.wav -rf64 always $exact other/rf64.wav
sox -D tone.wav -r 8000 -e gsm-full-rate other/gsm.wav
rm tone.wav tone.webm head.ogg
