apiVersion: v3.1.0
kind: DataContract
id: acme.platform.layout
name: The catalog and its schemas
version: 1.0.0
status: active
customProperties:
  - property: kiri.owner
    value: data-platform@example.com

schema:
  - name: acme
    physicalType: catalog
    description: The data of Acme Studios' streaming service.
  - name: bronze
    physicalType: schema
    description: Data as it arrives, before any cleaning.
    tags: ["access:engineers"]
  - name: silver
    physicalType: schema
    description: Cleaned and joined, with one table for each thing.
    tags: ["access:analysts"]
  - name: gold
    physicalType: schema
    description: Figures that are ready for reports.
    tags: ["access:everyone"]
