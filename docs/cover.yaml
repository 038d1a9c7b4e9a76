# The scene of cover.png: skulk run docs/cover.yaml -o docs/cover.png
# and of skaarj.gif, with --duration 18s
level:
  size: [28, 18]
  walls:
    - box: [8, 11, 11, 14]
    - box: [3, 6, 5, 8]
    - box: [17, 3.5, 18, 5.5]
    - {box: [8, 1.5, 8.6, 4.5], height: 1.1}
    - polygon: [[15, 14], [19, 13.5], [17, 16.5]]
duration: 8s
agents:
  - {name: hunter, kind: skaarj, at: [13, 8]}
  - {name: player, kind: sentry, at: [25, 9], facing: 180}
