# The medkit behind the wall is nearer as the crow flies, but the one to the east is the shorter walk.
level:
  size: [30, 18]
  walls: [box: [0, 8, 22, 9]]
duration: 12s
agents:
  - name: medic
    kind: medic.grl
    at: [4, 6]
    params: {patient: [3, 2]}
    inputs:
      pickups:
        - {at: [4, 11], kind: medkit}
        - {at: [7, 6], kind: ammo}
        - {at: [19, 3], kind: medkit}
expect:
  - medic.led_s.kneel#2 > 1.9 # the second, at the patient
