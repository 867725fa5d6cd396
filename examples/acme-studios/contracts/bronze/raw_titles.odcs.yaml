apiVersion: v3.1.0
kind: DataContract
id: acme.content.raw_titles
name: Raw titles
version: 1.0.0
status: active
domain: content

schema:
  - name: raw_titles
    physicalType: table
    description: The release schedule as the content team uploads it.
    customProperties:
      - property: kiri.layer
        value: bronze
      - property: kiri.localization.descriptions
        value:
          sv: Utgivningsplanen som innehållsteamet laddar upp den.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:volume:schedule_uploads"]
    properties:
      - name: title_code
        logicalType: string
        physicalType: string
        description: Production code.
      - name: title
        logicalType: string
        physicalType: string
        description: Working or final title.
      - name: genre
        classification: public
        logicalType: string
        physicalType: string
        description: Genre, as free text.
      - name: premiere
        logicalType: string
        physicalType: string
        description: Premiere date, in whatever form was typed.
      - name: budget_sek
        logicalType: number
        physicalType: decimal(12,2)
        description: Approved production budget.
        classification: confidential
        customProperties:
          - property: kiri.review_state
            value: approved
