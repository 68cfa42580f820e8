"""Runs student code in confined processes: the host, the worker and the protocol between them."""
