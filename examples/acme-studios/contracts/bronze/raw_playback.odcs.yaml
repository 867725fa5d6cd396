apiVersion: v3.1.0
kind: DataContract
id: acme.audience.raw_playback
name: Raw playback
version: 1.0.2
status: active
domain: audience
tags: ["retention:30d"]

schema:
  - name: raw_playback
    physicalType: table
    description: Player events as received. An event may arrive twice.
    customProperties:
      - property: kiri.layer
        value: bronze
      - property: kiri.localization.descriptions
        value:
          sv: Spelarhändelser som de togs emot. En händelse kan komma två gånger.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:source:player_events"]
    properties:
      - name: account_no
        logicalType: integer
        physicalType: bigint
        description: The signed-in account.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:player_events#account_no"]
      - name: title_code
        logicalType: string
        physicalType: string
        description: What was playing.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:player_events#title_code"]
      - name: action
        logicalType: string
        physicalType: string
        description: start, heartbeat or stop.
      - name: client_ip
        logicalType: string
        physicalType: string
        description: Address the player called from.
        classification: confidential
        customProperties:
          - property: kiri.pii.categories
            value: [online_identifier]
          - property: kiri.review_state
            value: submitted
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:player_events#client_ip"]
      - name: sent_at
        logicalType: timestamp
        physicalType: timestamp
        description: The device's clock, which may be wrong.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:source:player_events#sent_at"]
      - name: loaded_on
        logicalType: date
        physicalType: date
        partitioned: true
        description: Day of the load.
