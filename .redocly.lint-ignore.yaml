# A contest's `options` follow the schema of its kind, which the server looks up by name.
build/openapi.json:
  no-unused-components:
    - "#/components/schemas/CardStrategyContestOptions"
