"""The OpenAI chat adapter: answer locally, delegate calls to the client, or forward the request upstream."""
