apiVersion: v3.1.0
kind: DataContract
id: acme.content.top_titles
name: Top titles
version: 1.0.0
status: active
domain: content

schema:
  - name: top_titles
    physicalType: view
    description: The ten most watched titles of the last seven days.
    customProperties:
      - property: kiri.layer
        value: gold
      - property: kiri.classification
        value: public
      - property: kiri.localization.descriptions
        value:
          sv: De tio mest sedda titlarna de senaste sju dagarna.
      - property: kiri.lineage.upstream
        value: ["kiri:asset:gold:title_performance"]
    properties:
      - name: position
        logicalType: integer
        physicalType: int
        description: Place on the list, from 1.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:gold:title_performance#hours_watched"]
      - name: title_name
        logicalType: string
        physicalType: string
        description: Title as shown to viewers.
        customProperties:
          - property: kiri.lineage.from_columns
            value: ["kiri:asset:gold:title_performance#title_name"]
