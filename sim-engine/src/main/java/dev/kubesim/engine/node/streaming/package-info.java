/** The ways into a container through the API server: logs, exec, attach and port forwarding. */
package dev.kubesim.engine.node.streaming;
