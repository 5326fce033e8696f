apiVersion: v2
name: kubesim
description: A multi-tenant Kubernetes simulation service for training platforms
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
