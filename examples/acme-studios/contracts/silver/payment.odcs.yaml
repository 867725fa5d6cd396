apiVersion: v3.1.0
kind: DataContract
id: acme.finance.payment
name: Payments
version: 2.0.0
status: active
domain: finance
tags: ["certified", "retention:7y"]

schema:
  - name: payment
    physicalType: table
    description: One row per settled charge or refund.
    customProperties:
      - property: kiri.layer
        value: silver
      - property: kiri.localization.descriptions
        value:
          sv: En rad per genomförd debitering eller återbetalning.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:bronze:raw_charges"]
    properties:
      - name: payment_id
        logicalType: string
        physicalType: string
        primaryKey: true
        description: The provider's reference.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_charges#charge_ref"]
      - name: subscriber_id
        logicalType: integer
        physicalType: bigint
        description: Who paid.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Vem som betalade.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_charges#account_no"]
      - name: amount_sek
        logicalType: number
        physicalType: decimal(12,2)
        description: Amount with VAT; negative for a refund.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Belopp med moms; negativt vid återbetalning.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_charges#amount_ore"]
      - name: card_last4
        logicalType: string
        physicalType: string
        description: Last four digits of the card.
        classification: restricted
        tags: ["mask:full"]
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Kortets fyra sista siffror.
          - property: kiri.pii.categories
            value: [financial]
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_charges#card_last4"]
      - name: paid_on
        logicalType: date
        physicalType: date
        partitioned: true
        description: Day the payment settled.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_charges#charged_at"]
