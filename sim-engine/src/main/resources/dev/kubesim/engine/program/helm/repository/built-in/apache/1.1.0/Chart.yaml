apiVersion: v2
name: apache
description: A page served by Apache's httpd
keywords: [web, http]
type: application
version: 1.1.0
appVersion: "2.4.65"
