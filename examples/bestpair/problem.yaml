problem_format_version: 2025-09
name: Best Pair
uuid: 6f1d3c0e-5a7b-4c52-9e83-2b6f0d4a71c9
limits:
  memory: 256
