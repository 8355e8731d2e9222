# Paths start at this file's folder.
catalog: catalog.yaml
data_dir: data
host: 127.0.0.1
port: 18790
# The share of requests that may get a wrong call. Lower it, and more requests are passed on.
tolerated_error: 0.05
# A cloud model, for the requests that the box cannot handle.
# upstream: {base_url: "https://api.example.com/v1", model: some-model, api_key: "${CLOUD_API_KEY}"}
