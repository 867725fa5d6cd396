apiVersion: v3.1.0
kind: DataContract
id: acme.audience.raw_accounts
name: Raw accounts
version: 1.1.0
status: active
domain: audience
tags: ["retention:30d"]

schema:
  - name: raw_accounts
    physicalType: table
    description: Nightly copy of the CRM accounts, duplicates included.
    customProperties:
      - property: kiri.layer
        value: bronze
      - property: kiri.localization.descriptions
        value:
          sv: Nattlig kopia av CRM-kontona, inklusive dubbletter.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:source:crm_accounts"]
    properties:
      - name: account_no
        logicalType: integer
        physicalType: bigint
        description: Account number.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:crm_accounts#account_no"]
      - name: email
        logicalType: string
        physicalType: string
        description: Sign-in address, not normalised.
        classification: confidential
        customProperties:
          - property: kiri.pii.categories
            value: [contact]
          - property: kiri.pii.direct_identifier
            value: true
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:crm_accounts#email"]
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
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:crm_accounts#name"]
      - name: born
        logicalType: date
        physicalType: date
        description: Date of birth.
        classification: restricted
        customProperties:
          - property: kiri.pii.categories
            value: [demographic]
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:crm_accounts#born"]
      - name: country
        logicalType: string
        physicalType: string
        description: Country, as free text.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:crm_accounts#country"]
      - name: loaded_on
        logicalType: date
        physicalType: date
        partitioned: true
        description: Day of the load.
