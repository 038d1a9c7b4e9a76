level: {size: [30, 20], walls: [{box: [13, 7, 16, 12]}, {box: [5, 14, 8, 16]}]}
duration: 4s
agents:
  - {name: hunter, kind: skaarj, team: a, at: [4, 4], facing: 0}
  - {name: far, kind: sentry, team: b, at: [28, 3], facing: 180}
  - {name: near, kind: rusher, team: b, at: [18, 15], facing: 270}
  - {name: flank, kind: rusher, team: b, at: [3, 18], facing: 270}
