name: acme-studios
default_target: unity

targets:
  unity:
    type: unity-oss
    host: ${UC_HOST:-http://127.0.0.1:8080}
    token: ${UC_TOKEN:-}
    catalog: acme
    schema: "{layer}"

domains:
  audience:
    owners: [audience-data@example.com]
    default_classification: internal
  content:
    owners: [content-data@example.com]
    default_classification: internal
  finance:
    owners: [finance-data@example.com]
    # Naming a principal hands the domain's tables over to it.
    principal: finance-owners@example.com
    default_classification: confidential
