apiVersion: v2
name: redis
description: One Redis, with a password and a volume
keywords: [database, cache]
type: application
version: 1.1.0
appVersion: "8.2.1"
