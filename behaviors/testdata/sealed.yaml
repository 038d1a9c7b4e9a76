level: {size: [30, 20], walls: [line: [[14, 8], [18, 8], [18, 12], [14, 12], [14, 8]]]}
duration: 5s
agents:
  - {name: shut_out, kind: sealed.grl, at: [12, 10], params: {goal: [16, 10]}}
  - {name: free, kind: sealed.grl, at: [2, 2], params: {goal: [20, 2]}}
