title: A mutual pair, agreeing and disagreeing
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
