# You hold a square against four soldiers. The alleys to the north and the south lead round to your back.
level:
  size: [44, 28]
  walls:
    - box: [9, 3, 19, 7]
    - box: [21.5, 3, 33, 7]
    - box: [9, 21, 16, 25]
    - box: [18.5, 21, 33, 25]
    - box: [4, 9, 5.5, 11]
    - box: [4, 17, 5.5, 19]
    - {box: [12.5, 12, 13.2, 16], height: 1.1}
    - box: [20, 10, 22, 12]
    - box: [22, 16, 24, 18]
    - box: [30, 9.5, 31, 13]
    - {box: [30.2, 15, 30.9, 19], height: 1.1}
    - box: [37, 12, 39, 16]
agents:
  - {name: you, kind: player, team: players, at: [10.5, 14], turn_rate: 2000, health: 250}
  - {name: point, kind: soldier, team: squad, at: [34, 14], facing: 180, health: 30, gun: {magazine: 8}}
  - {name: left, kind: soldier, team: squad, at: [35, 10], facing: 180, health: 30, gun: {magazine: 8}}
  - {name: right, kind: soldier, team: squad, at: [35, 18], facing: 180, health: 30, gun: {magazine: 8}}
  - {name: rear, kind: soldier, team: squad, at: [41, 14], facing: 180, health: 30, gun: {magazine: 8}}
