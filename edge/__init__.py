"""The box: it decides with the router, runs the tools, and speaks to clients and the cloud."""
