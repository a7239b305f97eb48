language-name = Deutsch
play = Spielen
level = Level
two-players = Zu zweit
best = Rekord: { $time }, { $coins ->
    [one] eine Münze
   *[other] { $coins } Münzen
}

meadow = Die Wiese
quarry = Der Steinbruch
caves = Die Höhlen
summit = Der Gipfel
beacon = Das letzte Feuer
boss = Der Mottenkönig
lit = Das Leuchtfeuer brennt!
ending = Das Licht ist zurück
tally = { $coins } von { $all } Münzen in { $time }
thanks = Danke fürs Spielen. Spring, um fortzufahren.

hint-run = Der Mottenkönig hat die Leuchtfeuer gelöscht. Trag deine Flamme nach Osten.
hint-jump = Spring mit { $jump }. Gedrückt halten springt höher.
hint-stomp = Käfer mögen es nicht, wenn man auf sie springt.
hint-crate = Eine Kiste kannst du schieben und besteigen.
hint-spines = Spring nie auf einen Igel.
hint-plate = Auf die Platte gehört etwas Schweres.
hint-lamp = Laternen heilen dich, und zur letzten kehrst du zurück.
hint-boss = Nach einem Sturzflug ist der Mottenkönig benommen.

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
ui-online = Online spielen
ui-address = Adresse
ui-key = Schlüssel
ui-host = Eröffnen
ui-join = Beitreten
ui-connecting = Verbinde …
ui-players = Spieler
ui-start = Starten
ui-waiting = Warte auf den Start
