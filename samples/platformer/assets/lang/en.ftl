language-name = English
play = Play
level = Level
two-players = Two players
best = Best: { $time }, { $coins ->
    [one] one coin
   *[other] { $coins } coins
}

meadow = The Meadow
quarry = The Quarry
caves = The Caves
summit = The Summit
beacon = The Last Beacon
boss = The Moth King
lit = The beacon is lit!
ending = The light is back
tally = { $coins } of { $all } coins, in { $time }
thanks = Thank you for playing. Jump to go on.

hint-run = The Moth King has put out the beacons. Take your flame east.
hint-jump = { $jump } jumps. Hold it to go higher.
hint-stomp = Beetles do not like to be jumped on.
hint-crate = A crate can be pushed, and stood on.
hint-spines = Never jump on a hedgehog.
hint-plate = The plate needs something heavy.
hint-lamp = A lamp heals you, and you come back to the last one that you lit.
hint-boss = After a dive, the Moth King is dazed.

action-run = Run
action-jump = Jump
action-drop = Drop through a plank
