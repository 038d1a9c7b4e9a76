# A robot with no map. The passage ahead looks like the short way, and it cannot see that it is shut until it has gone in.
level:
  size: [16, 12]
  walls:
    - box: [4, 3, 11, 3.3]
    - box: [4, 4.8, 9.5, 5.1]
    - box: [10.7, 3.3, 11, 9]
    - box: [9.2, 5.1, 9.5, 9]
    - box: [9.5, 8.7, 10.7, 9]
    - box: [4, 0, 4.3, 3]
    - box: [4, 5.1, 4.3, 10]
    - box: [6.5, 7.5, 7.2, 8.2]
    - box: [13, 7, 13.6, 7.6]
rate: 50
duration: 20s
agents:
  - name: robot
    kind: navigator
    at: [1.5, 4]
    facing: 0
    params: {goal: [14, 5]}
    knows_map: false
    drive: differential
    radius: 0.267
    speed: 2
    acceleration: 4
    turn_rate: 229
    turn_acceleration: 720
    rays: 720
    ray_arc: 270
    ray_range: 30
    range_noise: 0.01
expect:
  - robot.collisions == 0
