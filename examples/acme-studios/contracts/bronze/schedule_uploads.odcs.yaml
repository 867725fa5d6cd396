apiVersion: v3.1.0
kind: DataContract
id: acme.content.schedule_uploads
name: Schedule uploads
version: 1.0.0
status: active
domain: content

schema:
  - name: schedule_uploads
    physicalType: volume
    description: The spreadsheets in which the content team plans releases.
    customProperties:
      - property: kiri.layer
        value: bronze
