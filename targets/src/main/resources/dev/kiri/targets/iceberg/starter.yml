name: PROJECT_NAME
contracts: [contracts]
default_target: iceberg

targets:
  iceberg:
    type: iceberg
    # The part of the REST catalog's URL before /v1.
    host: ${ICEBERG_HOST:-http://127.0.0.1:8181}
    warehouse: ${ICEBERG_WAREHOUSE:-}
    # Set a token, or an OAuth client, or neither.
    token: ${ICEBERG_TOKEN:-}
    client_id: ${ICEBERG_CLIENT_ID:-}
    client_secret: ${ICEBERG_CLIENT_SECRET:-}
    # Polaris needs PRINCIPAL_ROLE:ALL.
    scope: ${ICEBERG_SCOPE:-catalog}
    # Only a label: the first part of table names.
    catalog: CATALOG_NAME
    schema: "{layer}"
