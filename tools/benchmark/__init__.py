"""Measures the service over HTTP, beside a real control plane."""
