level:
  size: [20, 14]
  walls:
    - box: [4, 0, 4.5, 10]
    - box: [8, 4, 8.5, 14]
    - box: [8, 4, 16, 4.5]
    - box: [12, 8, 20, 8.5]
duration: 60s
agents:
  - {name: robot, kind: wall_follower.grl, at: [2, 1], drive: differential, turn_rate: 360}
expect:
  - robot.stuck_s == 0
  - robot.distance > 120
