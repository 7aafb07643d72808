title: A supplier's tier follows its score
source: docs/scoring.md#tiers
for_each: {get: /suppliers, items: "$[*]", as: s}
derive:
  tier: '"Strong" if s.score >= 75 else "Moderate" if s.score >= 40 else "Weak"'
checks:
  - name: tier
    expected: tier
    api: s.label
    screen: {open: "/suppliers/{s.id}", read: {id: tier}}
