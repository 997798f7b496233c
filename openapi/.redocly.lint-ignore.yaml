# The probes take no input and are never rate-limited, so they have no 4XX answer.
openapi.json:
  operation-4xx-response:
    - "#/paths/~1health/get/responses"
    - "#/paths/~1ready/get/responses"
    - "#/paths/~1metrics/get/responses"
