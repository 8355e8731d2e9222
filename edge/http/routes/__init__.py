"""The HTTP endpoints.

FastAPI derives the public `operationId` and summary from a route's `name`, which defaults to the handler's name.
Handler docstrings and the class names of request and response models are also published in the OpenAPI document.
"""
