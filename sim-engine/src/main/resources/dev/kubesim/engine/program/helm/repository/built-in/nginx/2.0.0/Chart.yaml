apiVersion: v2
name: nginx
description: A page served by nginx
keywords: [web, http]
type: application
version: 2.0.0
appVersion: "1.29.1"
