title: A mutual pair, agreeing and disagreeing
caption: >
  Beliefs in four realisations, and below them the private sums, inside the intervals that each
  agent can infer of the other's until one decides. Headings give the exact probability of
  agreement or disagreement. The inset shows the first step with the most rounds, starting from
  the evidence held before it.
network: {edges: [1 <-> 2]}
method: trace
quantities: [belief, private_evidence, social_evidence, decision, p_agree]
seed: 1
trials: 1e6  # the most to try for a realisation that meets the condition

panels:
  a:
    agents: &narrow {p: e/7, q: 1/7, lower: -1, upper: 2, unit: nats}
    where: all_correct() and first_time() >= 4
  b:
    agents: *narrow
    where: not agree() and first_time() >= 4
  c:
    agents: &wide {p: e/7, q: 1/7, lower: -8, upper: 20, unit: nats}
    where: all_correct() and first_time() >= 40
    quantities:
      [belief, private_evidence, social_evidence, decision, p_agree, social_evidence_by_round]
    steps: 3000  # searched for the step with the most rounds
  d:
    agents: *wide
    where: not agree() and first_time() >= 4
