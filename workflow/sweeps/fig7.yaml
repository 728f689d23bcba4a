title: A line of three
caption: >
  Exact. (a) The probability that all three are correct. (b) The mean time until all have decided.
  Agent 3 marginalises over agent 1, whom it cannot see.
network: {shape: line, size: 3}
agents: {p: ratio/7, q: 1/7, threshold: 30, unit: steps}
rules: [bayes, isolated]
vary:
  ratio: {from: 1.02, to: 1.2, by: 0.02}
method: solve
quantities: [p_all_correct, mean_last_time]
