# A party fights its way down three levels. Creatures wake when it comes to their level.
level: crypt.txt
duration: 70s
agents:
  - {name: party, kind: dungeon/party, at: a, route: [m, k, t, z], health: 400, params: {pause: 2s}}
  - {name: mummy, kind: dungeon/mummy, team: crypt, at: m}
  - {name: giggler, kind: dungeon/giggler, team: crypt, at: s}
  - {name: skeleton, kind: dungeon/skeleton, team: crypt, at: k}
  - {name: worm, kind: dungeon/worm, team: crypt, at: w}
  - {name: eye, kind: dungeon/flying_eye, team: crypt, at: e}
  - {name: vexirk, kind: dungeon/vexirk, team: crypt, at: v}
  - {name: flame, kind: dungeon/black_flame, team: crypt, at: f}
expect:
  - party.alive == true
  - party.damage_taken > 0
