title: The first wave in large cliques
caption: >
  (a) One agent decides, and those who lean its way follow. (b) The mean evidence that this wave
  gives each agent left, after one correct first decision. (c) The probability that no majority of
  the others leans the right way. (d) The probability that nobody has decided. These three are
  exact. (e) Correct deciders as a share of the clique, sampled over all trials, with 95%
  intervals smaller than the markers.
network: {shape: clique, size: N}
seed: 1

panels:
  bcd:
    agents: {p: e/10, q: 1/10, threshold: 20, unit: nats}
    vary:
      N: [10, 50, 100, 200]
    method: first_wave
    steps: 100
  e:
    agents: {p: exp(delta)/10, q: 1/10, threshold: theta, unit: nats}
    vary:
      delta, theta: [[0.05, 10], [0.05, 2], [0.25, 3]]
      N: [5, 7, 10, 14, 20, 28, 40, 55, 75, 100, 140, 200]
    method: simulate
    quantities: [correct_after_first_wave, correct_after_equilibration]
    trials: 2e4
