language-name = English
play = Play
best = Best time: { $seconds } s
coins = { $left ->
    [0] All collected!
    [one] One coin left
   *[other] Coins left: { $left }
}
action-run = Run
action-jump = Jump
action-drop = Drop through a plank
