/** How kubectl reaches the API server: its configuration, identity, discovery and requests. */
package dev.kubesim.engine.kubectl.client;
