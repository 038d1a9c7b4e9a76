# Get past three guards to the strongroom in the far corner. Keep behind them, and crouch behind the low walls.
level:
  size: [40, 25]
  walls:
    # The porch, where you start
    - box: [6, 0, 6.6, 6]
    - box: [0, 8, 6.6, 8.6]
    # The yard
    - box: [11, 6, 14, 9]
    - box: [11, 15, 14, 18]
    - {box: [3, 13, 7, 13.7], height: 1.1}
    - box: [3, 19, 6, 21.5]
    - {box: [10, 2.2, 16, 2.9], height: 1.1}
    # The wall between yard and store, with a gate and two side doors
    - box: [20, 2.2, 20.6, 11]
    - box: [20, 14, 20.6, 22.5]
    # The store
    - box: [23.5, 4, 26.5, 7]
    - box: [30, 3, 32, 8]
    - {box: [24, 16, 24.7, 20], height: 1.1}
    - box: [27, 11, 30, 14]
    - {box: [35, 9, 40, 9.7], height: 1.1}
    # The strongroom
    - box: [32, 17, 32.6, 25]
    - box: [32, 17, 37.5, 17.6]
agents:
  - {name: you, kind: player, team: players, at: [5, 2], facing: 90, turn_rate: 2000}
  - {name: yard, kind: guard, team: watch, at: [17, 5], facing: 90, field_of_view: 120, sight: 20, health: 30,
     route: [[17, 20.5], [9, 20.5], [9, 11], [17, 11], [17, 5]], loop: true}
  - {name: gate, kind: guard, team: watch, at: [21.5, 12.5], facing: 180, field_of_view: 120, sight: 20, health: 30}
  - {name: store, kind: guard, team: watch, at: [34, 14.5], facing: 180, field_of_view: 120, sight: 20, health: 30,
     route: [[28.5, 16], [28.5, 22], [28.5, 16], [34, 14.5], [34, 5]], loop: true}
