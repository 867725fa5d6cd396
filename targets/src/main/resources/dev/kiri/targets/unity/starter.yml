name: PROJECT_NAME
contracts: [contracts]
default_target: unity

targets:
  unity:
    type: unity-oss
    host: ${UC_HOST:-http://127.0.0.1:8080}
    token: ${UC_TOKEN:-}
    catalog: CATALOG_NAME
    schema: "{layer}"
