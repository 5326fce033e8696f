/** metrics-server, and the metrics.k8s.io API that it serves. */
package dev.kubesim.engine.node.metrics;
