level: {size: [70, 45]}
duration: 30s
agents:
  - {name: boid, kind: flock.grl, count: 24, at: random, field_of_view: 300}
