title: A score is the rounded average of its obligations
source: docs/scoring.md#average
rounding: half_up
for_each: {get: /suppliers, as: s}
requests:
  obligations: {get: "/suppliers/{s.id}/obligations", items: "$.data[*]", next: $.next}
derive:
  scores: "[o.score for o in obligations if o.scorable]"
  average: round(avg(scores)) if scores else null
checks:
  - name: score
    expected: first(s.audited_score, average, 0)    # an audit outranks the average
    api: s.score
  - name: obligations are scored out of 100
    holds: all(0 <= score <= 100 for score in scores)
