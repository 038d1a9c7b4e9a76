# A player crosses a yard in which a hunter waits, and leaves by the far door.
level:
  size: [32, 20]
  walls:
    - box: [6, 12.5, 9, 15.5]
    - box: [3, 3, 5, 5]
    - {box: [12, 2, 15.5, 2.7], height: 1.1}
    - {box: [14.8, 2, 15.5, 4.5], height: 1.1}
    - polygon: [[15, 17], [18, 16.5], [17, 19]]
    - box: [23, 0, 23.6, 5]
    - box: [23, 14, 23.6, 20]
    - box: [23, 14, 29.5, 14.6]
    - box: [26.5, 16.4, 32, 17]
duration: 30s
agents:
  - {name: hunter, kind: role/hunter, team: monsters, at: [11.5, 8.5], facing: 0}
  - name: player
    kind: role/walker
    team: players
    at: [26.5, 1.5]
    facing: 110
    speed: 1.6
    health: .inf
    route: [[25, 5.5], [21.5, 7.5], [21.5, 10], [25, 12.5], [30.7, 13.3], [30.7, 15.5], [25, 15.5], [25, 18.5], [29, 18.5]]
