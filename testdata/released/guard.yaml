# Behind the wall a thief shoots a watchdog. The guard hears it.
level:
  size: [30, 18]
  walls: [box: [14, 0, 15, 12]]
duration: 20s
agents:
  - {name: guard, kind: guard.grl, team: house, at: [3, 3], speed: 3, route: [[11, 3], [11, 9], [3, 9], [3, 3]]}
  - {name: dog, kind: sentry, team: house, at: [26, 3], facing: 180, armed: false, health: 30}
  - {name: thief, kind: sentry, team: thieves, at: [19, 4], facing: 200, health: 20}
expect:
  - guard.led_s.investigate > 2
  - thief.alive == false
  - guard.alive == true
