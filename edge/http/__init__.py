"""The HTTP server: connections, middleware, authentication and routes."""
