# 10,000 ticks of all three families of agent, enough of them to keep three workers busy. .ci/same-bits runs it.
level: families.txt
rate: 50
duration: 200s
agents:
  - {kind: skaarj, team: red, count: 4, health: .inf}
  - {kind: ../agents/skaarj/skaarj.grl, name: interpreted, team: blue, health: .inf}
  - {kind: skaarj, team: blue, count: 4}
  - {kind: rusher, team: blue, count: 2, health: 2000}
  - {kind: explorer, team: blue, drive: differential, range_noise: 0.02, health: .inf}
  - {kind: dungeon/mummy, team: crypt, count: 15, health: 500}
  - {kind: dungeon/giggler, team: crypt, count: 15, health: 500}
  - {kind: doom/imp, team: hell, count: 10, health: 1000}
  - {kind: doom/zombieman, team: hell, count: 12}
  - {kind: doom/revenant, team: hell, health: .inf}
  - {kind: doom/pain_elemental, team: hell}
  - {kind: doom/arch_vile, team: hell, health: .inf}
