# An intruder looks into the yard, is seen, and hides in the back room. Draw it with:
#   skulk run docs/stealth.yaml -o docs/stealth.png
level:
  size: [36, 22]
  walls:
    - box: [14, 0, 14.6, 7]
    - box: [14, 10, 14.6, 22]
    - box: [5, 15, 8, 18]
    - box: [18, 3, 21, 6]
    - box: [14.6, 12, 22, 12.6]
    - box: [24.5, 12, 36, 12.6]
    - box: [27, 0, 27.6, 8]
    - box: [19, 16, 22, 18.5]
    - box: [29, 12.6, 29.6, 19]
duration: 17s
agents:
  - {name: guard, kind: guard, at: [2, 20], facing: 270, field_of_view: 120, route: [[2, 9], [11, 9], [11, 20], [2, 20]], loop: true}
  - {name: intruder, kind: patrol, armed: false, health: .inf, at: [25, 2], speed: 6, route: [[16, 2], [12, 6], [31, 14]]}
