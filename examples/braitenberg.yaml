level: {size: [24, 16]}
duration: 12s
agents:
  - {name: vehicle, kind: braitenberg.grl, at: [4, 4], facing: 120, drive: differential, inputs: {lamp: [19, 6]}}
