"""Generates a Java and a TypeScript client with default options, and drives the packaged jar through them."""
