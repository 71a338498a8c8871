"""What tests and benchmarks share: servers, browsers, set pieces and random play."""
