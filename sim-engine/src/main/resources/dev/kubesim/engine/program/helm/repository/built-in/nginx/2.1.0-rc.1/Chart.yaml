apiVersion: v2
name: nginx
description: A page served by nginx
keywords: [web, http]
type: application
version: 2.1.0-rc.1
appVersion: "1.29.1"
