/** nginx: its command line, its master process and the official image's entrypoint. docs/web-servers.md says what it covers. */
package dev.kubesim.engine.program.nginx;
