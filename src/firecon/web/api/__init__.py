"""The HTTP API, which `/openapi.json` describes."""
