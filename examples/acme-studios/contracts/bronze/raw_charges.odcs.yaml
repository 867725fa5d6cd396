apiVersion: v3.1.0
kind: DataContract
id: acme.finance.raw_charges
name: Raw charges
version: 1.0.0
status: active
domain: finance
tags: ["retention:7y"]

schema:
  - name: raw_charges
    physicalType: table
    description: Charges and refunds as the payment provider exports them.
    customProperties:
      - property: kiri.layer
        value: bronze
      - property: kiri.localization.descriptions
        value:
          sv: Debiteringar och återbetalningar som betalleverantören exporterar dem.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:source:billing_charges"]
    properties:
      - name: charge_ref
        logicalType: string
        physicalType: string
        description: The provider's reference.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:billing_charges#charge_ref"]
      - name: account_no
        logicalType: integer
        physicalType: bigint
        description: The account charged.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:billing_charges#account_no"]
      - name: amount_ore
        logicalType: integer
        physicalType: bigint
        description: Amount in öre; negative for a refund.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:billing_charges#amount_ore"]
      - name: card_last4
        logicalType: string
        physicalType: string
        description: Last four digits of the card.
        classification: restricted
        customProperties:
          - property: kiri.pii.categories
            value: [financial]
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:billing_charges#card_last4"]
      - name: charged_at
        logicalType: timestamp
        physicalType: timestamp
        description: When the charge settled.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:billing_charges#charged_at"]
