apiVersion: v3.1.0
kind: DataContract
id: acme.audience.crm_accounts
name: CRM accounts
version: 1.0.0
status: active
domain: audience

schema:
  - name: crm_accounts
    physicalType: table
    description: Accounts in the CRM that support and sign-up write to.
    customProperties:
      - property: kiri.layer
        value: source
    properties:
      - name: account_no
        logicalType: integer
        physicalType: bigint
        primaryKey: true
        description: Account number.
      - name: email
        logicalType: string
        physicalType: string
        description: Sign-in address.
        classification: confidential
        customProperties:
          - property: kiri.pii.categories
            value: [contact]
          - property: kiri.pii.direct_identifier
            value: true
      - name: name
        logicalType: string
        physicalType: string
        description: Name as typed at sign-up.
        classification: confidential
        customProperties:
          - property: kiri.pii.categories
            value: [name]
          - property: kiri.pii.direct_identifier
            value: true
      - name: born
        logicalType: date
        physicalType: date
        description: Date of birth.
        classification: restricted
        customProperties:
          - property: kiri.pii.categories
            value: [demographic]
      - name: country
        logicalType: string
        physicalType: string
        description: Country of residence.
