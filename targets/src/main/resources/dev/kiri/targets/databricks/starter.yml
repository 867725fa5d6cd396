name: PROJECT_NAME
contracts: [contracts]
default_target: databricks

targets:
  databricks:
    type: databricks
    # The workspace and credentials are found as the Databricks CLI finds them: in DATABRICKS_HOST
    # with DATABRICKS_TOKEN or an OAuth client, or in a profile of ~/.databrickscfg.
    # Comments need a SQL warehouse.
    warehouse_id: ${DATABRICKS_WAREHOUSE_ID:-}
    catalog: CATALOG_NAME
    schema: "{layer}"
