/** Apache's httpd, as far as its ports, files, users and logs. docs/web-servers.md says what it covers. */
package dev.kubesim.engine.program.httpd;
