apiVersion: v3.1.0
kind: DataContract
id: customer
version: 1.0.0
# While this is a draft, the table need not exist yet.
status: draft
domain: sales
schema:
  - name: customer
    physicalType: table
    description: One row for each customer.
    customProperties:
      - property: kiri.layer
        value: silver
      - property: kiri.owner
        value: sales-data@example.com
    properties:
      - name: customer_id
        physicalType: bigint
        primaryKey: true
        description: Identifies the customer in every other table.
        classification: internal
      - name: email
        physicalType: string
        description: Where order confirmations go.
        classification: confidential
        customProperties:
          - property: kiri.pii.categories
            value: [email]
