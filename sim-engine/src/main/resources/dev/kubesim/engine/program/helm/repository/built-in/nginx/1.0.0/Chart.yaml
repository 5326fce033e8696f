apiVersion: v2
name: nginx
description: A page served by nginx
keywords: [web, http]
type: application
version: 1.0.0
appVersion: "1.26.3"
