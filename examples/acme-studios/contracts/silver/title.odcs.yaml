apiVersion: v3.1.0
kind: DataContract
id: acme.content.title
name: Titles
version: 1.2.0
status: active
domain: content
tags: ["certified"]

schema:
  - name: title
    physicalType: table
    description: One row per film or series, released or planned.
    customProperties:
      - property: kiri.layer
        value: silver
      - property: kiri.localization.descriptions
        value:
          sv: En rad per film eller serie, utgiven eller planerad.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:bronze:raw_titles"]
    properties:
      - name: title_id
        logicalType: string
        physicalType: string
        primaryKey: true
        description: Production code.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Produktionskod.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_titles#title_code"]
      - name: name
        logicalType: string
        physicalType: string
        description: Title as shown to viewers.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Titeln som tittarna ser den.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_titles#title"]
      - name: genre
        logicalType: string
        physicalType: string
        description: Main genre.
        classification: public
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Huvudgenre.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_titles#genre"]
      - name: premiere_date
        logicalType: date
        physicalType: date
        description: First day on the service.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Första dagen i tjänsten.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_titles#premiere"]
      - name: budget_sek
        logicalType: number
        physicalType: decimal(12,2)
        description: Approved production budget, in SEK.
        classification: confidential
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Godkänd produktionsbudget, i kronor.
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_titles#budget_sek"]
