/** How a running nginx answers one request, phase by phase. */
package dev.kubesim.engine.program.nginx.http;
