# The IGN rules for a sceptic: nothing may rest on a declaration, and no tablebase may have supplied scores.
version: 1
extends: ign
requireMeasured: true
forbiddenOptions: [SyzygyPath]
