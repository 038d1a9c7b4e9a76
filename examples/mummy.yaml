# The Mummy that Paul Stevens recorded, one level below the party, with the directions that it drew.
level: mummy.txt
duration: 59s
agents:
  - {name: party, kind: dungeon/party, at: p}
  - {name: mummy, kind: dungeon/mummy, at: m, params: {first_act: 145, draws_m8: [1, 0, 0, 1, 2, 3, 2]}}
expect:
  - mummy.distance == 5
