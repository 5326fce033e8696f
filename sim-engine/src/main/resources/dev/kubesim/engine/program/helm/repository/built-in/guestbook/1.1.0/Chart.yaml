apiVersion: v2
name: guestbook
description: A web front end, with Redis as a subchart
keywords: [web, example]
type: application
version: 1.1.0
appVersion: "v5"
dependencies:
  - name: redis
    version: 1.1.0
    repository: https://charts.kubesim.example
    condition: redis.enabled
