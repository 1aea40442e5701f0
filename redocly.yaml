extends: [recommended-strict]
rules:
  # Every operation describes its errors under `default`.
  operation-4xx-response: off
  info-license: off
