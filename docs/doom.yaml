# One monster against a player who stands and shoots. Add --replace zombieman=skaarj for the other.
level:
  size: [30, 20]
  walls:
    - box: [7, 12, 9, 14]
    - box: [7, 5, 9, 7]
    - box: [15, 15, 17, 17]
    - box: [15, 2, 17, 4]
duration: 60s
agents:
  - {name: monster, kind: doom/zombieman, at: [4, 9], facing: 0, health: 100}
  - {name: player, kind: sentry, at: [26, 13], facing: 180, health: .inf}
