level: {size: [10, 10]}
duration: 0.5s
agents:
  - {kind: sentry, team: a, at: [2, 5], facing: 0}
  - {kind: sentry, team: b, at: [8, 5], facing: 180}
