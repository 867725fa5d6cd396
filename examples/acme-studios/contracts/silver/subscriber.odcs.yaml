apiVersion: v3.1.0
kind: DataContract
id: acme.audience.subscriber
name: Subscribers
version: 2.3.0
status: active
domain: audience
tags: ["certified"]
team:
  name: Subscriber platform
  members:
    - username: subscriber-platform@example.com
      role: owner

schema:
  - name: subscriber
    physicalType: table
    description: One row per person who has or had a subscription.
    customProperties:
      - property: kiri.layer
        value: silver
      - property: kiri.localization.descriptions
        value:
          sv: En rad per person som har eller har haft ett abonnemang.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:bronze:raw_accounts"]
    properties:
      - name: subscriber_id
        logicalType: integer
        physicalType: bigint
        primaryKey: true
        description: Stable key of the subscriber.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Abonnentens beständiga nyckel.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_accounts#account_no"]
      - name: email
        logicalType: string
        physicalType: string
        description: Sign-in address, in lower case.
        classification: confidential
        tags: ["mask:email"]
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Inloggningsadress, med gemener.
          - property: kiri.pii.categories
            value: [contact]
          - property: kiri.pii.direct_identifier
            value: true
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_accounts#email"]
      - name: full_name
        logicalType: string
        physicalType: string
        description: Given name and surname.
        classification: confidential
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: För- och efternamn.
          - property: kiri.pii.categories
            value: [name]
          - property: kiri.pii.direct_identifier
            value: true
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_accounts#name"]
      - name: birth_year
        logicalType: integer
        physicalType: int
        description: Year of birth, for age ratings.
        classification: confidential
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Födelseår, för åldersgränser.
          - property: kiri.pii.categories
            value: [demographic]
          - property: kiri.review_state
            value: in_progress
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_accounts#born"]
      - name: country_code
        logicalType: string
        physicalType: string
        description: Country of residence, ISO 3166-1 alpha-2.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Bosättningsland, ISO 3166-1 alfa-2.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_accounts#country"]
