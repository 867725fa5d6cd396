apiVersion: v3.1.0
kind: DataContract
id: acme.content.title_performance
name: Title performance
version: 1.1.0
status: active
domain: content
tags: ["certified"]

schema:
  - name: title_performance
    physicalType: table
    description: Viewers and hours watched, per title and day.
    customProperties:
      - property: kiri.layer
        value: gold
      - property: kiri.localization.descriptions
        value:
          sv: Tittare och visade timmar, per titel och dag.
      - property: kiri.lineage.upstream
        value:
          - "kiri:asset:silver:title"
          - "kiri:asset:silver:viewing_session"
    properties:
      - name: title_id
        logicalType: string
        physicalType: string
        description: Production code.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:title#title_id"]
      - name: title_name
        logicalType: string
        physicalType: string
        description: Title as shown to viewers.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:title#name"]
      - name: viewed_on
        logicalType: date
        physicalType: date
        partitioned: true
        description: The day, in UTC.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:viewing_session#viewed_on"]
      - name: viewers
        logicalType: integer
        physicalType: bigint
        description: Subscribers who watched at least two minutes.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Abonnenter som tittade i minst två minuter.
          - property: kiri.review_state
            value: approved
          - property: kiri.lineage.from_columns
            value:
              - "kiri:asset:silver:viewing_session#subscriber_id"
              - "kiri:asset:silver:viewing_session#minutes_watched"
      - name: hours_watched
        logicalType: number
        physicalType: double
        description: Hours played in all.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Totalt antal spelade timmar.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:silver:viewing_session#minutes_watched"]
