"""Records transcripts on real Kubernetes, and plays them against a running service."""
