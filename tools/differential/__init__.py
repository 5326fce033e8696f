"""Sends the same manifests to two Kubernetes API servers, and reports where their answers differ."""
