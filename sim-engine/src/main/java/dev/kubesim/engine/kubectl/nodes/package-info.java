/** The verbs for looking after nodes: cordon, uncordon, taint and drain. */
package dev.kubesim.engine.kubectl.nodes;
