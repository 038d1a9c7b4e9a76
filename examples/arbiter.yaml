level:
  size: [20, 12]
  walls: [box: [9, 7, 11, 9]]
duration: 12s
agents:
  - {name: commuter, kind: arbiter.grl, at: [3, 3], params: {home: [3, 9], work: [17, 3]}}
expect:
  - commuter.led_s.arrive >= 6
  - commuter.led_s.go_to > 5
