level:
  size: [18, 12]
  walls: [box: [5, 4, 8, 6], box: [12, 7, 13, 12]]
duration: 45s
agents:
  - {name: cleaner, kind: subsumption.grl, at: [2, 2], facing: 30, inputs: {dock: [2, 2]}}
expect:
  - cleaner.led_s.wander > 10
  - cleaner.led_s.swerve > 0
  - cleaner.led_s.recharge > 5
  - cleaner.stuck_s < 0.5
