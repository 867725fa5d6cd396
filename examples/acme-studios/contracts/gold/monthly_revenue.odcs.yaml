apiVersion: v3.1.0
kind: DataContract
id: acme.finance.monthly_revenue
name: Monthly revenue
version: 1.3.0
status: active
domain: finance
tags: ["certified"]

schema:
  - name: monthly_revenue
    physicalType: table
    description: Net revenue per month and country, as reported to the board.
    customProperties:
      - property: kiri.layer
        value: gold
      - property: kiri.localization.descriptions
        value:
          sv: Nettointäkt per månad och land, som den redovisas för styrelsen.
      - property: kiri.lineage.upstream
        value:
          - "kiri:asset:silver:payment"
          - "kiri:asset:silver:subscriber"
    properties:
      - name: month
        logicalType: date
        physicalType: date
        description: First day of the month.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:payment#paid_on"]
      - name: country_code
        logicalType: string
        physicalType: string
        description: Country of the paying subscribers.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:subscriber#country_code"]
      - name: revenue_sek
        logicalType: number
        physicalType: decimal(16,2)
        description: Payments less refunds and VAT.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Betalningar minus återbetalningar och moms.
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:payment#amount_sek"]
      - name: paying_subscribers
        logicalType: integer
        physicalType: bigint
        description: Subscribers with at least one payment.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:payment#subscriber_id"]
