# Findings of `kiri graph check` that we have looked at and accept.

- finding: pii-leak
  object: acme.gold.title_performance#viewers
  reason: A count of subscribers, which names nobody

- finding: class-drop
  object: acme.gold.title_performance#viewers
  reason: A count of subscribers, which names nobody

- finding: class-drop
  object: acme.gold.top_titles#position
  reason: The top ten is published

- finding: class-drop
  object: acme.gold.top_titles#title_name
  reason: The top ten is published

- finding: class-drop
  object: acme.silver.subscriber#birth_year
  reason: Only the year is kept of the date of birth
