level:
  size: [30, 20]
  walls: [box: [13, 13, 15, 15], box: [16, 4, 18, 6]]
duration: 25s
agents:
  - {name: boss, kind: boss.grl, team: lair, at: [12, 10], radius: 0.6, health: 400}
  - {name: hero, kind: patrol, team: party, at: [20, 10], speed: 2, health: 400, facing: 180, route: [[25, 15], [25, 5], [20, 10]], loop: true}
expect:
  - boss.led_s.stalk > 2
  - boss.led_s.wind_up > 1
  - boss.led_s.charge > 0.5
