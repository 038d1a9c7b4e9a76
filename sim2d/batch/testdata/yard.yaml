level: {size: [24, 12], walls: [box: [6, 7, 8, 9]]}
duration: 2s
agents:
  - {name: hunter, kind: skaarj, at: [9, 5], facing: 0}
  - {name: "=1+1", kind: sentry, at: [20, 5], facing: 180}
expect:
  - hunter.damage_taken < 10
