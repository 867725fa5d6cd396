apiVersion: v3.1.0
kind: DataContract
id: acme.finance.subscriber_value
name: Subscriber value
version: 0.9.0
status: active
domain: finance

schema:
  - name: subscriber_value
    physicalType: table
    description: What each subscriber has paid and watched so far.
    customProperties:
      - property: kiri.layer
        value: gold
      - property: kiri.localization.descriptions
        value:
          sv: Vad varje abonnent hittills har betalat och sett.
      - property: kiri.lineage.upstream
        value:
          - "kiri:asset:silver:payment"
          - "kiri:asset:silver:subscriber"
          - "kiri:asset:silver:viewing_session"
    properties:
      - name: subscriber_id
        logicalType: integer
        physicalType: bigint
        primaryKey: true
        description: Key of the subscriber.
        customProperties:
          - property: kiri.pii.categories
            value: [online_identifier]
          - property: kiri.review_state
            value: submitted
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:subscriber#subscriber_id"]
      - name: lifetime_sek
        logicalType: number
        physicalType: decimal(12,2)
        description: Payments less refunds.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Betalningar minus återbetalningar.
          - property: kiri.pii.categories
            value: [financial]
          - property: kiri.review_state
            value: submitted
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:payment#amount_sek"]
      - name: hours_last_90_days
        logicalType: number
        physicalType: double
        description: Hours watched in the last 90 days.
        customProperties:
          - property: kiri.pii.categories
            value: [behavioural]
          - property: kiri.review_state
            value: new
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:viewing_session#minutes_watched"]
