apiVersion: v3.1.0
kind: DataContract
id: acme.finance.billing_charges
name: Billing charges
version: 1.2.0
status: active
domain: finance

schema:
  - name: billing_charges
    physicalType: file
    description: The payment provider's nightly export of charges.
    customProperties:
      - property: kiri.layer
        value: source
    properties:
      - name: charge_ref
        logicalType: string
        physicalType: string
        primaryKey: true
        description: The provider's reference.
      - name: account_no
        logicalType: integer
        physicalType: bigint
        description: The account charged.
      - name: amount_ore
        logicalType: integer
        physicalType: bigint
        description: Amount in öre; negative for a refund.
      - name: card_last4
        logicalType: string
        physicalType: string
        description: Last four digits of the card.
        classification: restricted
        customProperties:
          - property: kiri.pii.categories
            value: [financial]
      - name: charged_at
        logicalType: timestamp
        physicalType: timestamp
        description: When the charge settled.
