apiVersion: v3.1.0
kind: DataContract
id: acme.audience.player_events
name: Player events
version: 3.0.0
status: active
domain: audience

schema:
  - name: player_events
    physicalType: topic
    description: Start, heartbeat and stop events from the video player.
    customProperties:
      - property: kiri.layer
        value: source
    properties:
      - name: account_no
        logicalType: integer
        physicalType: bigint
        description: The signed-in account.
      - name: title_code
        logicalType: string
        physicalType: string
        description: What was playing.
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
      - name: sent_at
        logicalType: timestamp
        physicalType: timestamp
        description: The device's clock when it sent the event.
