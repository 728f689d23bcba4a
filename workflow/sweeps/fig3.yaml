title: What watching a neighbour gains, as the thresholds grow unequal
network: {edges: [1 -> 2]}
agents: {p: p, q: 0.5 - p, lower: -2, upper: 2 * ratio, unit: steps}
rules: [bayes, isolated]
method: solve

panels:
  a:
    vary:
      p: [0.4, 0.35, 0.3]
      ratio: {from: 0.5, to: 10, by: 0.5}
      truth: [1, -1]
    state: truth
    quantities: [p_all_correct, uncoupled_limit]
  b:
    agents: {p: e/7, q: 1/7, lower: -2, upper: 40, unit: nats}
    quantities: [p_decide]
    steps: 300
  c:
    vary:
      p: [0.4, 0.35, 0.3]
      ratio: {from: 0.5, to: 20, by: 0.5}
    quantities: [mean_time]
