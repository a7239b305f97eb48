language-name = Deutsch
play = Spielen
best = Bestzeit: { $seconds } s
coins = { $left ->
    [0] Alle gesammelt!
    [one] Noch eine Münze
   *[other] Noch { $left } Münzen
}
action-run = Laufen
action-jump = Springen
action-drop = Durch ein Brett fallen

# The engine's own screens.
ui-yes = Ja
ui-no = Nein
ui-paused = Pause
ui-resume = Weiter
ui-options = Optionen
ui-quit = Beenden
ui-really-quit = Wirklich beenden?
ui-back = Zurück
ui-general = Allgemein
ui-volume = Lautstärke
ui-music = Musik
ui-effects = Effekte
ui-fullscreen = Vollbild
ui-vsync = Vsync
ui-frame-limit = Bildratenlimit
ui-no-limit = Keines
ui-language = Sprache
ui-controls = Steuerung
ui-device = Gerät
ui-keyboard = Tastatur
ui-gamepad = Gamepad
ui-player = Spieler
ui-press = Taste drücken …
ui-also-pauses = Diese Taste pausiert auch das Spiel. Trotzdem verwenden?
ui-reset = Zurücksetzen
