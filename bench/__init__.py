"""`mtrouter-bench`: measures accuracy, latency and end-to-end speedup, and compares them with baseline routers."""
