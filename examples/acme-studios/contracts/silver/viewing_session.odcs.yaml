apiVersion: v3.1.0
kind: DataContract
id: acme.audience.viewing_session
name: Viewing sessions
version: 1.4.0
status: active
domain: audience
tags: ["retention:2y"]

schema:
  - name: viewing_session
    physicalType: table
    description: One row per unbroken stretch of watching one title.
    customProperties:
      - property: kiri.layer
        value: silver
      - property: kiri.localization.descriptions
        value:
          sv: En rad per sammanhängande visning av en titel.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:bronze:raw_playback"]
    properties:
      - name: session_id
        logicalType: string
        physicalType: string
        primaryKey: true
        description: Key of the session.
      - name: subscriber_id
        logicalType: integer
        physicalType: bigint
        description: Who watched.
        classification: confidential
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Vem som tittade.
          - property: kiri.pii.categories
            value: [behavioural]
          - property: kiri.review_state
            value: submitted
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_playback#account_no"]
      - name: title_id
        logicalType: string
        physicalType: string
        description: What was watched.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Vad som visades.
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_playback#title_code"]
      - name: minutes_watched
        logicalType: integer
        physicalType: int
        description: Minutes played, without pauses.
        customProperties:
          - property: kiri.localization.descriptions
            value:
              sv: Spelade minuter, utan pauser.
          - property: kiri.lineage.from_columns
            value:
              - "kiri:asset:bronze:raw_playback#action"
              - "kiri:asset:bronze:raw_playback#sent_at"
      - name: viewed_on
        logicalType: date
        physicalType: date
        partitioned: true
        description: Day the session began, in UTC.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:bronze:raw_playback#sent_at"]
