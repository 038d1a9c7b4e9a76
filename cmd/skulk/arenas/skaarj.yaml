# You against four skaarj, which lurk among the ruins.
level:
  size: [40, 25]
  walls:
    - box: [6, 0, 6.6, 5]
    - box: [0, 8, 4, 8.6]
    - box: [9, 9, 12, 12]
    - box: [5, 16, 8, 19]
    - box: [13, 18, 13.6, 25]
    - box: [14, 3.5, 17, 6]
    - {box: [16.5, 10, 17.2, 14], height: 1.1}
    - polygon: [[20, 11], [22.5, 10], [24, 12.5], [22.5, 15], [20, 14]]
    - box: [18, 19, 21, 21]
    - {box: [21, 4, 25, 4.7], height: 1.1}
    - box: [28, 0, 28.6, 6]
    - box: [27.5, 10, 30, 12]
    - box: [26, 17.5, 31, 18.1]
    - box: [26, 17.5, 26.6, 21]
    - polygon: [[33, 5], [36, 4.5], [35, 8]]
    - box: [34, 13, 36.5, 15.5]
    - {box: [33.5, 20.5, 37, 21.2], height: 1.1}
agents:
  - {name: you, kind: player, team: players, at: [2.5, 2.5], facing: 60, turn_rate: 2000, health: 250}
  - {name: fang, kind: skaarj, team: monsters, at: [15, 15.5], facing: 200, health: 20, params: {patience: 1.6s}}
  - {name: claw, kind: skaarj, team: monsters, at: [25.5, 7.5], facing: 180, health: 20, params: {patience: 1.6s}}
  - {name: shade, kind: skaarj, team: monsters, at: [23.5, 22.5], facing: 240, health: 20, params: {patience: 1.6s}}
  - {name: gnash, kind: skaarj, team: monsters, at: [37.5, 10.5], facing: 180, health: 20, params: {patience: 1.6s}}
